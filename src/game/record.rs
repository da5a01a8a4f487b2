//! Encodes a game as its logic version, its seed and the commands that it accepted.
//!
//! The stored bytes are the version (1 byte), the kind (1), the seed (32), then one for each turn.

use super::lair::{self, Room};
use super::quest::{self, Direction};
use super::{Action, Kind, MAX_TURNS, Seed};

/// A change to the rules or to the order of their draws needs a new version, and the old rules
/// must stay for the records that name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub(super) enum LogicVersion {
    V1 = 1,
}

impl LogicVersion {
    pub const NEWEST: Self = Self::V1;
}

/// Everything needed to rebuild a game. `Game` adds to it on each turn, and the store keeps it as
/// both the save and the replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    version: LogicVersion,
    kind: Kind,
    seed: Seed,
    actions: Vec<u8>,
}

impl Record {
    pub(super) fn new(version: LogicVersion, kind: Kind, seed: Seed) -> Self {
        Self { version, kind, seed, actions: Vec::new() }
    }

    pub(super) fn version(&self) -> LogicVersion {
        self.version
    }

    pub(super) fn push(&mut self, action: Action) {
        self.actions.push(encode(action));
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn turns(&self) -> u16 {
        self.actions.len() as u16
    }

    /// The command of a turn, counted from 0.
    pub fn action(&self, turn: u16) -> Option<Action> {
        decode(self.kind, *self.actions.get(usize::from(turn))?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let kind = match self.kind {
            Kind::Lair => b'L',
            Kind::Quest => b'Q',
        };
        [&[self.version as u8, kind][..], &self.seed.0, &self.actions].concat()
    }

    pub fn is_from_newer_version(bytes: &[u8]) -> bool {
        bytes.first().is_some_and(|&version| version > LogicVersion::NEWEST as u8)
    }

    /// Reads the layout only; [`Game::replay`](super::Game::replay) checks the commands.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&version, rest) = bytes.split_first()?;
        let version = LogicVersion::from_repr(version)?;
        let (kind, rest) = match rest {
            [b'L', rest @ ..] => (Kind::Lair, rest),
            [b'Q', rest @ ..] => (Kind::Quest, rest),
            _ => return None,
        };
        let (seed, actions) = rest.split_first_chunk()?;
        if actions.len() > usize::from(MAX_TURNS) {
            return None;
        }
        Some(Self { version, kind, seed: Seed(*seed), actions: actions.to_vec() })
    }
}

/// This is added to a room's number to tell a spell aimed at it from a move into it.
const AIM: u8 = 32;

fn encode(action: Action) -> u8 {
    match action {
        Action::Lair(lair::Action::Move(room)) => room.number(),
        Action::Lair(lair::Action::Aim(room)) => AIM + room.number(),
        Action::Lair(lair::Action::Run) | Action::Quest(quest::Action::Run) => b'r',
        Action::Lair(lair::Action::Cast) => b'c',
        Action::Lair(lair::Action::Hide) => b'h',
        Action::Quest(quest::Action::Walk(Direction::North)) => b'N',
        Action::Quest(quest::Action::Walk(Direction::East)) => b'E',
        Action::Quest(quest::Action::Walk(Direction::South)) => b'S',
        Action::Quest(quest::Action::Walk(Direction::West)) => b'W',
        Action::Quest(quest::Action::Drink) => b'p',
        Action::Quest(quest::Action::Attack) => b'a',
    }
}

fn decode(kind: Kind, byte: u8) -> Option<Action> {
    Some(match kind {
        Kind::Lair => Action::Lair(match byte {
            b'r' => lair::Action::Run,
            b'c' => lair::Action::Cast,
            b'h' => lair::Action::Hide,
            AIM.. => lair::Action::Aim(Room::new(byte - AIM)?),
            _ => lair::Action::Move(Room::new(byte)?),
        }),
        Kind::Quest => Action::Quest(match byte {
            b'N' => quest::Action::Walk(Direction::North),
            b'E' => quest::Action::Walk(Direction::East),
            b'S' => quest::Action::Walk(Direction::South),
            b'W' => quest::Action::Walk(Direction::West),
            b'p' => quest::Action::Drink,
            b'a' => quest::Action::Attack,
            b'r' => quest::Action::Run,
            _ => return None,
        }),
    })
}
