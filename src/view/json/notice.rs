//! Objects of type `notice` and `closing`.

use std::slice;

use super::object::Object;
use super::{game, saved};
use crate::model::{CloseReason, Notice, SaveStatus};
use crate::view::{spelling, text};

pub fn notice(notice: &Notice, out: &mut Vec<u8>) {
    Object::line(out, "notice", |it| {
        match notice {
            Notice::Said { from, text } => {
                it.field("kind", "say").field("from", from.as_str()).field("text", text)
            }
            Notice::Told { from, text } => {
                it.field("kind", "tell").field("from", from.as_str()).field("text", text)
            }
            Notice::Announced(text) => it.field("kind", "announcement").field("text", text),
            Notice::NewLeader { board, name } => {
                it.field("kind", "leader").field("board", board.word()).field("name", name.as_str())
            }
            Notice::Dropped(count) => it.field("kind", "dropped").field("count", count),
            Notice::WatchedBy(name) => it.field("kind", "watched").field("by", name.as_str()),
            Notice::Turn { player, turn } => it
                .field("kind", "turn")
                .field("player", player.as_str())
                .field("game", turn.view.kind().word())
                .field("command", turn.occasion.action().map(spelling::typed))
                .field("events", game::Events(slice::from_ref(turn)))
                .object("state", |state| game::state(state, &turn.view))
                .optional("result", game::WireResult::of(turn)),
            Notice::Paused(name) => it.field("kind", "paused").field("player", name.as_str()),
            Notice::HiddenDaily(name) => it.field("kind", "hidden").field("player", name.as_str()),
            Notice::Left(name) => it.field("kind", "left").field("player", name.as_str()),
        };
    });
}

pub fn closing(why: CloseReason, kept: SaveStatus, out: &mut Vec<u8>) {
    Object::line(out, "closing", |it| {
        it.field("reason", why.word())
            .field("message", text::closing_line(why))
            .optional("saved", saved(kept));
    });
}
