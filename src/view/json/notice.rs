//! Objects of type `notice` and `closing`.

use std::slice;

use serde::Serialize;

use super::game::{Events, State, WireResult};
use super::{saved, write_line};
use crate::model::{Closing, Kept, Notice};
use crate::view::{spelling, text};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Unasked<'a> {
    Notice(WireNotice<'a>),
    Closing {
        reason: &'static str,
        message: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        saved: Option<bool>,
    },
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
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
        command: Option<&'static str>,
        events: Events<'a>,
        state: State<'a>,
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

pub fn notice(notice: &Notice, out: &mut Vec<u8>) {
    let notice = match notice {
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
            command: turn.occasion.command().map(spelling::typed),
            events: Events(slice::from_ref(turn)),
            state: State(&turn.view),
            result: WireResult::of(turn),
        },
        Notice::Paused(name) => WireNotice::Paused { player: name.as_str() },
        Notice::HiddenDaily(name) => WireNotice::Hidden { player: name.as_str() },
        Notice::Left(name) => WireNotice::Left { player: name.as_str() },
    };
    write_line(&Unasked::Notice(notice), out);
}

pub fn closing(why: Closing, kept: Kept, out: &mut Vec<u8>) {
    let (reason, message) = (why.word(), text::closing_line(why));
    write_line(&Unasked::Closing { reason, message, saved: saved(kept) }, out);
}
