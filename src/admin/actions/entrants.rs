//! Lets players into a contest and takes them out, for the host.

use std::collections::BTreeSet;

use super::contests::changed;
use super::context::{Context, ExistingGroup, respelled};
use super::standing::{find, find_live};
use crate::admin::Which;
use crate::admin::answer::{NotDone, Outcome, refusal, said};
use crate::admin::consent::Proposal;
use crate::command::check_new_name;
use crate::contest::{ContestError, State};
use crate::model::contests::Phase;
use crate::model::names::Name;
use crate::view::text::{Count, some_of};

const SUGGESTIONS: usize = 5;

pub async fn admit(which: &Which, typed: &str, cx: &Context<'_>) -> Outcome {
    let id = find_live(which, cx.services)?.id;
    let _lock = cx.lock_changes().await?;
    let typed = cx.any_name(typed).await?;
    let known = cx.services.find_player(&typed).await?;
    if known.is_none() {
        check_new_entrant(id, &typed, cx)?;
    }
    let name = known.as_ref().unwrap_or(&typed);
    let online = cx.services.hub.find(name);
    let admit = |state: &mut State| -> Result<bool, ContestError> {
        let is_new = state.admit(id, name)?;
        // A name that is online may have stored nothing yet, and must not be left without a device.
        if let Some(presence) = &online {
            state.note_device(name, presence.handle.device());
        }
        // An admitted name may log in once from any device. A new entrant who is connected has no
        // need of that, and it would let somebody else take their name.
        let is_here = online.is_some_and(|presence| !presence.handle.is_link_down());
        if !is_new || !is_here {
            state.set_admitted(name, true);
        }
        Ok(is_new)
    };
    let is_new = cx.services.contests.change(admit).await?;
    let mut text = if is_new {
        format!("{name} is in, on the same clock. They can start their next game in the lobby.")
    } else {
        format!("{name} has entered already. One login may now come from another device.")
    };
    if known.is_none() {
        text += " Nobody has that name yet, so check its spelling.";
    }
    changed(text, None, cx)
}

/// Refuses a reserved word, and has the host confirm a name that nobody has, which may be mistyped.
fn check_new_entrant(id: i64, name: &Name, cx: &Context) -> Result<(), NotDone> {
    if check_new_name(name).is_err() {
        return Err(refusal(format!("{name} is a reserved word, so nobody can have that name.")));
    }
    let mut text = format!("Nobody has the name {name}.");
    let similar = names_containing(name, cx);
    if !similar.is_empty() {
        text += &format!(" Did you mean {}?", similar.join(" or "));
    }
    text += " A new name stays on the wall, and the contest waits for it until the time is up.";
    cx.consent.require(Proposal {
        target: (id, name),
        text,
        prompt: "Enter a new name?",
        button: "Enter the new name",
        is_asked_in_terminal: false,
    })?;
    Ok(())
}

/// Finds a few of the groups' members and the players online who may be meant by a part of a name.
fn names_containing(part: &Name, cx: &Context) -> Vec<String> {
    let online = cx.services.hub.everybody();
    let mut known: BTreeSet<Name> = cx.services.store.groups().into_values().flatten().collect();
    known.extend(online.iter().map(|presence| presence.name.clone()));
    let part = Name::bare_letters(part.as_str());
    let similar = known.iter().filter(|name| Name::bare_letters(name.as_str()).contains(&part));
    similar.take(SUGGESTIONS).map(Name::to_string).collect()
}

pub fn who_has_seen(which: &Which, group: Option<&str>, cx: &Context) -> Outcome {
    let contest = find(which, cx.services)?;
    let mut seen = cx.services.contests.with(|state| state.who_has_seen(&contest));
    if let Some(typed) = group {
        let ExistingGroup { group, members } = cx.existing_group(typed)?;
        seen.retain(|name| members.contains(name));
        if seen.len() == members.len() {
            return said(format!("All of {group} have played these dungeons, so none can enter."));
        }
    }
    if seen.is_empty() {
        return said("");
    }
    let names: Vec<String> = seen.iter().map(Name::to_string).collect();
    said(format!("These have played the dungeons, so they cannot enter: {}.", some_of(&names)))
}

pub async fn remove(which: &Which, typed: &str, cx: &Context<'_>) -> Outcome {
    let contest = find(which, cx.services)?;
    let name: Name = respelled(typed).parse()?;
    let _lock = cx.lock_changes().await?;
    // The question is settled under the contests' lock, so the contest cannot end in between.
    let remove = |state: &mut State| -> Result<Name, NotDone> {
        let status =
            state.status(contest.id, Some((&name, None))).ok_or(ContestError::NoContest)?;
        let own = status.own.ok_or_else(|| ContestError::NotEntered(name.clone()))?;
        let is_over = status.phase == Phase::Over;
        let text = format!(
            "{} goes from {}{}, and loses {} in it.",
            own.row.name,
            contest.name,
            if is_over { ", which is over" } else { "" },
            Count(own.row.tally.games, "finished game")
        );
        cx.consent.require(Proposal {
            target: (own.entry, status.phase),
            text,
            prompt: "Remove them from the contest?",
            button: "Remove from the contest",
            is_asked_in_terminal: is_over,
        })?;
        state.remove(contest.id, &name)?;
        Ok(own.row.name)
    };
    let name = cx.services.contests.change(remove).await?;
    let text = format!(
        "{name} is out of the contest {}, with their games in it. Nothing else of theirs is \
         changed.",
        contest.name
    );
    changed(text, None, cx)
}
