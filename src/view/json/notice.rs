//! Objects of type `notice` and `closing`.

use serde::Serialize;

use super::game::{WireEvent, WireResult, WireState};
use super::{saved, write_line};
use crate::model::{CloseReason, Notice, SaveStatus};
use crate::view::spelling::Typed;
use crate::view::text;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "one exists at a time, while it is written")]
enum WireNotice<'a> {
    Say {
        from: &'a str,
        text: &'a str,
    },
    Tell {
        from: &'a str,
        text: &'a str,
    },
    Announcement {
        text: &'a str,
    },
    Leader {
        board: &'static str,
        name: &'a str,
    },
    Dropped {
        count: u64,
    },
    Watched {
        by: &'a str,
    },
    Turn {
        player: &'a str,
        game: &'static str,
        command: Option<Typed>,
        events: Vec<WireEvent>,
        state: WireState,
        #[serde(skip_serializing_if = "Option::is_none")]
        result: Option<WireResult>,
    },
    Paused {
        player: &'a str,
    },
    Hidden {
        player: &'a str,
    },
    Left {
        player: &'a str,
    },
}

#[derive(Serialize)]
struct WireClosing {
    reason: &'static str,
    message: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<bool>,
}

pub fn notice(notice: &Notice, out: &mut Vec<u8>) {
    let wire = match notice {
        Notice::Said { from, text } => WireNotice::Say { from: from.as_str(), text },
        Notice::Told { from, text } => WireNotice::Tell { from: from.as_str(), text },
        Notice::Announced(text) => WireNotice::Announcement { text },
        Notice::NewLeader { board, name } => {
            WireNotice::Leader { board: board.word(), name: name.as_str() }
        }
        Notice::Dropped(count) => WireNotice::Dropped { count: *count },
        Notice::WatchedBy(name) => WireNotice::Watched { by: name.as_str() },
        Notice::Turn { player, turn } => WireNotice::Turn {
            player: player.as_str(),
            game: turn.view.kind().word(),
            command: turn.occasion.action().map(Typed),
            events: WireEvent::all_of(turn).collect(),
            state: WireState::from(&turn.view),
            result: WireResult::of(turn),
        },
        // Only a terminal is asked to hide anything.
        Notice::TypingShows => return,
        Notice::Paused(name) => WireNotice::Paused { player: name.as_str() },
        Notice::HiddenDaily(name) => WireNotice::Hidden { player: name.as_str() },
        Notice::Left(name) => WireNotice::Left { player: name.as_str() },
    };
    write_line("notice", wire, out);
}

pub fn closing(why: CloseReason, status: SaveStatus, out: &mut Vec<u8>) {
    let (reason, message) = (why.word(), text::closing_line(why));
    write_line("closing", WireClosing { reason, message, saved: saved(status) }, out);
}
