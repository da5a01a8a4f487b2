//! The host's actions on groups.

use std::collections::BTreeSet;

use super::context::{Context, ExistingGroup, label};
use crate::admin::answer::{NotDone, Outcome, said, said_lines, said_with_hint};
use crate::admin::consent::Proposal;
use crate::model::names::Group;
use crate::view::text::Count;

pub fn list(cx: &Context) -> Outcome {
    let groups = cx.services.store.groups();
    let lines = groups
        .iter()
        .map(|(group, members)| format!("{group}: {}", Count(members.len(), "player")));
    let hint = "Make one with `yore admin group add GROUP FILE`.";
    said_lines(lines, said_with_hint("There is no group.", hint))
}

pub async fn move_in(group: &str, typed_names: &[String], cx: &Context<'_>) -> Outcome {
    let _lock = cx.lock_changes().await?;
    let group = spelled(group, cx)?;
    let mut names = BTreeSet::new();
    for typed in typed_names {
        names.insert(cx.existing_player(typed).await?);
    }
    cx.store_players(&names).await?;
    let moved = Count(names.len(), "player");
    cx.services.store.set_group(Vec::from_iter(names), Some(group.clone())).await?;
    said(format!("Moved {moved} to {group}."))
}

pub async fn dissolve(group: &str, cx: &Context<'_>) -> Outcome {
    let _lock = cx.lock_changes().await?;
    let ExistingGroup { group, members } = cx.existing_group(group)?;
    let count = members.len();
    cx.consent.require(Proposal {
        target: &members,
        text: format!(
            "{group} goes. It has {}, who stay with all their games.",
            Count(count, "player")
        ),
        prompt: "Dissolve it?",
        button: "Dissolve",
        is_asked_in_terminal: false,
    })?;
    cx.services.store.set_group(members, None).await?;
    said(format!("{group} is dissolved. Players kept: {count}."))
}

/// Returns the group as it is spelled already, or else a new one.
pub fn spelled(typed: &str, cx: &Context) -> Result<Group, NotDone> {
    match cx.existing_group(typed) {
        Ok(existing) => Ok(existing.group),
        Err(_) => Ok(Group::new(&label(typed, "group")?)),
    }
}
