//! Writes the objects of type `reply`.

use serde::Serialize;

use super::contest::{WireContest, WireListed};
use super::error::WireError;
use super::game::{MapRow, WireEvent, WireNote, WireResult, WireState, WireTurn};
use super::object::Object;
use super::reasoning::{WireHint, WireReview};
use super::saved;
use super::scores::{WireRow, WireStats, WireSummary};
use crate::game::lair::Room;
use crate::messages::{Message, OnlinePlayer, Paused, Place, Screen};
use crate::model::contests::{ContestStatus, Phase};
use crate::view::spelling::typed;
use crate::view::{Recipient, text, written};

const PROTOCOL: u8 = 1;

/// Each variant holds the fields that one kind of reply adds.
#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Protocol {
        protocol: u8,
    },
    Error {
        error: WireError,
    },
    Text {
        text: String,
    },
    Goodbye {
        saved: bool,
    },
    Welcome {
        name: &'a str,
        paused: Vec<WirePaused>,
        unreadable: Vec<&'static str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        newer: Vec<&'static str>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        log_chat: bool,
    },
    Lobby {
        paused: Vec<WirePaused>,
        #[serde(skip_serializing_if = "Option::is_none")]
        saved: Option<bool>,
    },
    Notes {
        notes: Vec<WireNote>,
        #[serde(skip_serializing_if = "Option::is_none")]
        plan: Option<[Option<u8>; 20]>,
    },
    Searched {
        searched: [MapRow; 10],
    },
    Hint {
        hint: WireHint,
    },
    Review(WireReview),
    Walk {
        steps: Vec<&'static str>,
    },
    Board {
        board: Vec<WireRow<'a>>,
    },
    Contests {
        contests: Vec<WireListed<'a>>,
    },
    Stats {
        name: &'a str,
        stats: WireStats,
    },
    History {
        name: &'a str,
        history: Vec<WireSummary<'a>>,
    },
    Who {
        who: Vec<WirePlayer<'a>>,
        online: usize,
    },
    Watching {
        watching: &'a str,
    },
    Replay {
        replay: WireSummary<'a>,
        turns: Vec<WireTurn>,
    },
}

#[derive(Serialize)]
struct WirePaused {
    game: &'static str,
    turns: u16,
    league: &'static str,
}

#[derive(Serialize)]
struct WirePlayer<'a> {
    name: &'a str,
    screen: &'static str,
}

/// Returns the line that answers a command.
pub fn reply(message: &Message, recipient: Recipient) -> Vec<u8> {
    let screen = recipient.screen;
    let turns = message.turns();
    let own_view = if let Screen::Playing { view, .. } = screen { Some(view) } else { None };
    let view = own_view.or(turns.last().map(|turn| &turn.view));
    let contest = contest_to_report(message, recipient);
    written(|line| {
        let mut reply = Object::of_type("reply", line);
        reply.value("ok", !matches!(message, Message::Refused(_)));
        reply.word("screen", screen_word(screen));
        if let Some(detail) = detail(message, screen) {
            reply.fields_of(detail);
        }
        if let Some(view) = view {
            let events: Vec<_> = turns.iter().flat_map(WireEvent::all_of).collect();
            reply.value("events", events);
            reply.value("state", WireState::from(view));
        }
        if let Some(view) = own_view {
            reply.words("actions", view.actions().map(typed));
        }
        if let Some(result) = turns.last().and_then(WireResult::of) {
            reply.value("result", result);
        }
        if let Screen::Playing { watchers: watchers @ 1.., .. } = screen {
            reply.value("watchers", watchers);
        }
        if let Some(contest) = contest {
            reply.value("contest", WireContest::from(contest));
        }
        reply.end_line();
    })
}

/// Returns the contest that goes in the reply's `contest` field, if any does.
fn contest_to_report<'a>(
    message: &'a Message,
    recipient: Recipient<'a>,
) -> Option<&'a ContestStatus> {
    if let Some(status) = recipient.contest {
        let is_menu = matches!(message, Message::Welcome { .. } | Message::Lobby { .. });
        if is_about_contest(message, recipient.screen) || (is_menu && status.phase != Phase::Over) {
            return Some(status);
        }
    }
    if let Message::Standing(standing) | Message::Welcome { missed: Some(standing), .. } = message {
        return Some(&standing.status);
    }
    None
}

fn is_about_contest(message: &Message, screen: &Screen) -> bool {
    let is_contest_command = matches!(
        message,
        Message::Contest(_) | Message::EnteredContest { .. } | Message::LeftContest
    );
    let is_contest_turn = matches!(message, Message::Turn(turn) if turn.mode.contest().is_some());
    let is_in_contest_game =
        matches!(screen, Screen::Playing { mode, .. } if mode.contest().is_some());
    is_contest_command || is_contest_turn || is_in_contest_game
}

fn detail<'a>(message: &'a Message, screen: &Screen) -> Option<Detail<'a>> {
    Some(match message {
        Message::Protocol => Detail::Protocol { protocol: PROTOCOL },
        Message::Refused(refusal) => Detail::Error { error: WireError::new(refusal, screen) },
        Message::Help(_) | Message::Rules(_) | Message::Described(_) => {
            Detail::Text { text: text::plainly(message, screen) }
        }
        Message::Goodbye(status) => Detail::Goodbye { saved: saved(*status)? },
        Message::Welcome { name, menu, unreadable, newer, is_chat_logged, .. } => Detail::Welcome {
            name: name.as_str(),
            paused: list(&menu.paused, wire_paused),
            unreadable: list(unreadable, |slot| slot.word()),
            newer: list(newer, |slot| slot.word()),
            log_chat: *is_chat_logged,
        },
        Message::Lobby { menu, left } => {
            Detail::Lobby { paused: list(&menu.paused, wire_paused), saved: left.and_then(saved) }
        }
        Message::Notes { view, is_drawn } => Detail::Notes {
            notes: view.chart.notes().map(WireNote::from).collect(),
            plan: is_drawn.then(|| view.chart.corners.map(|room| room.map(Room::number))),
        },
        Message::Searched(view) => Detail::Searched { searched: view.searched_map().map(MapRow) },
        Message::Hint(hint) => Detail::Hint { hint: hint.into() },
        Message::Review { review, .. } => Detail::Review(review.into()),
        Message::Turn(turn) => {
            let walk = turn.walk.as_ref()?;
            Detail::Walk { steps: list(&walk.steps, |&step| typed(step)) }
        }
        Message::Boards(boards) => Detail::Board { board: WireRow::all_of(boards.first()?) },
        Message::Contest(standing) => Detail::Board { board: WireRow::all_in(standing.as_ref()?) },
        Message::Standing(standing) => Detail::Board { board: WireRow::all_in(standing) },
        Message::Contests(contests) => {
            Detail::Contests { contests: list(contests, WireListed::from) }
        }
        Message::Stats(stats) => Detail::Stats { name: stats.name.as_str(), stats: stats.into() },
        Message::History { player, results, .. } => {
            Detail::History { name: player.as_str(), history: list(results, WireSummary::from) }
        }
        Message::Who { listed, others } => {
            Detail::Who { who: list(listed, wire_player), online: listed.len() + others }
        }
        Message::Watching { player, .. } => Detail::Watching { watching: player.as_str() },
        Message::Replayed { of, turns } => Detail::Replay {
            replay: of.into(),
            turns: turns.iter().filter_map(WireTurn::of).collect(),
        },
        // For these messages, a script needs only the fields that every reply has.
        Message::Greeting { .. }
        | Message::Nothing
        | Message::Interrupted
        | Message::Switched(..)
        | Message::AskName
        | Message::ConfirmName { .. }
        | Message::AskPassword
        | Message::CaughtUp(_)
        | Message::PasswordSet { .. }
        | Message::PasswordUnchanged
        | Message::Opening { .. }
        | Message::EnteredContest { .. }
        | Message::LeftContest
        | Message::Ignoring(..)
        | Message::Said(_)
        | Message::Told { .. } => return None,
    })
}

pub fn screen_word(screen: &Screen) -> &'static str {
    match screen {
        Screen::Code => "code",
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

fn wire_paused(game: &Paused) -> WirePaused {
    WirePaused { game: game.slot.word(), turns: game.turns, league: game.league.word() }
}

fn wire_player(OnlinePlayer { name, place }: &OnlinePlayer) -> WirePlayer<'_> {
    let screen = match place {
        Place::Lobby => "lobby",
        Place::Playing(_, view) => view.kind().word(),
        Place::Watching(_) | Place::Replaying => "watch",
    };
    WirePlayer { name: name.as_str(), screen }
}
