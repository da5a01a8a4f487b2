//! The host's actions on groups.

use std::collections::BTreeSet;

use super::context::{Context, label};
use super::passwords::{hashed, random_password};
use crate::admin::answer::{Answer, NotDone, Outcome, refusal, said, said_lines, said_with_hint};
use crate::admin::consent::Proposal;
use crate::admin::name_list;
use crate::model::{BadName, Group, Line, Name};
use crate::session::Services;
use crate::view::text::Count;

const MAX_NAMES: usize = 500;

pub fn list(cx: &Context) -> Outcome {
    let groups = cx.services.store.groups();
    let lines = groups
        .iter()
        .map(|(group, members)| format!("{group}: {}", Count(members.len(), "player")));
    let hint = "Make one with `yore admin group add GROUP FILE`.";
    said_lines(lines, said_with_hint("There is no group.", hint))
}

pub async fn move_in(group: &str, typed_names: &[String], cx: &Context<'_>) -> Outcome {
    let _turn = cx.take_turn().await?;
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
    let _turn = cx.take_turn().await?;
    let (group, members) = cx.existing_group(group)?;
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
        Ok((group, _)) => Ok(group),
        Err(_) => Ok(Group::new(&label(typed, "group")?)),
    }
}

pub async fn add(group: &str, list: &str, is_dry_run: bool, cx: &Context<'_>) -> Outcome {
    let group = spelled(group, cx)?;
    let listed = check(&group, list, cx.services).await?;
    let count = listed.iter().filter(|(_, needs_password)| *needs_password).count();
    if is_dry_run {
        let rows = listed.iter().map(|(name, _)| vec![name.to_string()]).collect();
        let note = format!("The list would make {}.", Count(count, "temporary password"));
        return Ok(Answer::Table { rows, note });
    }
    let mut passwords = Vec::new();
    for _ in 0..count {
        passwords.push(hashed(random_password(), cx).await?);
    }
    let _turn = cx.take_turn().await?;
    // Hashing takes seconds, in which a listed name may have played or chosen a password.
    let mut listed = check(&group, list, cx.services).await?;
    listed.retain(|(_, needs_password)| *needs_password);
    let names = listed.iter().map(|(name, _)| name.clone()).collect();
    let _nobody_comes_back = cx.services.vacate(&names).await;
    let mut rows = Vec::new();
    let mut hashes = Vec::new();
    for ((name, _), temporary) in listed.into_iter().zip(passwords) {
        rows.push(vec![name.to_string(), temporary.password]);
        hashes.push((name, temporary.hash));
    }
    cx.services.store.add_members(group.clone(), hashes).await?;
    let note = format!("Made {} for {group}.", Count(rows.len(), "temporary password"));
    Ok(Answer::Table { rows, note })
}

/// Returns each listed name and whether it is to get a temporary password, or names every bad line.
async fn check(
    group: &Group,
    list: &str,
    services: &Services,
) -> Result<Vec<(Name, bool)>, NotDone> {
    let lines = name_list::read(list);
    if !(1..=MAX_NAMES).contains(&lines.len()) {
        return Err(refusal(format!(
            "A list has 1 to {MAX_NAMES} names, and this one has {}.",
            lines.len()
        )));
    }
    let (mut names, mut faults) = (Vec::<(Name, bool)>::new(), Vec::new());
    for (number, text, name) in lines {
        let why = match name {
            Err(BadName::Command | BadName::Official) => BadName::Reserved.to_string(),
            Err(why) => why.to_string(),
            Ok(name) if names.iter().any(|(earlier, _)| *earlier == name) => {
                "It is in the list twice.".into()
            }
            Ok(name) => {
                let stored = services.store.account(name.clone()).await?;
                let is_outsider =
                    stored.is_some() && services.store.group_of(&name).as_ref() != Some(group);
                names.push(stored.map_or((name, true), |it| (it.name, it.is_temporary)));
                if !is_outsider {
                    continue;
                }
                format!(
                    "That name is stored already. If it is the same person, move them to the group, on the host's page or with: yore admin group move \"{group}\" {text}"
                )
            }
        };
        faults.push(format!("Line {number}, {}: {why}", Line::clean(text.as_bytes()).as_str()));
    }
    if faults.is_empty() {
        Ok(names)
    } else {
        Err(refusal(format!("{}\nNothing was changed.", faults.join("\n"))))
    }
}
