//! Reads the moves of both games.

use super::Command;
use super::arguments::{Arguments, Parsed, is_number};
use crate::game::lair::{self, Room};
use crate::game::quest::{self, Direction};
use crate::game::{Action, Illegal};
use crate::messages::Refusal;

/// The most steps that one line may take.
pub const MAX_STEPS: usize = 20;

pub(super) fn is_rooms(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit()) && room_words(line).all(is_number)
}

/// Parses a walk through one or more rooms, such as `7`, `to room 7` or `3 11 17`.
pub(super) fn walk_to_rooms(arguments: Arguments) -> Parsed {
    let mut steps = Vec::new();
    for word in room_words(arguments.rest) {
        if !is_number(word) {
            return Err(arguments.misused());
        }
        steps.push(room(word).map(|room| Action::Lair(lair::Action::Move(room))));
    }
    match steps.len() {
        0 => Err(arguments.misused()),
        1 => Ok(Command::Act(steps[0]?)),
        2..=MAX_STEPS => Ok(Command::Steps(steps)),
        _ => Err(Refusal::RunTooLong { most: MAX_STEPS }),
    }
}

pub(super) fn travel_to_room(arguments: Arguments) -> Parsed {
    Ok(Command::TravelToRoom(one_room(&arguments)?))
}

pub(super) fn cast_into_room(arguments: Arguments) -> Parsed {
    let room = one_room(&arguments)?;
    Ok(Command::Act(Action::Lair(lair::Action::Aim(room))))
}

fn one_room(arguments: &Arguments) -> Result<Room, Refusal> {
    let words: Vec<_> = room_words(arguments.rest).collect();
    match words[..] {
        [word] if is_number(word) => Ok(room(word)?),
        _ => Err(arguments.misused()),
    }
}

pub(super) fn cast_at_dragon(arguments: Arguments) -> Parsed {
    arguments.lair(lair::Action::Cast).map_err(|_| Illegal::DragonHere.into())
}

fn room_words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',']).filter(|word| !["", "to", "into", "at", "room"].contains(word))
}

fn room(number: &str) -> Result<Room, Illegal> {
    number.parse().ok().and_then(Room::new).ok_or(Illegal::NoSuchExit)
}

/// Whether a line is made of movement keys, each with an optional count before it. `n` and `e`
/// match too, so that they can be refused with an explanation.
pub(super) fn is_keys(line: &str) -> bool {
    let is_key = |c| "wasdne".contains(c);
    line.ends_with(is_key) && line.chars().all(|c| is_key(c) || c == ' ' || c.is_ascii_digit())
}

/// Parses a run of movement keys, such as `wwdd` or `5d`.
pub(super) fn walk_by_keys(arguments: Arguments) -> Parsed {
    let mut steps = Vec::new();
    for count_and_key in arguments.rest.split_inclusive(char::is_alphabetic) {
        let key = count_and_key.trim_start_matches(|c: char| !c.is_alphabetic());
        let way = match key {
            "w" => Direction::North,
            "a" => Direction::West,
            "s" => Direction::South,
            "d" => Direction::East,
            _ => return Err(Refusal::CompassLetter),
        };
        let count = match count_and_key.trim_end_matches(key).trim() {
            "" => 1,
            digits => digits.parse().unwrap_or(usize::MAX),
        };
        if count == 0 {
            return Err(arguments.misused());
        }
        if count > MAX_STEPS - steps.len() {
            return Err(Refusal::RunTooLong { most: MAX_STEPS });
        }
        let step = Action::Quest(quest::Action::Walk(way));
        steps.extend(std::iter::repeat_n(Ok(step), count));
    }
    Ok(Command::Steps(steps))
}

/// Parses a step such as `go north`. A single letter is refused, because `go w` would be meant as
/// west while the key `w` is north.
pub(super) fn walk_by_compass(arguments: Arguments) -> Parsed {
    let way = match arguments.rest {
        "north" => Direction::North,
        "east" => Direction::East,
        "south" => Direction::South,
        "west" => Direction::West,
        _ => return Err(Refusal::CompassLetter),
    };
    Ok(Command::Act(Action::Quest(quest::Action::Walk(way))))
}

/// Parses a square's coordinates, as in `travel 3 7`.
pub(super) fn travel_to_square(arguments: Arguments) -> Parsed {
    let numbers: Vec<_> = room_words(arguments.rest).map(str::parse).collect();
    let [Ok(x), Ok(y)] = numbers[..] else { return Err(arguments.misused()) };
    let square = quest::Square::new(x, y).ok_or(Illegal::MapEdge)?;
    Ok(Command::TravelToSquare(square))
}
