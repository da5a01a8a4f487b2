//! Writes the objects of type `notice` and `closing`.

use std::sync::Arc;

use serde::Serialize;

use super::contest::WireNews;
use super::game::{WireEvent, WireResult, WireState};
use super::{line, saved};
use crate::messages::{CloseReason, Notice, SharedNotice};
use crate::model::play::SaveStatus;
use crate::view::spelling::typed;
use crate::view::text;

#[derive(Serialize)]
#[serde(tag = "type", rename = "notice")]
struct WireNotice<'a> {
    #[serde(flatten)]
    kind: Kind<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Kind<'a> {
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
    Contest(WireNews<'a>),
    Dropped {
        count: u64,
    },
    Watched {
        by: &'a str,
    },
    Undelivered {
        to: &'a str,
    },
    Turn {
        player: &'a str,
        game: &'static str,
        command: Option<&'static str>,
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
#[serde(tag = "type", rename = "closing")]
struct WireClosing {
    reason: &'static str,
    message: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    saved: Option<bool>,
}

/// Returns a line for each notice. A notice is rendered once, and all its listeners share that.
pub fn notices(notices: &[Arc<SharedNotice>]) -> Vec<u8> {
    let mut out = Vec::new();
    for shared in notices {
        let rendering = shared.renderings.json.get_or_init(|| notice(&shared.notice).into());
        out.extend_from_slice(rendering);
    }
    out
}

fn notice(notice: &Notice) -> Vec<u8> {
    let kind = match notice {
        Notice::Said { from, text } => Kind::Say { from: from.as_str(), text },
        Notice::Told { from, text } => Kind::Tell { from: from.as_str(), text },
        Notice::Announced(text) => Kind::Announcement { text },
        Notice::NewLeader { board, name } => {
            Kind::Leader { board: board.word(), name: name.as_str() }
        }
        Notice::Contest(news) => Kind::Contest(news.as_ref().into()),
        Notice::Dropped(count) => Kind::Dropped { count: *count },
        Notice::WatchedBy(name) => Kind::Watched { by: name.as_str() },
        Notice::Undelivered(name) => Kind::Undelivered { to: name.as_str() },
        Notice::Turn { player, turn } => Kind::Turn {
            player: player.as_str(),
            game: turn.view.kind().word(),
            command: turn.occasion.action().map(typed),
            events: WireEvent::all_of(turn).collect(),
            state: WireState::from(&turn.view),
            result: WireResult::of(turn),
        },
        // These are only for a terminal and for a page.
        Notice::TypingShows | Notice::NewDailyRun => return Vec::new(),
        Notice::Paused(name) => Kind::Paused { player: name.as_str() },
        Notice::Hidden(name) => Kind::Hidden { player: name.as_str() },
        Notice::Left(name) | Notice::ShutOut(name) => Kind::Left { player: name.as_str() },
    };
    line(WireNotice { kind })
}

pub fn closing(why: CloseReason, status: SaveStatus) -> Vec<u8> {
    line(WireClosing { reason: why.word(), message: text::closing_line(why), saved: saved(status) })
}
