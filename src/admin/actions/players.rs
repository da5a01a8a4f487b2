//! The host's actions on players.

use std::collections::BTreeSet;
use std::net::IpAddr;
use std::sync::Arc;

use super::{Outcome, groups};
use crate::admin::answer::{Answer, Refused, refuse};
use crate::admin::request::Consent;
use crate::model::{CloseReason, Name, Place, Sanction};
use crate::session::{Services, new_name};
use crate::store::copies_in;

pub fn online(most: usize, services: &Services) -> Vec<(Name, IpAddr, Place)> {
    let (players, _) = services.hub.first_players(most);
    players.iter().map(|it| (it.name.clone(), it.handle.address(), it.place())).collect()
}

pub async fn kick(name: Name, services: &Services) -> Outcome {
    let had_token = services.tokens.end([&name]).await;
    match services.hub.find(&name) {
        Some(presence) => {
            presence.handle.close(CloseReason::Kicked);
            Ok(Answer::Kicked { name: presence.name.clone(), was_online: true })
        }
        None if had_token => Ok(Answer::Kicked { name, was_online: false }),
        None => refuse(format!("{name} is not online.")),
    }
}

pub fn ban(name_or_address: &str) -> Result<Sanction, Refused> {
    match (name_or_address.parse::<IpAddr>(), name_or_address.parse()) {
        (Ok(address), _) => Ok(Sanction::BannedAddress(address.to_canonical())),
        (_, Ok(name)) => Ok(Sanction::BannedName(name)),
        _ => refuse("That is neither a name nor an IP address. For a range, use a firewall."),
    }
}

pub async fn impose(sanction: Sanction, services: &Services) -> Outcome {
    let was_online = sanction.name().is_some_and(|name| services.hub.find(name).is_some());
    // The hub is told first, so that the sanction applies even if the disk is full.
    services.hub.impose(sanction.clone());
    if let Sanction::BannedName(name) = &sanction {
        services.tokens.end([name]).await;
    }
    if let Err(failed) = services.store.set_sanction(sanction.clone(), true).await {
        return refuse(format!("{sanction}, but only until a restart. {failed}"));
    }
    let is_stored = match sanction.name() {
        Some(name) => services.store.account(name.clone()).await?.is_some(),
        None => false,
    };
    Ok(Answer::Imposed { sanction, is_stored, was_online })
}

pub async fn lift(sanction: Sanction, services: &Services) -> Outcome {
    if !services.hub.is_in_force(&sanction) {
        return refuse("There is no such ban or mute; see `yore admin bans`.");
    }
    services.store.set_sanction(sanction.clone(), false).await?;
    services.hub.lift(&sanction);
    Ok(Answer::Lifted)
}

pub async fn kick_all(services: &Services) -> Answer {
    let (players, _) = services.hub.first_players(usize::MAX);
    services.tokens.end_all().await;
    players.iter().for_each(|presence| presence.handle.close(CloseReason::Kicked));
    Answer::KickedAll(players.len())
}

pub async fn list(pattern: Option<&str>, group: Option<&str>, services: &Services) -> Outcome {
    let group =
        group.map(|group| groups::find(group, services)).transpose()?.map(|(group, _)| group);
    let mut rows = services.store.players(glob(pattern)).await?;
    rows.retain(|row| group.is_none() || row.group == group);
    Ok(Answer::Players(rows))
}

fn glob(pattern: Option<&str>) -> String {
    Name::fold(pattern.unwrap_or("*").trim())
}

pub async fn rename(old: Name, new: Name, services: &Arc<Services>) -> Outcome {
    let Services { store, hub, tokens, .. } = &**services;
    let _nobody_comes = hub.pause_logins([old.clone(), new.clone()].into());
    let Some(old) = store.account(old.clone()).await?.map(|it| it.name) else {
        return refuse(format!("No stored player is called {old}; see `yore admin players`."));
    };
    if new != old {
        new_name::check_words(&new).or_else(|_| refuse(format!("{new} is a reserved word.")))?;
        if services.find_player(&new).await?.is_some() {
            return refuse(format!("The name {new} is taken."));
        }
        if hub.is_in_force(&Sanction::BannedName(new.clone())) {
            return refuse(format!("The name {new} is banned."));
        }
    }
    hub.send_away(&[old.clone()].into()).await;
    // A page that once had the new name, and stored nothing, may still hold a token for it.
    tokens.end([&old, &new]).await;
    store.check_disk().await?;
    let (shared, names) = (services.clone(), (old.clone(), new.clone()));
    let in_contests = move || shared.contests.with(|state| state.rename(&names.0, &names.1));
    store.rename(old.clone(), new.clone(), in_contests).await?;
    for sanction in [Sanction::BannedName, Sanction::Muted] {
        if hub.is_in_force(&sanction(old.clone())) {
            hub.lift(&sanction(old.clone()));
            hub.impose(sanction(new.clone()));
        }
    }
    Ok(Answer::Renamed(old, new))
}

/// Until the host has agreed to the number of players, this only says who would go.
pub async fn forget(
    pattern: Option<&str>,
    group: Option<&str>,
    consent: &Consent,
    services: &Services,
) -> Outcome {
    // Players online count too, since one in their first game has nothing stored yet.
    let online =
        services.hub.first_players(usize::MAX).0.iter().map(|it| it.name.clone()).collect();
    let mut found = services.store.matching(glob(pattern), online).await?;
    if let Some((_, members)) = group.map(|group| groups::find(group, services)).transpose()? {
        found.retain(|name, _| members.contains(name));
    }
    match consent.agreed {
        _ if found.is_empty() => {
            return refuse(format!("No player matches {}.", pattern.unwrap_or("*")));
        }
        None => return Ok(Answer::ToForget(found.into_iter().collect())),
        Some(agreed) if !consent.yes && agreed != found.len() as i64 => {
            return refuse("The matching players have changed; run it again.");
        }
        Some(_) => {}
    }
    let players: BTreeSet<_> = found.into_keys().collect();
    let _nobody_comes_back = services.hub.pause_logins(players.clone());
    // A player who stayed online would save themselves straight back.
    services.hub.send_away(&players).await;
    services.tokens.end(&players).await;
    services.store.check_disk().await?;
    services.contests.with(|state| players.iter().for_each(|name| state.forget(name)));
    let is_erased = services.store.forget(players.clone()).await?;
    let copies = copies_in(&services.settings.server.data);
    Ok(Answer::Forgotten { players: players.len(), copies, is_erased })
}
