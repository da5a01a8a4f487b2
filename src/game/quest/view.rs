//! What the hero knows.

use super::land::SIDE;
use super::{Action, Direction, FULL_HEALTH, Hero, Monster, Square};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub hero: Hero,
    pub fight: Option<Monster>,
    pub turns: u16,
    /// Sorted by square, so that their order tells nothing of the others.
    pub(super) met: [Option<(Square, Mark)>; super::THINGS],
}

impl View {
    pub fn marks(&self) -> impl Iterator<Item = (Square, Mark)> + use<> {
        self.met.into_iter().flatten()
    }

    pub fn map(&self) -> Map {
        let mut map = [[b'-'; SIDE as usize]; SIDE as usize];
        let marks = self.marks().map(|(square, mark)| (square, mark.symbol()));
        for (Square { x, y }, symbol) in marks.chain([(self.hero.square, b'H')]) {
            map[usize::from(SIDE - 1 - y)][usize::from(x)] = symbol;
        }
        map
    }

    pub fn next_blow_could_kill(&self) -> bool {
        self.fight.is_some_and(|foe| self.hero.damage_from(foe.attack) >= self.hero.health)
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
        let [north, east, south, west] =
            Direction::ALL.map(|way| hero.square.step(way).map(|_| Action::Walk(way)));
        [north, west, south, east, drink, None]
    }
}
