//! The hero, the monsters and the blows between them.

use std::ops::RangeInclusive;

use super::Square;
use crate::game::dice::Dice;

pub const FULL_HEALTH: u8 = 100;
/// At or below this, one blow from the strongest monster can kill a hero without armor.
pub const LOW_HEALTH: u8 = 30;
pub const MAX_MONSTER_HEALTH: u8 = 55;

/// What a farmer has buried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gift {
    Armor,
    Sword,
}

impl Gift {
    pub fn kills_needed(self) -> u8 {
        match self {
            Self::Armor => 2,
            Self::Sword => 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hero {
    pub square: Square,
    pub health: u8,
    pub potions: u8,
    pub kills: u8,
    pub sword: bool,
    pub armor: bool,
}

impl Hero {
    pub(super) const AT_START: Self = Self {
        square: Square::START,
        health: FULL_HEALTH,
        potions: 0,
        kills: 0,
        sword: false,
        armor: false,
    };

    pub fn damage(&self) -> RangeInclusive<u8> {
        if self.sword { 20..=50 } else { 10..=30 }
    }

    pub(super) fn equip(&mut self, gift: Gift) {
        match gift {
            Gift::Armor => self.armor = true,
            Gift::Sword => self.sword = true,
        }
    }

    /// Returns how much of a blow gets through the hero's armor, if he has any.
    pub(super) fn damage_from(&self, blow: u8) -> u8 {
        if self.armor { blow - blow / 3 } else { blow }
    }

    /// Takes a blow, and returns its damage.
    pub(super) fn suffer(&mut self, blow: u8) -> u8 {
        let damage = self.damage_from(blow);
        self.health = self.health.saturating_sub(damage);
        damage
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monster {
    pub health: u8,
    pub attack: u8,
    pub speed: u8,
}

impl Monster {
    pub(super) fn spawn(dice: &mut Dice) -> Self {
        Self {
            health: dice.roll(35..=MAX_MONSTER_HEALTH),
            attack: dice.roll(12..=30),
            speed: dice.roll(0..=3),
        }
    }

    pub(super) fn blow(&self, dice: &mut Dice) -> u8 {
        dice.roll(self.attack.div_ceil(2)..=self.attack)
    }

    /// Returns the hero's chance of escaping this monster, in quarters.
    pub fn escapes_in_four(&self) -> u8 {
        3 - self.speed
    }
}
