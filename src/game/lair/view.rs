//! What the wizard knows.

use super::cave::ROOMS;
use super::{Action, Room};
use crate::game::Actions;

/// What comes from next door. It never says from which exit, or how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs {
    pub draft: bool,
    pub wings: bool,
    pub smoke: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub room: Room,
    pub exits: [Room; 3],
    /// For each exit, whether he has stood in that room.
    pub explored: [bool; 3],
    pub signs: Signs,
    pub dragon_here: bool,
    pub spells: u8,
    pub turns: u16,
    pub chart: Chart,
}

impl View {
    pub(in crate::game) fn actions(&self) -> Actions<Action> {
        let armed = self.spells > 0;
        if self.dragon_here {
            let cast = armed.then_some(Action::Cast);
            return [Some(Action::Run), cast, Some(Action::Hide), None, None, None];
        }
        let [move_a, move_b, move_c] = self.exits.map(|room| Some(Action::Move(room)));
        let [aim_a, aim_b, aim_c] = self.exits.map(|room| armed.then_some(Action::Aim(room)));
        [move_a, move_b, move_c, aim_a, aim_b, aim_c]
    }
}

/// A room as the wizard last found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub room: Room,
    pub exits: [Room; 3],
    pub signs: Signs,
    /// He has stood there since bats last carried him, so their sign still holds.
    pub is_since_bats: bool,
    /// The dragon was there each time, so the gold could be too.
    pub had_dragon: bool,
}

/// What the wizard knows of each corner of the cave.
pub type Chart = [Corner; ROOMS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    Unknown,
    /// He has stood next to it.
    Seen(Room),
    /// He has stood in it, and these of its signs still hold.
    Explored {
        room: Room,
        draft: bool,
        wings: bool,
    },
}

impl Corner {
    pub fn room(self) -> Option<Room> {
        match self {
            Self::Unknown => None,
            Self::Seen(room) | Self::Explored { room, .. } => Some(room),
        }
    }
}

/// Where everything was when the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Secrets {
    pub gold: Room,
    pub pits: [Room; 2],
    pub bats: [Room; 2],
    /// `None` once slain.
    pub dragon: Option<Room>,
    /// The room at each corner of the cave.
    pub corners: [Room; ROOMS],
}
