//! Spells a game's action as a player would type it.

use std::sync::LazyLock;

use crate::game::lair::Room;
use crate::game::quest::Direction;
use crate::game::{Action, lair, quest};

/// Returns the shortest usual spelling.
pub(super) fn typed(action: Action) -> &'static str {
    static MOVES: LazyLock<[String; 20]> =
        LazyLock::new(|| Room::all().map(|room| format!("move {room}")));
    static CASTS: LazyLock<[String; 20]> =
        LazyLock::new(|| Room::all().map(|room| format!("cast {room}")));
    match action {
        Action::Lair(lair::Action::Move(room)) => &MOVES[room.index()],
        Action::Lair(lair::Action::Aim(room)) => &CASTS[room.index()],
        Action::Lair(lair::Action::Run) => "run",
        Action::Lair(lair::Action::Cast) => "cast",
        Action::Lair(lair::Action::Hide) => "hide",
        Action::Quest(quest::Action::Walk(Direction::North)) => "w",
        Action::Quest(quest::Action::Walk(Direction::West) | quest::Action::Attack) => "a",
        Action::Quest(quest::Action::Walk(Direction::South)) => "s",
        Action::Quest(quest::Action::Walk(Direction::East)) => "d",
        Action::Quest(quest::Action::Drink) => "p",
        Action::Quest(quest::Action::Run) => "r",
    }
}

/// Spells the action in whole words, for a watcher or a replay.
pub(super) fn in_full(action: Action) -> &'static str {
    match action {
        Action::Lair(_) => typed(action),
        Action::Quest(quest::Action::Walk(direction)) => compass(direction),
        Action::Quest(quest::Action::Drink) => "potion",
        Action::Quest(quest::Action::Attack) => "attack",
        Action::Quest(quest::Action::Run) => "run",
    }
}

fn compass(direction: Direction) -> &'static str {
    match direction {
        Direction::North => "north",
        Direction::East => "east",
        Direction::South => "south",
        Direction::West => "west",
    }
}
