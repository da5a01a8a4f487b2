//! Deletes players, all of them or none.

use std::collections::{BTreeMap, BTreeSet};

use super::context::{Context, ExistingGroup, glob};
use crate::admin::answer::{NotDone, Outcome, refusal, refusal_with_hint, said};
use crate::admin::consent::{Proposal, Sender};
use crate::model::names::{Group, Name};
use crate::store::copies_in;
use crate::view::text::some_of;

/// Every player who would go, with their number of stored results.
type Matches = BTreeMap<Name, u32>;

pub async fn forget(pattern: Option<&str>, group: Option<&str>, cx: &Context<'_>) -> Outcome {
    let count = delete(pattern, group, cx).await?;
    let mut text = format!("Players forgotten: {count}.");
    let is_erased = erase_traces(cx).await;
    let mut copies = copies_in(&cx.services.settings.server.data);
    copies.extend(cx.admin.backups.files().await);
    if !copies.is_empty() {
        text += "\nThese copies of the database may still hold them. Delete those that you do not \
                 need:";
    }
    for copy in copies {
        text += &format!("\n  {}", copy.display());
    }
    if is_erased {
        return said(text);
    }
    text += "\nBut traces of them may still be in yore.db. ";
    text += if cx.services.stopping.is_cancelled() {
        "Yore is stopping, and had no time to erase those. "
    } else {
        "Erasing those needs free room of twice its size, and no other program reading it. "
    };
    text += "They go when you next forget somebody, or restore a new backup.";
    Err(refusal(text))
}

/// Returns how many players have gone.
async fn delete(
    pattern: Option<&str>,
    group: Option<&str>,
    cx: &Context<'_>,
) -> Result<usize, NotDone> {
    let services = cx.services;
    let _lock = cx.lock_changes().await?;
    // Players online count too, since one in their first game has nothing stored yet.
    let online = services.hub.everybody();
    let online = online.iter().map(|presence| presence.name.clone()).collect();
    let mut matches = services.store.matching(glob(pattern), online).await?;
    let mut named_group = None;
    if let Some(typed) = group {
        let ExistingGroup { group, members } = cx.existing_group(typed)?;
        matches.retain(|name, _| members.binary_search(name).is_ok());
        named_group = Some(group);
    }
    if matches.is_empty() {
        let why = format!("No player matches \"{}\".", pattern.unwrap_or("*"));
        return Err(refusal_with_hint(why, "See `yore admin players`."));
    }
    let names: BTreeSet<Name> = matches.keys().cloned().collect();
    let reordered = services.contests.with(|state| state.reordered_without(&names));
    cx.consent.require(Proposal {
        text: question(&matches, named_group.as_ref(), &reordered, cx),
        target: (cx.holders(&names).await?, &reordered),
        prompt: "Remove them for good?",
        button: "Delete",
        is_asked_in_terminal: true,
    })?;

    // A player who stayed online would save themselves straight back.
    let _nobody_comes_back = cx.check_disk_and_vacate(&names).await?;
    cx.admin.name_epoch.advance();
    let in_memory = {
        let services = services.clone();
        move |gone: &BTreeSet<Name>| services.contests.with(|state| state.forget(gone))
    };
    let forgotten = services.store.forget(names, services.stopping.clone(), in_memory).await;
    if forgotten.is_err() {
        if services.stopping.is_cancelled() {
            return Err(refusal("Yore is stopping, so nobody was forgotten."));
        }
        return Err(refusal(format!("Nobody was forgotten. {}", cx.why_database_failed())));
    }
    cx.drop_old_slips().await;
    Ok(matches.len())
}

/// Returns whether the database's files are sure to hold nothing of the deleted players.
async fn erase_traces(cx: &Context<'_>) -> bool {
    // Nothing can be erased while a download reads the database.
    let Ok(_only_user) = cx.unless_stopping(cx.admin.whole_database.lock()).await else {
        return false;
    };
    let _no_backup = cx.admin.backups.pause().await;
    cx.services.store.erase_traces(cx.services.stopping.clone()).await.is_ok()
}

fn question(
    matches: &Matches,
    group: Option<&Group>,
    reordered: &[String],
    cx: &Context,
) -> String {
    // The page can show more, since its list scrolls.
    let most_shown = if cx.consent.sender == Sender::Page { 1000 } else { 20 };
    let whose = group.map(|group| format!(" members of {group}")).unwrap_or_default();
    let players = matches.len();
    let results: u64 = matches.values().map(|&count| u64::from(count)).sum();
    let mut text = format!(
        "These{whose} go, with their totals, saves and passwords (players: {players}, results: \
         {results}):"
    );
    for (name, results) in matches.iter().take(most_shown) {
        text += &format!("\n  {name:<20}  results: {results}");
        if group.is_none()
            && let Some(own_group) = cx.services.store.group_of(name)
        {
            text += &format!("  group: {own_group}");
        }
    }
    if players > most_shown {
        text += &format!("\n  ...and {} more", players - most_shown);
    }
    if !reordered.is_empty() {
        text +=
            &format!("\nOthers will move up in these finished contests: {}.", some_of(reordered));
    }
    text
}
