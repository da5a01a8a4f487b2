//! The dragon lair: a wizard looks for stolen gold among pits, bats and a roaming dragon.

mod advice;
mod cave;
mod deduce;
mod fair;
#[cfg(test)]
mod tests;
mod view;

pub use advice::{FatalStep, Hint, Reason, Step, Verdict};
pub use cave::{Room, adjacent_corners};
pub use deduce::{Odds, Prospect};
pub use fair::{fair_seed, is_fair, quiet_seed};
pub use view::{Chart, Corner, Note, Secrets, Signs, View};
#[cfg(test)]
pub use {cave::Cave, deduce::Deduction};

use super::dice::Dice;
use super::{Cause, Illegal, Seed};
use cave::ROOMS;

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
    notes: [Option<Note>; ROOMS],
    /// What the chart shows of each room.
    known: [Corner; ROOMS],
    /// If the last turn was a move into a pit or bats, this holds the room left, the room entered
    /// and the notes from before the move.
    mishap: Option<Box<(Room, Room, Vec<Note>)>>,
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
            notes: [None; ROOMS],
            known: [Corner::Unknown; ROOMS],
            mishap: None,
        };
        lair.take_note();
        lair
    }

    /// Takes one turn, and returns the ending if it brought one.
    pub fn play(&mut self, action: Action, events: &mut Events) -> Result<Option<Cause>, Illegal> {
        self.check(action)?;
        self.mishap = match action {
            Action::Move(to) if self.pits.contains(&to) || self.bats.contains(&to) => {
                Some(Box::new((self.wizard, to, self.notes())))
            }
            _ => None,
        };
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
        let exits = self.cave.exits(self.wizard);
        View {
            room: self.wizard,
            exits,
            signs: self.signs(),
            dragon_here: self.dragon_here(),
            explored: exits.map(|room| self.notes[room.index()].is_some()),
            spells: self.spells,
            turns,
            chart: self.cave.corners.map(|room| self.known[room.index()]),
        }
    }

    /// The room just left, if it is next door.
    pub fn way_back(&self) -> Option<Room> {
        self.came_from.filter(|&room| self.is_next_door(room))
    }

    pub fn notes(&self) -> Vec<Note> {
        self.notes.into_iter().flatten().collect()
    }

    pub fn hint(&self) -> Option<Hint> {
        advice::hint(&self.notes(), &self.view(0))
    }

    /// Judges a move for a review. Returns `None` unless the move is into an unexplored room.
    pub fn judge(&self, to: Room, turn: u16) -> Option<Step> {
        self.notes[to.index()]
            .is_none()
            .then(|| advice::judge(&self.notes(), self.wizard, to, turn))?
    }

    /// The last move, if it led into a pit, straight or by way of bats.
    pub fn fatal_step(&self, turn: u16) -> Option<FatalStep> {
        let (from, to, notes) =
            *self.mishap.clone().filter(|_| self.pits.contains(&self.wizard))?;
        Some(FatalStep { notes, from, to, turn })
    }

    pub fn secrets(&self) -> Secrets {
        let ascending = |[a, b]: [Room; 2]| [a.min(b), a.max(b)];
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
        self.notes.iter_mut().flatten().for_each(|note| note.is_since_bats = false);
        for corner in &mut self.known {
            if let Corner::Explored { wings, .. } = corner {
                *wings = false;
            }
        }
        self.wizard = self.any_room_but(&[self.wizard]);
        let ([bats_a, bats_b], [pit_a, pit_b]) = (self.bats, self.pits);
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
        let (room, earlier) = (self.wizard, self.notes[self.wizard.index()]);
        let (exits, signs) = (self.cave.exits(room), self.signs());
        let had_dragon = self.dragon_here() && earlier.is_none_or(|note| note.had_dragon);
        self.notes[room.index()] =
            Some(Note { room, exits, signs, is_since_bats: true, had_dragon });
        self.known[room.index()] =
            Corner::Explored { room, draft: signs.draft, wings: signs.wings };
        for exit in exits.into_iter().filter(|exit| self.notes[exit.index()].is_none()) {
            self.known[exit.index()] = Corner::Seen(exit);
        }
    }

    fn signs(&self) -> Signs {
        let next_door = |rooms: &[Room]| rooms.iter().any(|&room| self.is_next_door(room));
        Signs {
            draft: next_door(&self.pits),
            wings: next_door(&self.bats),
            smoke: next_door(self.dragon.as_slice()),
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
