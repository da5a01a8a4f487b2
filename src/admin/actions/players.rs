//! The host's actions on players.

use std::collections::{BTreeMap, BTreeSet};
use std::net::{IpAddr, Ipv4Addr};

use super::Outcome;
use crate::admin::answer::{Answer, Refused, refuse};
use crate::model::{CloseReason, Name, Sanction};
use crate::session::Services;
use crate::store::copies_in;

/// These leave out the letters and digits that are easily taken for others.
const PASSWORD_LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const PASSWORD_LENGTH: usize = 10;

pub fn who(services: &Services) -> Answer {
    let (players, _) = services.hub.first_players(usize::MAX);
    Answer::Online(
        players.iter().map(|it| (it.name.clone(), it.handle.address, it.place())).collect(),
    )
}

pub fn kick(name: Name, services: &Services) -> Outcome {
    let had_token = services.tokens.end(&name);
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
        services.tokens.end(name);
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

pub async fn remove_password(name: Name, services: &Services) -> Outcome {
    if !services.store.remove_password(name.clone()).await? {
        return refuse(format!("{name} has no password to reset."));
    }
    services.tokens.end(&name);
    Ok(Answer::PasswordRemoved(name))
}

pub async fn issue_temporary_password(name: Name, services: &Services) -> Outcome {
    let Some(name) = services.find_player(&name).await? else {
        return refuse(format!("Nobody has the name {name}; they must log in first."));
    };
    let letter = |_| char::from(PASSWORD_LETTERS[rand::random_range(0..PASSWORD_LETTERS.len())]);
    let password: String = (0..PASSWORD_LENGTH).map(letter).collect();
    let hashed = services.auth.hash(Ipv4Addr::LOCALHOST.into(), &password).await;
    let hash = hashed.or_else(|_| refuse("No password could be made."))?;
    services.store.set_password(name.clone(), hash, true).await?;
    services.tokens.end(&name);
    services.hub.find(&name).inspect(|holder| holder.handle.close(CloseReason::Kicked));
    Ok(Answer::TemporaryPassword(name, password))
}

/// Returns the players who match the pattern, each with their number of results. It includes those
/// online, since a player in their first game has nothing stored yet.
pub async fn matching(pattern: &str, services: &Services) -> Result<BTreeMap<Name, u32>, Refused> {
    let (players, _) = services.hub.first_players(usize::MAX);
    let online = players.iter().map(|presence| presence.name.clone()).collect();
    let players = services.store.matching(Name::fold(pattern.trim()), online).await?;
    if players.is_empty() { refuse(format!("No player matches {pattern}.")) } else { Ok(players) }
}

pub async fn forget(pattern: &str, agreed: Option<usize>, services: &Services) -> Outcome {
    let players: BTreeSet<_> = matching(pattern, services).await?.into_keys().collect();
    let _nobody_comes_back = services.hub.pause_logins(players.clone());
    if agreed.is_some_and(|agreed| agreed != players.len()) {
        return refuse("The matching players have changed; run it again.");
    }
    // Disconnect them first, or their next save would store the name again.
    let online: Vec<_> = players.iter().filter_map(|name| services.hub.find(name)).collect();
    online.iter().for_each(|presence| presence.handle.close(CloseReason::Kicked));
    for presence in online {
        presence.logged_out().await;
    }
    players.iter().for_each(|name| _ = services.tokens.end(name));
    services.store.check_disk().await?;
    services.contests.with(|state| players.iter().for_each(|name| state.forget(name)));
    let is_erased = services.store.forget(players.clone()).await?;
    let copies = copies_in(&services.settings.server.data);
    Ok(Answer::Forgotten { players: players.len(), copies, is_erased })
}
