//! The dragon lair: a wizard looks for stolen gold among pits, bats and a roaming dragon.

mod cave;
mod chart;
mod deduce;
mod fair;
mod hint;
mod review;
#[cfg(test)]
mod tests;
mod view;

#[cfg(test)]
pub use cave::Cave;
pub use cave::{Room, adjacent_corners};
pub use chart::{Chart, Note, Route};
pub use deduce::{Dangers, Deduction, Gamble, Odds, Prospect};
pub use fair::{fair_seed, is_fair, quiet_seed};
pub use hint::{Advice, Hint, PitClue};
pub use review::{Choice, FatalTurn, Judged, Review, Step, Verdict};
pub use view::{Secrets, Signs, View};

use super::dice::Dice;
use super::{Cause, Illegal, Seed};
use cave::Rooms;

pub const SPELLS: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Room),
    /// Cast a spell down a tunnel.
    Aim(Room),
    Run,
    /// Cast a spell face to face.
    Cast,
    Hide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Bats { to: Room },
    DragonMet,
    Ran { to: Room },
    Hid { found: bool },
    Spell(Spell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spell {
    Hit,
    Missed,
    Wasted,
}

type Events = Vec<super::Event>;

impl From<Event> for super::Event {
    fn from(event: Event) -> Self {
        Self::Lair(event)
    }
}

/// The whole state of one lair, including what the player cannot see. `Game` owns it, passes each
/// action to `play`, and shows the player only its `View`.
#[derive(Debug, PartialEq)]
pub struct Lair {
    dice: Dice,
    cave: cave::Cave,
    wizard: Room,
    /// The room that the wizard last walked or ran from.
    came_from: Option<Room>,
    gold: Room,
    pits: [Room; 2],
    bats: [Room; 2],
    /// The dragon's room, or `None` once he is slain.
    dragon: Option<Room>,
    spells: u8,
    chart: Chart,
}

impl Lair {
    pub fn new(seed: Seed) -> Self {
        let mut dice = Dice::new(seed);
        let cave = cave::Cave::dig(&mut dice);
        let mut rooms = Room::all();
        dice.shuffle(&mut rooms);
        let [wizard, gold, pit_a, pit_b, bats_a, bats_b, ..] = rooms;
        let dragon = Some(dice.pick(&rooms[1..]));
        let mut lair = Self {
            dice,
            cave,
            wizard,
            came_from: None,
            gold,
            pits: [pit_a, pit_b],
            bats: [bats_a, bats_b],
            dragon,
            spells: SPELLS,
            chart: Chart::default(),
        };
        lair.take_note();
        lair
    }

    /// Takes one turn, and returns the ending if it brought one.
    pub fn play(&mut self, action: Action, events: &mut Events) -> Result<Option<Cause>, Illegal> {
        self.check(action)?;
        let ending = match action {
            Action::Move(room) => self.enter(room, events),
            Action::Aim(room) => self.cast_into(room, events),
            Action::Cast => self.cast_into(self.wizard, events),
            Action::Run => self.run(events),
            Action::Hide => self.hide(events),
        };
        self.take_note();
        Ok(ending)
    }

    pub fn view(&self, turns: u16) -> View {
        View {
            room: self.wizard,
            exits: self.cave.exits(self.wizard),
            signs: self.signs(),
            dragon_here: self.dragon_here(),
            spells: self.spells,
            turns,
            chart: self.chart,
        }
    }

    /// The room just left, if it is next door.
    pub fn way_back(&self) -> Option<Room> {
        self.came_from.filter(|&room| self.is_next_door(room))
    }

    pub fn secrets(&self) -> Secrets {
        let ascending = |[one, other]: [Room; 2]| [one.min(other), one.max(other)];
        Secrets {
            gold: self.gold,
            pits: ascending(self.pits),
            bats: ascending(self.bats),
            dragon: self.dragon,
            corners: self.cave.corners,
        }
    }

    fn check(&self, action: Action) -> Result<(), Illegal> {
        use Action::{Aim, Cast, Hide, Move, Run};
        match action {
            Move(_) | Aim(_) if self.dragon_here() => Err(Illegal::DragonHere),
            Run | Cast | Hide if !self.dragon_here() => Err(Illegal::NoDragon),
            Move(room) | Aim(room) if !self.is_next_door(room) => Err(Illegal::NoSuchExit),
            Aim(_) | Cast if self.spells == 0 => Err(Illegal::NoSpells),
            _ => Ok(()),
        }
    }

    fn enter(&mut self, room: Room, events: &mut Events) -> Option<Cause> {
        self.came_from = Some(self.wizard);
        self.wizard = room;
        while let Some(colony) = self.bats.iter().position(|&roost| roost == self.wizard) {
            self.carry_off(colony);
            events.push(Event::Bats { to: self.wizard }.into());
        }
        if self.pits.contains(&self.wizard) {
            return Some(Cause::Pit);
        }
        if self.dragon_here() {
            events.push(Event::DragonMet.into());
            return None;
        }
        let ending = self.take_gold();
        if ending.is_none() {
            self.move_dragon(events);
        }
        ending
    }

    /// Carries the wizard to a random room and moves the colony. Bats never roost on a pit or the
    /// gold, so that what is said of those rooms stays true.
    fn carry_off(&mut self, colony: usize) {
        self.chart.note_bats(self.wizard);
        self.wizard = self.any_room_but(&[self.wizard]);
        let [bats_a, bats_b] = self.bats;
        let [pit_a, pit_b] = self.pits;
        self.bats[colony] =
            self.any_room_but(&[bats_a, bats_b, pit_a, pit_b, self.gold, self.wizard]);
    }

    fn move_dragon(&mut self, events: &mut Events) {
        let Some(dragon) = self.dragon else { return };
        if self.dice.chance(1, 4) {
            return;
        }
        self.dragon = Some(self.any_exit(dragon));
        if self.dragon_here() {
            events.push(Event::DragonMet.into());
        }
    }

    fn run(&mut self, events: &mut Events) -> Option<Cause> {
        let to = self.any_exit(self.wizard);
        events.push(Event::Ran { to }.into());
        self.enter(to, events)
    }

    fn cast_into(&mut self, room: Room, events: &mut Events) -> Option<Cause> {
        self.spells -= 1;
        if self.dragon != Some(room) {
            events.push(Event::Spell(Spell::Wasted).into());
            self.move_dragon(events);
            None
        } else if self.dice.chance(1, 2) {
            events.push(Event::Spell(Spell::Hit).into());
            self.dragon = None;
            self.take_gold()
        } else {
            events.push(Event::Spell(Spell::Missed).into());
            Some(Cause::Dragon)
        }
    }

    fn hide(&mut self, events: &mut Events) -> Option<Cause> {
        let found = self.dice.chance(1, 2);
        events.push(Event::Hid { found }.into());
        if found {
            return Some(Cause::Dragon);
        }
        self.dragon = Some(self.any_exit(self.wizard));
        self.take_gold()
    }

    fn take_gold(&self) -> Option<Cause> {
        (self.wizard == self.gold).then_some(Cause::Gold)
    }

    fn take_note(&mut self) {
        self.chart.note_visit(&self.cave, self.wizard, self.signs(), self.dragon_here());
    }

    fn signs(&self) -> Signs {
        let exits = Rooms::of(self.cave.exits(self.wizard));
        Signs {
            draft: exits.overlaps(Rooms::of(self.pits)),
            wings: exits.overlaps(Rooms::of(self.bats)),
            smoke: exits.overlaps(Rooms::of(self.dragon)),
        }
    }

    fn dragon_here(&self) -> bool {
        self.dragon == Some(self.wizard)
    }

    fn is_next_door(&self, room: Room) -> bool {
        self.cave.exits(self.wizard).contains(&room)
    }

    fn any_exit(&mut self, room: Room) -> Room {
        self.dice.pick(&self.cave.exits(room))
    }

    fn any_room_but(&mut self, barred: &[Room]) -> Room {
        loop {
            let room = self.dice.pick(&Room::all());
            if !barred.contains(&room) {
                return room;
            }
        }
    }
}
