//! The hero quest: find every item and slay every monster on a map that starts blank.

mod fighters;
mod land;
#[cfg(test)]
mod tests;
mod view;
mod walk;

pub use fighters::{FULL_HEALTH, Gift, Hero, LOW_HEALTH, MAX_MONSTER_HEALTH, Monster};
pub use land::{Direction, Square};
pub use view::{Map, Mark, View};

use std::array;

use super::dice::Dice;
use super::{Cause, Illegal, Seed};
use land::Squares;

pub const POTIONS: u8 = 2;
pub const MONSTERS: u8 = 6;
const THINGS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Walk(Direction),
    Drink,
    Attack,
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    PotionFound,
    Drank,
    /// The hero meets a farmer, who hands over the gift that he `holds` if `kills_missing` is 0.
    Farmer {
        holds: Gift,
        first_meeting: bool,
        kills_missing: u8,
    },
    MonsterMet(Monster),
    HeroAttacks {
        damage: u8,
    },
    MonsterAttacks {
        damage: u8,
        health_left: u8,
    },
    MonsterSlain,
    Run {
        escaped: bool,
    },
}

impl Event {
    /// Returns whether a farmer only says again what he has said before.
    pub fn is_repeated_speech(self) -> bool {
        matches!(self, Self::Farmer { first_meeting: false, kills_missing: 1.., .. })
    }
}

type Events = Vec<super::Event>;

impl From<Event> for super::Event {
    fn from(event: Event) -> Self {
        Self::Quest(event)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Nature {
    Potion,
    Farmer(Gift),
    Monster(Monster),
}

/// A potion, a farmer or a monster, with its place on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Thing {
    square: Square,
    nature: Nature,
    /// How the map shows this thing. It is `None` until the hero meets it.
    mark: Option<Mark>,
}

/// The whole state of one quest, including what the player has not found. `Game` owns it, passes
/// each action to `play`, and shows the player only its `View`.
#[derive(Debug, PartialEq)]
pub struct Quest {
    dice: Dice,
    hero: Hero,
    things: [Thing; THINGS],
    /// The monsters that the last move woke, as indexes into `things`. The hero fights the first.
    foes: Vec<usize>,
    searched: Squares,
}

impl Quest {
    pub fn new(seed: Seed) -> Self {
        let mut dice = Dice::new(seed);
        // Nothing starts within the hero's reach, so that the first screen is quiet.
        let mut free: Vec<_> =
            Square::all().filter(|square| !square.touches(Square::START)).collect();
        let things = array::from_fn(|index| {
            let drawn = dice.below(free.len() as u8);
            let square = free.swap_remove(usize::from(drawn));
            let nature = match index {
                0 | 1 => Nature::Potion,
                2 => Nature::Farmer(Gift::Armor),
                3 => Nature::Farmer(Gift::Sword),
                _ => Nature::Monster(Monster::spawn(&mut dice)),
            };
            Thing { square, nature, mark: None }
        });
        let mut searched = Squares::default();
        searched.add_touched(Square::START);
        Self { dice, hero: Hero::AT_START, things, foes: Vec::new(), searched }
    }

    /// Takes one turn, and returns the ending if it brought one.
    pub fn play(&mut self, action: Action, events: &mut Events) -> Result<Option<Cause>, Illegal> {
        match (action, self.foe()) {
            (Action::Walk(direction), None) => self.walk(direction, events)?,
            (Action::Walk(_), Some(_)) => return Err(Illegal::InFight),
            (Action::Drink, foe) => self.drink(foe, events)?,
            (Action::Attack, Some(foe)) => self.attack(foe, events),
            (Action::Run, Some(foe)) => self.run(foe, events),
            (Action::Attack | Action::Run, None) => return Err(Illegal::NoFight),
        }
        Ok(self.ending())
    }

    pub fn view(&self, turns: u16) -> View {
        let mut met = [None; THINGS];
        let mut count = 0;
        for thing in &self.things {
            if let Some(mark) = thing.mark {
                met[count] = Some((thing.square, mark));
                count += 1;
            }
        }
        met[..count].sort_unstable_by_key(|slot| slot.map(|(square, _)| (square.y, square.x)));
        let mut gifts_due = Squares::default();
        let mut gift_just_earned = None;
        for thing in &self.things {
            if let (Nature::Farmer(gift), Some(Mark::Farmer)) = (thing.nature, thing.mark)
                && self.hero.kills >= gift.kills_needed()
            {
                gifts_due.add_touched(thing.square);
                if self.hero.kills == gift.kills_needed() {
                    gift_just_earned = Some(gift);
                }
            }
        }
        View {
            hero: self.hero,
            fight: self.foe(),
            turns,
            searched: self.searched,
            met,
            gifts_due,
            gift_just_earned,
        }
    }

    fn ending(&self) -> Option<Cause> {
        let Hero { health, kills, sword, armor, .. } = self.hero;
        let all_met = || self.things.iter().all(|thing| thing.mark.is_some());
        if health == 0 {
            Some(Cause::Monster)
        } else if kills == MONSTERS && sword && armor && all_met() {
            Some(Cause::Complete)
        } else {
            None
        }
    }

    fn walk(&mut self, direction: Direction, events: &mut Events) -> Result<(), Illegal> {
        self.hero.square = self.hero.square.step(direction).ok_or(Illegal::MapEdge)?;
        self.searched.add_touched(self.hero.square);
        for thing in &mut self.things {
            if thing.mark == Some(Mark::Potion) {
                thing.mark = Some(Mark::TakenPotion);
            }
        }
        for index in self.touching() {
            self.meet(index, events);
        }
        self.announce_foe(events);
        Ok(())
    }

    /// Returns the things on or beside the hero's square in the order in which he meets them:
    /// potions, farmers, then monsters. Within a kind, his own square comes first, then N, E, S, W.
    fn touching(&self) -> Vec<usize> {
        let hero = self.hero.square;
        let is_touching = |&index: &usize| self.things[index].square.touches(hero);
        let mut touching: Vec<_> = (0..THINGS).filter(is_touching).collect();
        touching.sort_by_key(|&index| {
            let Thing { square, nature, .. } = self.things[index];
            let kind = match nature {
                Nature::Potion => 0,
                Nature::Farmer(_) => 1,
                Nature::Monster(_) => 2,
            };
            (kind, hero.touched().position(|touched| touched == square))
        });
        touching
    }

    fn meet(&mut self, index: usize, events: &mut Events) {
        let thing = &mut self.things[index];
        match (thing.nature, thing.mark) {
            (_, Some(Mark::TakenPotion | Mark::ThankfulFarmer | Mark::SlainMonster)) => {}
            (Nature::Potion, _) => {
                thing.mark = Some(Mark::Potion);
                self.hero.potions += 1;
                events.push(Event::PotionFound.into());
            }
            (Nature::Farmer(holds), mark) => {
                let kills_missing = holds.kills_needed().saturating_sub(self.hero.kills);
                thing.mark = Some(Mark::Farmer);
                if kills_missing == 0 {
                    thing.mark = Some(Mark::ThankfulFarmer);
                    self.hero.equip(holds);
                }
                let first_meeting = mark.is_none();
                events.push(Event::Farmer { holds, first_meeting, kills_missing }.into());
            }
            (Nature::Monster(_), _) => {
                thing.mark = Some(Mark::Monster);
                self.foes.push(index);
            }
        }
    }

    fn drink(&mut self, foe: Option<Monster>, events: &mut Events) -> Result<(), Illegal> {
        if self.hero.potions == 0 {
            return Err(Illegal::NoPotions);
        }
        if self.hero.health == FULL_HEALTH {
            return Err(Illegal::FullHealth);
        }
        self.hero.potions -= 1;
        self.hero.health = FULL_HEALTH;
        events.push(Event::Drank.into());
        if let Some(foe) = foe {
            self.take_blow(foe, events);
        }
        Ok(())
    }

    fn attack(&mut self, mut foe: Monster, events: &mut Events) {
        let damage = self.dice.roll(self.hero.damage());
        events.push(Event::HeroAttacks { damage }.into());
        foe.health = foe.health.saturating_sub(damage);
        let thing = &mut self.things[self.foes[0]];
        thing.nature = Nature::Monster(foe);
        if foe.health > 0 {
            self.take_blow(foe, events);
            return;
        }
        thing.mark = Some(Mark::SlainMonster);
        self.hero.kills += 1;
        events.push(Event::MonsterSlain.into());
        self.end_fight(events);
    }

    fn run(&mut self, foe: Monster, events: &mut Events) {
        let escaped = self.dice.chance(foe.escapes_in_four(), 4);
        events.push(Event::Run { escaped }.into());
        if escaped {
            self.end_fight(events);
        } else {
            self.take_blow(foe, events);
        }
    }

    fn take_blow(&mut self, foe: Monster, events: &mut Events) {
        let blow = foe.blow(&mut self.dice);
        let damage = self.hero.suffer(blow);
        events.push(Event::MonsterAttacks { damage, health_left: self.hero.health }.into());
    }

    fn end_fight(&mut self, events: &mut Events) {
        self.foes.remove(0);
        self.announce_foe(events);
    }

    fn announce_foe(&self, events: &mut Events) {
        if let Some(foe) = self.foe() {
            events.push(Event::MonsterMet(foe).into());
        }
    }

    fn foe(&self) -> Option<Monster> {
        let index = *self.foes.first()?;
        match self.things[index].nature {
            Nature::Monster(monster) => Some(monster),
            Nature::Potion | Nature::Farmer(_) => None,
        }
    }
}
