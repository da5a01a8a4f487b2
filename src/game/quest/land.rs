//! The squares of the map and the ways between them.

pub const SIDE: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    /// The directions, in the order in which the hero meets things on neighbouring squares.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
}

/// A square of the map. Both coordinates count from 0 at the south-west corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub x: u8,
    pub y: u8,
}

impl Square {
    pub const START: Self = Self { x: 0, y: 0 };

    pub fn new(x: u8, y: u8) -> Option<Self> {
        (x < SIDE && y < SIDE).then_some(Self { x, y })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Self { x, y }))
    }

    /// Returns its place on a map, whose first row is the northernmost.
    pub fn column_and_row(self) -> [u8; 2] {
        [self.x, SIDE - 1 - self.y]
    }

    /// Returns the next square in that direction, or `None` at the edge of the map.
    pub fn step(self, direction: Direction) -> Option<Self> {
        let Self { x, y } = self;
        match direction {
            Direction::North => Self::new(x, y + 1),
            Direction::East => Self::new(x + 1, y),
            Direction::South => Self::new(x, y.checked_sub(1)?),
            Direction::West => Self::new(x.checked_sub(1)?, y),
        }
    }

    /// This square, then its neighbours to the north, east, south and west.
    pub fn touched(self) -> impl Iterator<Item = Self> {
        let neighbours = Direction::ALL.into_iter().filter_map(move |way| self.step(way));
        [self].into_iter().chain(neighbours)
    }

    pub fn touches(self, other: Self) -> bool {
        self.distance(other) <= 1
    }

    /// Returns the number of steps between two squares.
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

/// A set of squares, held as one integer for each row with one bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares([u16; SIDE as usize]);

impl Squares {
    pub fn contains(&self, square: Square) -> bool {
        self.0[usize::from(square.y)] & (1 << square.x) != 0
    }

    pub(super) fn add(&mut self, Square { x, y }: Square) {
        self.0[usize::from(y)] |= 1 << x;
    }

    /// Adds a square and its neighbours.
    pub(super) fn add_touched(&mut self, square: Square) {
        for touched in square.touched() {
            self.add(touched);
        }
    }
}
