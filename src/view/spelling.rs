//! A game's command as a player would type it.

use crate::game::quest::Direction;
use crate::game::{Action, lair, quest};

macro_rules! for_each_room {
    ($verb:literal) => {
        for_each_room!($verb: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20)
    };
    ($verb:literal: $($room:literal)*) => {
        [$(concat!($verb, " ", $room)),*]
    };
}

const MOVES: [&str; 20] = for_each_room!("move");
const CASTS: [&str; 20] = for_each_room!("cast");

pub(super) fn typed(command: Action) -> &'static str {
    match command {
        Action::Lair(lair::Action::Move(room)) => MOVES[room.index()],
        Action::Lair(lair::Action::Aim(room)) => CASTS[room.index()],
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

/// In whole words, for somebody who did not type it.
pub(super) fn in_full(command: Action) -> &'static str {
    match command {
        Action::Lair(_) => typed(command),
        Action::Quest(quest::Action::Walk(direction)) => compass(direction),
        Action::Quest(quest::Action::Drink) => "potion",
        Action::Quest(quest::Action::Attack) => "attack",
        Action::Quest(quest::Action::Run) => "run",
    }
}

pub(super) fn compass(direction: Direction) -> &'static str {
    match direction {
        Direction::North => "north",
        Direction::East => "east",
        Direction::South => "south",
        Direction::West => "west",
    }
}
