//! A game's command as a player would type it.

use crate::game::quest::Direction;
use crate::game::{Command, lair, quest};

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

pub(super) fn typed(command: Command) -> &'static str {
    match command {
        Command::Lair(lair::Command::Move(room)) => MOVES[room.index()],
        Command::Lair(lair::Command::Aim(room)) => CASTS[room.index()],
        Command::Lair(lair::Command::Run) => "run",
        Command::Lair(lair::Command::Cast) => "cast",
        Command::Lair(lair::Command::Hide) => "hide",
        Command::Quest(quest::Command::Walk(Direction::North)) => "w",
        Command::Quest(quest::Command::Walk(Direction::West) | quest::Command::Attack) => "a",
        Command::Quest(quest::Command::Walk(Direction::South)) => "s",
        Command::Quest(quest::Command::Walk(Direction::East)) => "d",
        Command::Quest(quest::Command::Drink) => "p",
        Command::Quest(quest::Command::Run) => "r",
    }
}

/// In whole words, for somebody who did not type it.
pub(super) fn in_full(command: Command) -> &'static str {
    match command {
        Command::Lair(_) => typed(command),
        Command::Quest(quest::Command::Walk(direction)) => compass(direction),
        Command::Quest(quest::Command::Drink) => "potion",
        Command::Quest(quest::Command::Attack) => "attack",
        Command::Quest(quest::Command::Run) => "run",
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
