//! JSON mode: one compact object to a line. These fields are the protocol, kept apart from the
//! server's own types so that neither changes by accident with the other.

#![warn(clippy::wildcard_enum_match_arm)]

mod error;
mod game;
mod notice;
mod object;
mod plain;
mod scores;

pub(super) use notice::{closing, notice};

use serde::Serialize;

use super::text;
use crate::model::{Message, Name, Paused, Place, Reply, SaveStatus, Screen};
use error::WireError;
use game::{Events, WireNote, WireResult, WireTurn};
use object::{Object, plain_fields};
use plain::List;
use scores::{WireRow, WireStats, WireSummary};

const PROTOCOL: u8 = 1;

#[derive(Serialize)]
struct WirePaused {
    game: &'static str,
    turns: u16,
}

#[derive(Serialize)]
struct WirePlayer<'a> {
    name: &'a str,
    screen: &'static str,
}

pub(super) fn reply(Reply { message, screen }: &Reply, out: &mut Vec<u8>) {
    let turns = message.turns();
    let (own_view, watchers) = match screen {
        Screen::Playing { view, watchers, .. } => (Some(view), *watchers),
        Screen::Name
        | Screen::Password(_)
        | Screen::Lobby
        | Screen::Watching
        | Screen::Replaying => (None, 0),
    };
    Object::line(out, "reply", |reply| {
        plain_fields!(reply, {
            "ok": !matches!(message, Message::Refused(_)),
            "screen": screen_word(screen),
        });
        detail(reply, message, screen);
        if let Some(view) = own_view.or(turns.last().map(|turn| &turn.view)) {
            plain_fields!(reply, { "events": Events(turns) })
                .object("state", |state| game::state(state, view));
        }
        if let Some(view) = own_view {
            plain_fields!(reply, { "actions": List(view.actions()) });
        }
        reply
            .optional("result", turns.last().and_then(WireResult::of))
            .optional("watchers", (watchers > 0).then_some(watchers));
    });
}

/// The fields that one kind of reply adds.
fn detail(reply: &mut Object, message: &Message, screen: &Screen) {
    match message {
        Message::Protocol => reply.field("protocol", PROTOCOL),
        Message::Refused(refusal) => reply.field("error", WireError::new(refusal, screen)),
        Message::Help | Message::Rules(_) | Message::Described(_) => {
            reply.field("text", text::plainly(message, screen))
        }
        Message::Goodbye(kept) => reply.optional("saved", saved(*kept)),
        Message::Welcome { name, paused, unreadable } => reply
            .field("name", name.as_str())
            .field("paused", list(paused, wire_paused))
            .field("unreadable", list(unreadable, |slot| slot.word())),
        Message::Lobby { paused, left } => {
            reply.field("paused", list(paused, wire_paused)).optional("saved", left.and_then(saved))
        }
        Message::Notes { notes, .. } => reply.field("notes", list(notes, WireNote::from)),
        Message::Boards(boards) => {
            reply.optional("board", boards.first().map(|board| list(&board.rows, WireRow::from)))
        }
        Message::Stats(stats) => {
            reply.field("name", stats.name.as_str()).field("stats", WireStats::from(stats))
        }
        Message::History { player, results, .. } => {
            reply.field("name", player.as_str()).field("history", list(results, WireSummary::from))
        }
        Message::Who { listed, others } => {
            reply.field("who", list(listed, wire_player)).field("online", listed.len() + others)
        }
        Message::Watching { player, .. } => reply.field("watching", player.as_str()),
        Message::Replayed { of, turns } => reply
            .field("replay", WireSummary::from(of))
            .field("turns", turns.iter().filter_map(WireTurn::of).collect::<Vec<_>>()),
        Message::Greeting { .. }
        | Message::Nothing
        | Message::Interrupted
        | Message::Switched(..)
        | Message::AskName
        | Message::AskPassword
        | Message::PasswordSet
        | Message::PasswordUnchanged
        | Message::Turn(_)
        | Message::Said(_)
        | Message::Told(..) => reply,
    };
}

pub(super) fn screen_word(screen: &Screen) -> &'static str {
    match screen {
        Screen::Name => "name",
        Screen::Password(_) => "password",
        Screen::Lobby => "lobby",
        Screen::Playing { view, .. } => view.kind().word(),
        Screen::Watching | Screen::Replaying => "watch",
    }
}

fn list<'a, T, Wire>(items: &'a [T], wire: impl Fn(&'a T) -> Wire) -> Vec<Wire> {
    items.iter().map(wire).collect()
}

fn saved(kept: SaveStatus) -> Option<bool> {
    (kept != SaveStatus::NothingToSave).then_some(kept == SaveStatus::OnDisk)
}

fn wire_paused(game: &Paused) -> WirePaused {
    WirePaused { game: game.slot.word(), turns: game.turns }
}

fn wire_player((name, place): &(Name, Place)) -> WirePlayer<'_> {
    let screen = match place {
        Place::Lobby => "lobby",
        Place::Playing(_, view) => view.kind().word(),
        Place::Watching(_) | Place::Replaying => "watch",
    };
    WirePlayer { name: name.as_str(), screen }
}
