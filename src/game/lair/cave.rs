//! The lair's rooms and tunnels.

use std::num::NonZero;
use std::{array, fmt};

use crate::game::dice::Dice;

pub const ROOMS: usize = 20;

/// A room, by the number that the player sees: 1 to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Room(NonZero<u8>);

impl Room {
    pub fn new(number: u8) -> Option<Self> {
        if usize::from(number) > ROOMS {
            return None;
        }
        NonZero::new(number).map(Self)
    }

    pub fn all() -> [Self; ROOMS] {
        array::from_fn(|index| Self(NonZero::<u8>::MIN.saturating_add(index as u8)))
    }

    pub fn number(self) -> u8 {
        self.0.get()
    }

    pub fn index(self) -> usize {
        usize::from(self.number() - 1)
    }
}

impl fmt::Display for Room {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of rooms, held as one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rooms(u32);

impl Rooms {
    pub fn of(rooms: impl IntoIterator<Item = Room>) -> Self {
        Self(rooms.into_iter().fold(0, |bits, room| bits | (1 << room.index())))
    }

    pub fn contains(self, room: Room) -> bool {
        self.overlaps(Self::of([room]))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Puts the room in the set, or takes it out.
    pub fn set(&mut self, room: Room, is_in: bool) {
        let bit = 1 << room.index();
        self.0 = if is_in { self.0 | bit } else { self.0 & !bit };
    }
}

/// The map of a lair, whose rooms are the corners of a dodecahedron. Removing any two rooms leaves
/// the rest connected, so the pits never wall off the gold.
#[derive(Debug, PartialEq)]
pub struct Cave {
    exits: [[Room; 3]; ROOMS],
    /// The room at each corner.
    pub(super) corners: [Room; ROOMS],
    /// The corner of each room.
    places: [u8; ROOMS],
}

impl Cave {
    /// Numbers the corners at random, so that no map carries over from one game to the next.
    pub fn dig(dice: &mut Dice) -> Self {
        let mut rooms = Room::all();
        dice.shuffle(&mut rooms);
        let mut exits = [[rooms[0]; 3]; ROOMS];
        let mut places = [0; ROOMS];
        for (corner, room) in rooms.iter().enumerate() {
            let mut tunnels = adjacent_corners(corner).map(|next| rooms[next]);
            tunnels.sort_unstable();
            exits[room.index()] = tunnels;
            places[room.index()] = corner as u8;
        }
        Self { exits, corners: rooms, places }
    }

    pub(super) fn corner_of(&self, room: Room) -> usize {
        self.places[room.index()].into()
    }

    /// Returns a room's three neighbours in ascending order.
    pub fn exits(&self, room: Room) -> [Room; 3] {
        self.exits[room.index()]
    }
}

/// Returns a corner's neighbours. The dodecahedron is laid out as the generalised Petersen graph
/// G(10, 2): an outer ring of ten corners, each with a spoke to an inner corner, and the inner ones
/// joined in steps of two.
pub fn adjacent_corners(corner: usize) -> [usize; 3] {
    let around = |steps| (corner + steps) % 10;
    if corner < 10 {
        [around(1), around(9), corner + 10]
    } else {
        [10 + around(2), 10 + around(8), corner - 10]
    }
}
