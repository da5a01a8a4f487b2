//! `who`, `say`, `tell` and `ignore`.

use std::sync::Arc;

use tracing::info;

use super::context::{Answer, Context};
use super::player::Player;
use crate::hub::{FirstPlayers, Presence};
use crate::messages::{Message, Notice, OnlinePlayer, Refusal};
use crate::model::names::Name;

pub(super) fn who(rows: usize, cx: &Context) -> Message {
    let FirstPlayers { first, online } = cx.services.hub.first_players(rows);
    let list =
        |player: &Arc<Presence>| OnlinePlayer { name: player.name.clone(), place: player.place() };
    Message::Who { listed: first.iter().map(list).collect(), others: online - first.len() }
}

pub(super) fn say(player: &Player, text: String, cx: &Context) -> Answer {
    let hub = &cx.services.hub;
    check_may_speak(player, cx)?;
    log(player, None, &text, cx);
    hub.broadcast(Notice::Said { from: player.name().clone(), text: text.clone() });
    Ok(Message::Said(text))
}

pub(super) fn tell(player: &Player, to: &Name, text: String, cx: &Context) -> Answer {
    if to == player.name() {
        return Err(Refusal::Yourself);
    }
    let hub = &cx.services.hub;
    let listener = hub.find(to).ok_or_else(|| Refusal::NotOnline(to.clone()))?;
    check_may_speak(player, cx)?;
    listener.post(Notice::Told { from: player.name().clone(), text: text.clone() })?;
    log(player, Some(&listener.name), &text, cx);
    Ok(Message::Told {
        to: listener.name.clone(),
        text,
        is_link_down: listener.handle.is_link_down(),
    })
}

pub(super) fn reply(player: &Player, text: String, cx: &Context) -> Answer {
    let to = player.last_teller.as_ref().ok_or(Refusal::NobodyToReplyTo)?;
    tell(player, to, text, cx)
}

pub(super) fn ignore(player: &Player, name: Name, is_ignored: bool) -> Answer {
    if name == *player.name() {
        return Err(Refusal::Yourself);
    }
    player.presence().set_ignoring(&name, is_ignored)?;
    Ok(Message::Ignoring(name, is_ignored))
}

fn check_may_speak(player: &Player, cx: &Context) -> Result<(), Refusal> {
    if cx.services.store.controls().is_chat_off {
        return Err(Refusal::ChatOff);
    }
    cx.services.hub.check_may_speak(player.presence())
}

fn log(from: &Player, to: Option<&Name>, text: &str, cx: &Context) {
    if cx.services.live().log_chat {
        cx.span().in_scope(|| info!(name = %from.name(), to = to.map(Name::as_str), text, "chat"));
    }
}
