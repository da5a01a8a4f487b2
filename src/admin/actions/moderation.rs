//! Kicks, mutes and bans.

use std::net::IpAddr;

use super::context::{Context, respelled};
use crate::admin::answer::{
    NotDone, Outcome, refusal, refusal_with_hint, said, said_lines, said_with_hint,
};
use crate::admin::consent::Proposal;
use crate::messages::CloseReason;
use crate::model::moderation::Sanction;
use crate::model::names::Name;
use crate::view::text::some_of;

pub async fn kick(typed: &str, cx: &Context<'_>) -> Outcome {
    let name: Name = respelled(typed).parse()?;
    let had_token = cx.services.tokens.end([&name]).await;
    match cx.services.hub.find(&name) {
        Some(presence) => {
            presence.handle.close(CloseReason::Kicked);
            said(format!("{} is disconnected.", presence.name))
        }
        None if had_token => {
            said(format!("{name} is not online, and their page will not come back by itself."))
        }
        None => Err(refusal(format!("{name} is not online."))),
    }
}

pub async fn kick_all(cx: &Context<'_>) -> Outcome {
    cx.consent.require(Proposal {
        target: (),
        text: "Their games are saved, and they may come back.".into(),
        prompt: "Disconnect everybody?",
        button: "Disconnect everybody",
        is_asked_in_terminal: false,
    })?;
    cx.services.tokens.end_all().await;
    let players = cx.services.hub.everybody();
    for presence in &players {
        presence.handle.close(CloseReason::Kicked);
    }
    said(format!("Players disconnected: {}.", players.len()))
}

pub async fn mute(typed: &str, cx: &Context<'_>) -> Outcome {
    let _lock = cx.lock_changes().await?;
    let name = cx.any_name(typed).await?;
    let was_online = cx.services.hub.find(&name).is_some();
    let text = impose(Sanction::Muted(name.clone()), cx).await?;
    let is_stored = cx.services.store.account(name).await?.is_some();
    said(if is_stored || was_online { text } else { for_nobody_yet(&text) })
}

pub async fn ban(typed: &str, cx: &Context<'_>) -> Outcome {
    let _lock = cx.lock_changes().await?;
    match name_or_address(typed)? {
        Sanction::BannedAddress(address) => ban_address(address, cx).await,
        _ => ban_name(cx.any_name(typed).await?, cx).await,
    }
}

async fn ban_name(name: Name, cx: &Context<'_>) -> Outcome {
    let was_online = cx.services.hub.find(&name).is_some();
    cx.services.tokens.end([&name]).await;
    let text = impose(Sanction::BannedName(name.clone()), cx).await?;
    if cx.services.store.account(name.clone()).await?.is_some() {
        let hint = format!("To take the name off the boards too: yore admin forget {name}");
        return said_with_hint(text, hint);
    }
    said(if was_online { text } else { for_nobody_yet(&text) })
}

async fn ban_address(address: IpAddr, cx: &Context<'_>) -> Outcome {
    let mut players = cx.services.hub.everybody();
    players.retain(|presence| presence.handle.address() == address);
    let text = impose(Sanction::BannedAddress(address), cx).await?;
    if players.is_empty() {
        return said(format!("{text} Nobody was logged in from there."));
    }
    let names: Vec<&str> = players.iter().map(|presence| presence.name.as_str()).collect();
    said(format!("{text} Disconnected: {}.", some_of(&names)))
}

/// Puts a ban or a mute in force and stores it. Returns the sentence that says so.
async fn impose(sanction: Sanction, cx: &Context<'_>) -> Result<String, NotDone> {
    // The hub is told first, so that the sanction applies even if the disk is full.
    cx.services.hub.impose(sanction.clone());
    match cx.services.store.set_sanction(sanction.clone(), true).await {
        Ok(()) => Ok(format!("{sanction}.")),
        Err(failed) => Err(refusal(format!("{sanction}, but only until a restart. {failed}"))),
    }
}

fn for_nobody_yet(imposed: &str) -> String {
    format!("{imposed} But nobody has that name yet; it holds for whoever takes it.")
}

pub async fn unmute(typed: &str, cx: &Context<'_>) -> Outcome {
    let name: Name = respelled(typed).parse()?;
    lift(Sanction::Muted(name), cx).await
}

pub async fn unban(typed: &str, cx: &Context<'_>) -> Outcome {
    lift(name_or_address(typed)?, cx).await
}

async fn lift(sanction: Sanction, cx: &Context<'_>) -> Outcome {
    let _lock = cx.lock_changes().await?;
    if !cx.services.hub.is_in_force(&sanction) {
        return Err(refusal_with_hint("There is no such ban or mute.", "See `yore admin bans`."));
    }
    cx.services.store.set_sanction(sanction.clone(), false).await?;
    cx.services.hub.lift(&sanction);
    said("Lifted.")
}

pub fn list(cx: &Context) -> Outcome {
    let sanctions = cx.services.hub.sanctions();
    said_lines(sanctions.iter().map(Sanction::to_string), said("Nobody is banned or muted."))
}

fn name_or_address(typed: &str) -> Result<Sanction, NotDone> {
    if let Ok(address) = typed.parse::<IpAddr>() {
        return Ok(Sanction::BannedAddress(address.to_canonical()));
    }
    let why = "That is neither a name nor an IP address. For a range, use a firewall.";
    let name: Name = respelled(typed).parse().map_err(|_| refusal(why))?;
    Ok(Sanction::BannedName(name))
}
