//! A game's action as a player would type it.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::game::quest::Direction;
use crate::game::{Action, lair, quest};

/// The shortest usual spelling.
pub(super) struct Typed(pub Action);

impl fmt::Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Action::Lair(lair::Action::Move(room)) => return write!(f, "move {room}"),
            Action::Lair(lair::Action::Aim(room)) => return write!(f, "cast {room}"),
            Action::Lair(lair::Action::Run) => "run",
            Action::Lair(lair::Action::Cast) => "cast",
            Action::Lair(lair::Action::Hide) => "hide",
            Action::Quest(quest::Action::Walk(Direction::North)) => "w",
            Action::Quest(quest::Action::Walk(Direction::West) | quest::Action::Attack) => "a",
            Action::Quest(quest::Action::Walk(Direction::South)) => "s",
            Action::Quest(quest::Action::Walk(Direction::East)) => "d",
            Action::Quest(quest::Action::Drink) => "p",
            Action::Quest(quest::Action::Run) => "r",
        })
    }
}

impl Serialize for Typed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// In whole words, for somebody who did not type it.
pub(super) fn in_full(action: Action) -> String {
    match action {
        Action::Lair(_) => Typed(action).to_string(),
        Action::Quest(quest::Action::Walk(direction)) => compass(direction).into(),
        Action::Quest(quest::Action::Drink) => "potion".into(),
        Action::Quest(quest::Action::Attack) => "attack".into(),
        Action::Quest(quest::Action::Run) => "run".into(),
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
