//! Works out the odds of pits and bats. It reads only the wizard's notes, so it reveals no secrets.
//!
//! It uses only integers, because the choice of a fair lair must never change.

use std::collections::VecDeque;

use super::cave::ROOMS;
use super::{Note, Room};

/// The chance that a room has a hazard. There are two pits and two bat colonies, so this counts the
/// pairs of rooms that fit the clues (`of`) and those of them that include the room (`pairs`).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub pairs: u32,
    pub of: u32,
}

impl Odds {
    pub fn is_zero(self) -> bool {
        self.pairs == 0
    }

    pub fn per_million(self) -> u32 {
        1_000_000 * self.pairs / self.of.max(1)
    }
}

/// A room that the wizard can walk to through rooms in which he has stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub room: Room,
    pub pit: Odds,
    pub bats: Odds,
    /// The number of tunnels on the shortest route through explored rooms.
    pub distance: u32,
    /// The first room on that route.
    pub first_step: Room,
}

/// Each room's odds of a pit and of bats, given the wizard's notes. Hints, reviews and the search
/// for fair lairs all use it.
pub struct Deduction<'a> {
    notes: &'a [Note],
    pits: [Odds; ROOMS],
    bats: [Odds; ROOMS],
}

impl<'a> Deduction<'a> {
    pub fn from_notes(notes: &'a [Note]) -> Self {
        let pits = odds(notes.iter().map(|note| (note, note.signs.draft)));
        // Bats move after they carry the wizard, so signs of them from before that are ignored.
        let recent = notes.iter().filter(|note| note.is_since_bats);
        Self { notes, pits, bats: odds(recent.map(|note| (note, note.signs.wings))) }
    }

    pub fn pit(&self, room: Room) -> Odds {
        self.pits[room.index()]
    }

    pub fn note(&self, room: Room) -> Option<&'a Note> {
        self.notes.iter().find(|note| note.room == room)
    }

    /// The unexplored rooms within reach, nearest first.
    pub fn within_reach(&self, here: Room) -> Vec<Prospect> {
        let mut rooms = self.reachable(here);
        rooms.retain(|prospect| self.note(prospect.room).is_none());
        rooms
    }

    /// Every other room that he can walk to, explored or not, nearest first.
    pub fn reachable(&self, here: Room) -> Vec<Prospect> {
        let (mut found, mut is_seen) = (Vec::new(), [false; ROOMS]);
        is_seen[here.index()] = true;
        let mut queue = VecDeque::from([(here, 1, None)]);
        while let Some((from, distance, first_step)) = queue.pop_front() {
            for room in self.note(from).into_iter().flat_map(|note| note.exits) {
                if !std::mem::replace(&mut is_seen[room.index()], true) {
                    let (pit, bats) = (self.pit(room), self.bats[room.index()]);
                    let first_step = first_step.unwrap_or(room);
                    found.push(Prospect { room, pit, bats, distance, first_step });
                    queue.push_back((room, distance + 1, Some(first_step)));
                }
            }
        }
        found
    }
}

/// Computes each room's odds from the pairs of rooms that fit every clue. A pair fits if neither
/// room is the one visited, and the pair is next to that room exactly when the sign was noticed.
fn odds<'a>(clues: impl Iterator<Item = (&'a Note, bool)>) -> [Odds; ROOMS] {
    let bit = |room: Room| 1_u32 << room.index();
    let clues: Vec<_> = clues
        .map(|(note, sign)| (bit(note.room), note.exits.map(bit).iter().sum::<u32>(), sign))
        .collect();
    let (mut holding, mut fitting) = ([0; ROOMS], 0);
    for first in 0..ROOMS {
        for second in first + 1..ROOMS {
            let pair = 1 << first | 1 << second;
            if clues
                .iter()
                .all(|&(room, exits, sign)| pair & room == 0 && (pair & exits != 0) == sign)
            {
                holding[first] += 1;
                holding[second] += 1;
                fitting += 1;
            }
        }
    }
    holding.map(|pairs| Odds { pairs, of: fitting })
}
