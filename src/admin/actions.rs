//! Carries out the host's commands inside the server.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use tracing::info;

use super::{Request, Response, contest, controls};
use crate::contest::ContestError;
use crate::model::{BadName, CloseReason, Line, Name, Notice, Sanction};
use crate::services::Services;
use crate::store::{StoreError, copies_in};
use crate::view;

const NAMES_PREVIEWED: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum Refused {
    #[error("That is not a name. {0}")]
    BadName(#[from] BadName),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}")]
    Because(String),
    #[error(transparent)]
    Contest(#[from] ContestError),
}

pub type Outcome = Result<String, Refused>;

pub async fn carry_out(request: Request, services: &Services) -> Response {
    let outcome = act(&request, services).await;
    let request = match request {
        Request::JoinCode { .. } => Request::JoinCode { word: "(not logged)".into() },
        other => other,
    };
    info!(?request, ok = outcome.is_ok(), "admin command");
    outcome.unwrap_or_else(|refused| Response::Failed(refused.to_string()))
}

async fn act(request: &Request, services: &Services) -> Result<Response, Refused> {
    let text = match request {
        Request::Who => who(services),
        Request::Announce { text } => announce(&text.join(" "), services)?,
        Request::Kick { name } => kick(&name.parse()?, services)?,
        Request::Mute { name } => impose(Sanction::Muted(name.parse()?), services).await?,
        Request::Unmute { name } => lift(Sanction::Muted(name.parse()?), services).await?,
        Request::Ban { name_or_address } => impose(ban(name_or_address)?, services).await?,
        Request::Unban { name_or_address } => lift(ban(name_or_address)?, services).await?,
        Request::Bans => lines(services.hub.sanctions(), "Nobody is banned or muted."),
        Request::Contest(request) => contest::act(request, services).await?,
        Request::JoinCode { word } => controls::set_join_code(word, services).await?,
        Request::Chat { setting } => {
            controls::set_chat(setting.eq_ignore_ascii_case("on"), services).await?
        }
        Request::Status => controls::status(services),
        Request::Reload => return Ok(controls::reload(services)),
        Request::ResetPassword { name, temporary: true } => {
            controls::issue_temporary_password(name.parse()?, services).await?
        }
        Request::ResetPassword { name, temporary: false } => {
            reset_password(name.parse()?, services).await?
        }
        Request::Forget { pattern, yes: false, .. } => return preview(pattern, services).await,
        Request::Forget { pattern, agreed, .. } => forget(pattern, *agreed, services).await?,
    };
    Ok(Response::Done(text))
}

fn who(services: &Services) -> String {
    let (players, _) = services.hub.first_players(usize::MAX);
    let rows = players.iter().map(|presence| {
        format!(
            "{:<20}  {:<15}  {}",
            presence.name,
            presence.handle.address,
            view::place(&presence.place())
        )
    });
    lines(rows, "Nobody is logged in.")
}

fn announce(text: &str, services: &Services) -> Outcome {
    let line = Line::clean(text.replace('\n', " ").as_bytes());
    match line.as_str().trim() {
        "" => Err(Refused::Because("There is nothing to announce.".into())),
        text => {
            let heard = services.hub.broadcast(Notice::Announced(text.into()));
            let online = services.hub.players();
            Ok(format!("Announced to {heard} of {online} players online: those with notices on."))
        }
    }
}

fn kick(name: &Name, services: &Services) -> Outcome {
    let had_token = services.tokens.end(name);
    let Some(presence) = services.hub.find(name) else {
        return match had_token {
            true => {
                Ok(format!("{name} is not online, and their page will not come back by itself."))
            }
            false => Err(Refused::Because(format!("{name} is not online."))),
        };
    };
    presence.handle.close(CloseReason::Kicked);
    Ok(format!("{} is disconnected.", presence.name))
}

fn ban(name_or_address: &str) -> Result<Sanction, Refused> {
    match (name_or_address.parse::<IpAddr>(), name_or_address.parse()) {
        (Ok(address), _) => Ok(Sanction::BannedAddress(address.to_canonical())),
        (_, Ok(name)) => Ok(Sanction::BannedName(name)),
        _ => Err(Refused::Because(
            "That is neither a name nor an IP address. For a range, use a firewall.".into(),
        )),
    }
}

async fn impose(sanction: Sanction, services: &Services) -> Outcome {
    let was_online = sanction.name().is_some_and(|name| services.hub.find(name).is_some());
    // It holds at once, even if the disk is full.
    services.hub.impose(sanction.clone());
    if let Sanction::BannedName(name) = &sanction {
        services.tokens.end(name);
    }
    match services.store.set_sanction(sanction.clone(), true).await {
        Ok(()) => Ok(format!("{sanction}.{}", advice(&sanction, was_online, services).await?)),
        Err(failed) => {
            Err(Refused::Because(format!("{sanction}, but only until a restart. {failed}")))
        }
    }
}

async fn advice(sanction: &Sanction, was_online: bool, services: &Services) -> Outcome {
    let Some(name) = sanction.name() else { return Ok(String::new()) };
    let is_stored = services.store.account(name.clone()).await?.is_some();
    Ok(match sanction {
        Sanction::BannedName(_) if is_stored => {
            format!(" To take the name off the boards too: yore admin forget {name}")
        }
        _ if is_stored || was_online => String::new(),
        _ => " But nobody has that name yet; it holds for whoever takes it.".into(),
    })
}

async fn lift(sanction: Sanction, services: &Services) -> Outcome {
    if !services.hub.is_in_force(&sanction) {
        return Err(Refused::Because(
            "There is no such ban or mute; see `yore admin bans`.".into(),
        ));
    }
    services.store.set_sanction(sanction.clone(), false).await?;
    services.hub.lift(&sanction);
    Ok("Lifted.".into())
}

async fn reset_password(name: Name, services: &Services) -> Outcome {
    if services.store.remove_password(name.clone()).await? {
        services.tokens.end(&name);
        Ok(format!("{name} has no password now, and can log in and `register` a new one."))
    } else {
        Err(Refused::Because(format!("{name} has no password to reset.")))
    }
}

/// Players online count too, since one in their first game has nothing stored yet.
async fn matching(pattern: &str, services: &Services) -> Result<BTreeMap<Name, u32>, Refused> {
    let (players, _) = services.hub.first_players(usize::MAX);
    let online = players.iter().map(|presence| presence.name.clone()).collect();
    let players = services.store.matching(Name::fold(pattern.trim()), online).await?;
    if players.is_empty() {
        return Err(Refused::Because(format!("No player matches {pattern}.")));
    }
    Ok(players)
}

async fn preview(pattern: &str, services: &Services) -> Result<Response, Refused> {
    let players = matching(pattern, services).await?;
    let results: u64 = players.values().copied().map(u64::from).sum();
    let mut rows = vec![format!(
        "These go, with their totals, saves and passwords (players: {}, results: {results}):",
        players.len()
    )];
    let shown = players.iter().take(NAMES_PREVIEWED);
    rows.extend(shown.map(|(name, results)| format!("  {name:<20}  results: {results}")));
    if players.len() > NAMES_PREVIEWED {
        rows.push(format!("  ...and {} more", players.len() - NAMES_PREVIEWED));
    }
    Ok(Response::Preview { text: rows.join("\n"), players: players.len() })
}

async fn forget(pattern: &str, agreed: Option<usize>, services: &Services) -> Outcome {
    let players: BTreeSet<_> = matching(pattern, services).await?.into_keys().collect();
    let _nobody_comes_back = services.hub.pause_logins(players.clone());
    if agreed.is_some_and(|agreed| agreed != players.len()) {
        return Err(Refused::Because("The matching players have changed; run it again.".into()));
    }
    // A player who stayed online would save themselves straight back.
    let online: Vec<_> = players.iter().filter_map(|name| services.hub.find(name)).collect();
    online.iter().for_each(|presence| presence.handle.close(CloseReason::Kicked));
    for presence in online {
        presence.logged_out().await;
    }
    players.iter().for_each(|name| _ = services.tokens.end(name));
    services.store.check_disk().await?;
    services.contests.with(|state| players.iter().for_each(|name| state.forget(name)));
    let is_erased = services.store.forget(players.clone()).await?;
    let mut rows = vec![format!("Players forgotten: {}.", players.len())];
    let copies = copies_in(&services.settings.server.data);
    if !copies.is_empty() {
        rows.push(
            "These copies of the database may still hold them. Delete those that you do not need:"
                .into(),
        );
        rows.extend(copies.iter().map(|copy| format!("  {}", copy.display())));
    }
    if is_erased {
        return Ok(rows.join("\n"));
    }
    rows.push(
        "But traces of them may still be in yore.db. Erasing those needs free room of twice its \
         size, and no other program reading it. The next `forget` that succeeds erases them, and \
         so does restoring a new backup."
            .into(),
    );
    Err(Refused::Because(rows.join("\n")))
}

pub async fn known_player(name: Name, services: &Services) -> Result<Name, Refused> {
    let unknown =
        || Refused::Because(format!("Nobody has the name {name}; they must log in first."));
    services.find_player(&name).await?.ok_or_else(unknown)
}

pub fn lines(rows: impl IntoIterator<Item = impl ToString>, if_none: &str) -> String {
    let rows: Vec<_> = rows.into_iter().map(|row| row.to_string()).collect();
    if rows.is_empty() { if_none.into() } else { rows.join("\n") }
}
