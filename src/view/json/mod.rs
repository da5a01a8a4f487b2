//! JSON mode: one compact object to a line. These types are the protocol, kept apart from the
//! server's own so that neither changes by accident with the other.

mod error;
mod game;
mod notice;
mod scores;

pub(super) use notice::{closing, notice};

use serde::Serialize;

use super::text;
use crate::model::{Kept, Message, Name, Paused, Place, Reply, Screen, Slot};
use error::WireError;
use game::{Actions, Events, State, WireResult, WireTurn};
use scores::{WireRow, WireStats, WireSummary};

const PROTOCOL: u8 = 1;

#[derive(Serialize)]
struct WireReply<'a> {
    r#type: &'static str,
    ok: bool,
    screen: &'static str,
    #[serde(flatten)]
    detail: Option<Detail<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Events<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<State<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<Actions<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<WireResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    watchers: Option<usize>,
}

/// The fields that one kind of reply adds.
#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Protocol { protocol: u8 },
    Error { error: WireError },
    Text { text: String },
    Saved { saved: bool },
    Welcome { name: &'a str, paused: Vec<WirePaused>, unreadable: Vec<&'static str> },
    Lobby { paused: Vec<WirePaused>, saved: Option<bool> },
    Notes { notes: Vec<game::WireNote> },
    Board { board: Vec<WireRow<'a>> },
    Stats { name: &'a str, stats: WireStats },
    History { name: &'a str, history: Vec<WireSummary<'a>> },
    Who { who: Vec<WirePlayer<'a>>, online: usize },
    Watching { watching: &'a str },
    Replay { replay: WireSummary<'a>, turns: Vec<WireTurn<'a>> },
}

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
    let turns = match message {
        Message::Turn(turn) => std::slice::from_ref(turn),
        Message::Watching { turn, .. } => turn.as_slice(),
        Message::Replayed { turns, .. } => turns,
        _ => &[],
    };
    let (own_view, watchers) = match screen {
        Screen::Playing { view, watchers, .. } => (Some(view), *watchers),
        _ => (None, 0),
    };
    let view = own_view.or(turns.last().map(|turn| &turn.view));
    let reply = WireReply {
        r#type: "reply",
        ok: !matches!(message, Message::Refused(_)),
        screen: screen_word(screen),
        detail: detail(message, screen),
        events: view.map(|_| Events(turns)),
        state: view.map(State),
        actions: own_view.map(Actions),
        result: turns.last().and_then(WireResult::of),
        watchers: (watchers > 0).then_some(watchers),
    };
    write_line(&reply, out);
}

fn detail<'a>(message: &'a Message, screen: &Screen) -> Option<Detail<'a>> {
    Some(match message {
        Message::Protocol => Detail::Protocol { protocol: PROTOCOL },
        Message::Refused(refusal) => Detail::Error { error: WireError::new(refusal, screen) },
        Message::Help | Message::Rules(_) | Message::Described(_) => {
            Detail::Text { text: text::plainly(message, screen) }
        }
        Message::Goodbye(kept) => Detail::Saved { saved: saved(*kept)? },
        Message::Welcome { name, paused, unreadable } => Detail::Welcome {
            name: name.as_str(),
            paused: wire_paused(paused),
            unreadable: unreadable.iter().copied().map(Slot::word).collect(),
        },
        Message::Lobby { paused, left } => {
            Detail::Lobby { paused: wire_paused(paused), saved: left.and_then(saved) }
        }
        Message::Notes { notes, .. } => {
            Detail::Notes { notes: notes.iter().map(Into::into).collect() }
        }
        Message::Boards(boards) => {
            Detail::Board { board: boards.first()?.rows.iter().map(Into::into).collect() }
        }
        Message::Stats(stats) => Detail::Stats { name: stats.name.as_str(), stats: stats.into() },
        Message::History { player, results, .. } => Detail::History {
            name: player.as_str(),
            history: results.iter().map(Into::into).collect(),
        },
        Message::Who { listed, others } => Detail::Who {
            who: listed.iter().map(wire_player).collect(),
            online: listed.len() + others,
        },
        Message::Watching { player, .. } => Detail::Watching { watching: player.as_str() },
        Message::Replayed { of, turns } => Detail::Replay {
            replay: of.into(),
            turns: turns.iter().filter_map(WireTurn::of).collect(),
        },
        _ => return None,
    })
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

pub(super) fn write_line(value: &impl Serialize, out: &mut Vec<u8>) {
    // Only a failing writer or a map with keys that are not strings could fail, and here is neither.
    let _ = serde_json::to_writer(&mut *out, value);
    out.push(b'\n');
}

fn saved(kept: Kept) -> Option<bool> {
    (kept != Kept::NothingToKeep).then_some(kept == Kept::OnDisk)
}

fn wire_paused(paused: &[Paused]) -> Vec<WirePaused> {
    paused.iter().map(|game| WirePaused { game: game.slot.word(), turns: game.turns }).collect()
}

fn wire_player((name, place): &(Name, Place)) -> WirePlayer<'_> {
    let screen = match place {
        Place::Lobby => "lobby",
        Place::Playing(_, view) => view.kind().word(),
        Place::Watching(_) | Place::Replaying => "watch",
    };
    WirePlayer { name: name.as_str(), screen }
}
