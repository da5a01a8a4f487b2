//! What the hero knows.

use std::array;

use super::land::{SIDE, Squares};
use super::{Action, Direction, FULL_HEALTH, Gift, Hero, LOW_HEALTH, Monster, Square};
use crate::game::Actions;

/// Something that the hero has met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Potion,
    TakenPotion,
    Farmer,
    ThankfulFarmer,
    Monster,
    SlainMonster,
}

impl Mark {
    pub fn symbol(self) -> u8 {
        match self {
            Self::Potion => b'P',
            Self::TakenPotion => b'p',
            Self::Farmer => b'F',
            Self::ThankfulFarmer => b'f',
            Self::Monster => b'M',
            Self::SlainMonster => b'm',
        }
    }
}

/// Ten rows of ten ASCII symbols, north first.
pub type Map = [[u8; SIDE as usize]; SIDE as usize];

/// What the player can see of a quest on one turn. Screens and JSON are made from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub hero: Hero,
    pub fight: Option<Monster>,
    pub turns: u16,
    /// Every square that the hero has stood on or directly beside.
    pub searched: Squares,
    /// The things that the hero has met. They are sorted by square, so that their order reveals
    /// nothing about those still hidden.
    pub(super) met: [Option<(Square, Mark)>; super::THINGS],
    /// The squares that touch a farmer whom the hero has met, and whose gift he has since earned.
    pub(super) gifts_due: Squares,
    /// The gift of such a farmer, if the hero's latest kill was the one that earned it.
    pub gift_just_earned: Option<Gift>,
}

impl View {
    pub fn marks(&self) -> impl Iterator<Item = (Square, Mark)> + use<> {
        self.met.into_iter().flatten()
    }

    pub fn map(&self) -> Map {
        self.marked([[b'-'; SIDE as usize]; SIDE as usize])
    }

    /// Returns a map with `.` for each searched square and `#` for the rest.
    pub fn searched_map(&self) -> Map {
        let symbol = |square| if self.searched.contains(square) { b'.' } else { b'#' };
        array::from_fn(|row| {
            let y = SIDE - 1 - row as u8;
            array::from_fn(|column| symbol(Square { x: column as u8, y }))
        })
    }

    /// Puts the hero, and all that he has met, on a map.
    pub fn marked(&self, mut map: Map) -> Map {
        let marks = self.marks().map(|(square, mark)| (square, mark.symbol()));
        for (square, symbol) in marks.chain([(self.hero.square, b'H')]) {
            let [column, row] = square.column_and_row().map(usize::from);
            map[row][column] = symbol;
        }
        map
    }

    pub fn unsearched(&self) -> impl Iterator<Item = Square> {
        Square::all().filter(|&square| !self.searched.contains(square))
    }

    pub fn next_blow_could_kill(&self) -> bool {
        self.fight.is_some_and(|foe| self.hero.damage_from(foe.attack) >= self.hero.health)
    }

    /// Returns whether the hero has a potion, and the next blow of this monster or of a strong one
    /// could kill him.
    pub fn should_drink(&self) -> bool {
        let is_in_danger = match self.fight {
            Some(_) => self.next_blow_could_kill(),
            None => self.hero.health <= LOW_HEALTH,
        };
        is_in_danger && self.hero.potions > 0
    }

    pub fn potions_found(&self) -> u8 {
        let is_potion = |&(_, mark): &_| matches!(mark, Mark::Potion | Mark::TakenPotion);
        self.marks().filter(is_potion).count() as u8
    }

    pub(in crate::game) fn actions(&self) -> Actions<Action> {
        let hero = &self.hero;
        let drink = (hero.potions > 0 && hero.health < FULL_HEALTH).then_some(Action::Drink);
        if self.fight.is_some() {
            return [Some(Action::Run), Some(Action::Attack), drink, None, None, None];
        }
        let walk = |way| hero.square.step(way).is_some().then_some(Action::Walk(way));
        [
            walk(Direction::North),
            walk(Direction::West),
            walk(Direction::South),
            walk(Direction::East),
            drink,
            None,
        ]
    }
}
