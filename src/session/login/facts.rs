//! Looks up what a login is decided by, and what its questions say.

use std::sync::Arc;

use super::decision::{Asker, Facts, Proof};
use crate::command;
use crate::hub::Presence;
use crate::messages::{Place, Refusal, Stakes};
use crate::model::moderation::Sanction;
use crate::model::names::{BadName, Name};
use crate::services::Services;
use crate::session::context::Context;

/// One try at a name.
pub struct Attempt {
    pub name: Name,
    pub asker: Asker,
    pub proof: Proof,
}

/// Gathers the facts. The caller must already have asked the hub for `holder`. A player's device
/// reaches the store before they leave the hub, so asking the hub and then the store cannot miss
/// it.
pub async fn gather(
    Attempt { name, asker, proof }: &Attempt,
    holder: Option<&Presence>,
    cx: &Context,
) -> Result<Facts, Refusal> {
    let services = &cx.services;
    Ok(Facts {
        account: services.store.account(name.clone()).await?,
        holder: holder.map(|presence| presence.handle.device()),
        contest_hold: services.contests.with(|state| state.hold_on(name)),
        is_banned: services.hub.is_in_force(&Sanction::BannedName(name.clone())),
        fault: check_new_name(name, services).err(),
        similar_member: services.store.member_spelled_like(&Name::bare_letters(name.as_str())),
        device: cx.handle.device(),
        asker: *asker,
        proof: proof.clone(),
    })
}

/// Finds out what somebody would take over with this name.
pub async fn stakes(name: &Name, facts: &Facts, cx: &Context) -> Result<Stakes, Refusal> {
    let services = &cx.services;
    let holder = services.hub.find(name);
    // The game in play may not have been saved yet.
    let is_playing = |presence: &Arc<Presence>| matches!(presence.place(), Place::Playing(..));
    let progress = services.store.progress(name.clone(), services.clock.today()).await?;
    Ok(Stakes {
        finished_games: services.store.count_games(name.clone()).await?,
        has_unfinished_game: holder.as_ref().is_some_and(is_playing) || !progress.saves.is_empty(),
        last_played: facts.account.as_ref().and_then(|account| account.last_played),
        is_online: holder.is_some(),
    })
}

/// Finds a name like this one that nobody has, such as `Emma2`. It makes only a few tries.
pub async fn free_name(taken: &Name, cx: &Context) -> Option<Name> {
    let services = &cx.services;
    let stem = taken.as_str().trim_end_matches(|c: char| c.is_ascii_digit());
    let large_numbers: [u32; 4] = std::array::from_fn(|_| rand::random_range(10..10_000));
    for number in (2..10).chain(large_numbers) {
        let number = number.to_string();
        let start: String = stem.chars().take(Name::MAX_CHARS - number.len()).collect();
        let Ok(name) = format!("{start}{number}").parse::<Name>() else { continue };
        let is_allowed = check_new_name(&name, services).is_ok()
            && !services.hub.is_in_force(&Sanction::BannedName(name.clone()));
        if is_allowed && services.find_player(&name).await == Ok(None) {
            return Some(name);
        }
    }
    None
}

fn check_new_name(name: &Name, services: &Services) -> Result<(), BadName> {
    command::check_new_name(name)?;
    let has_look_alike =
        services.store.has_guarded_look_alike(name) || services.hub.has_look_alike(name);
    if has_look_alike { Err(BadName::LookAlike) } else { Ok(()) }
}
