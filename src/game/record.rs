//! A game as logic version, seed and accepted commands. It is both the save and the replay.
//!
//! Stored as: version (1 byte), kind (1), seed (32), then a byte for each turn.

use super::lair::{self, Room};
use super::quest::{self, Direction};
use super::{Command, Kind, MAX_TURNS, Seed};

/// A change to the rules or to the order of their draws needs a new version, and the old rules
/// must stay for the records that name them.
const LOGIC_VERSION: u8 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    kind: Kind,
    seed: Seed,
    commands: Vec<u8>,
}

impl Record {
    pub(super) fn new(kind: Kind, seed: Seed) -> Self {
        Self { kind, seed, commands: Vec::new() }
    }

    pub(super) fn push(&mut self, command: Command) {
        self.commands.push(encode(command));
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn turns(&self) -> u16 {
        self.commands.len() as u16
    }

    /// The command of a turn, counted from 0.
    pub fn command(&self, turn: u16) -> Option<Command> {
        decode(self.kind, *self.commands.get(usize::from(turn))?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let kind = match self.kind {
            Kind::Lair => b'L',
            Kind::Quest => b'Q',
        };
        [&[LOGIC_VERSION, kind][..], &self.seed.0, &self.commands].concat()
    }

    /// Reads the layout only; [`Game::replay`](super::Game::replay) checks the commands.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (kind, rest) = match bytes {
            [LOGIC_VERSION, b'L', rest @ ..] => (Kind::Lair, rest),
            [LOGIC_VERSION, b'Q', rest @ ..] => (Kind::Quest, rest),
            _ => return None,
        };
        let (seed, commands) = rest.split_first_chunk()?;
        (commands.len() <= usize::from(MAX_TURNS)).then(|| Self {
            kind,
            seed: Seed(*seed),
            commands: commands.to_vec(),
        })
    }
}

/// Added to a room's number to tell a spell aimed at it from a move into it.
const AIM: u8 = 32;

fn encode(command: Command) -> u8 {
    match command {
        Command::Lair(lair::Command::Move(room)) => room.number(),
        Command::Lair(lair::Command::Aim(room)) => AIM + room.number(),
        Command::Lair(lair::Command::Run) | Command::Quest(quest::Command::Run) => b'r',
        Command::Lair(lair::Command::Cast) => b'c',
        Command::Lair(lair::Command::Hide) => b'h',
        Command::Quest(quest::Command::Walk(Direction::North)) => b'N',
        Command::Quest(quest::Command::Walk(Direction::East)) => b'E',
        Command::Quest(quest::Command::Walk(Direction::South)) => b'S',
        Command::Quest(quest::Command::Walk(Direction::West)) => b'W',
        Command::Quest(quest::Command::Drink) => b'p',
        Command::Quest(quest::Command::Attack) => b'a',
    }
}

fn decode(kind: Kind, byte: u8) -> Option<Command> {
    Some(match kind {
        Kind::Lair => Command::Lair(match byte {
            b'r' => lair::Command::Run,
            b'c' => lair::Command::Cast,
            b'h' => lair::Command::Hide,
            AIM.. => lair::Command::Aim(Room::new(byte - AIM)?),
            _ => lair::Command::Move(Room::new(byte)?),
        }),
        Kind::Quest => Command::Quest(match byte {
            b'N' => quest::Command::Walk(Direction::North),
            b'E' => quest::Command::Walk(Direction::East),
            b'S' => quest::Command::Walk(Direction::South),
            b'W' => quest::Command::Walk(Direction::West),
            b'p' => quest::Command::Drink,
            b'a' => quest::Command::Attack,
            b'r' => quest::Command::Run,
            _ => return None,
        }),
    })
}
