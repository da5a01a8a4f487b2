//! What the wizard knows.

use super::cave::ROOMS;
use super::{Action, Room};
use crate::game::Actions;

/// The warnings that the wizard notices from neighbouring rooms. They never say which exit they
/// come from, or from how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs {
    pub draft: bool,
    pub wings: bool,
    pub smoke: bool,
}

/// What the player can see of a lair on one turn. Screens and JSON are made from it.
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
    /// Whether the wizard has stood here since bats last carried him, so that `wings` still holds.
    pub is_since_bats: bool,
    /// Whether the dragon was here on every visit, in which case the gold could be here too.
    pub had_dragon: bool,
}

/// What the wizard knows of each corner of the cave.
pub type Chart = [Corner; ROOMS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corner {
    Unknown,
    /// The wizard has stood next to this room.
    Seen(Room),
    /// The wizard has stood in this room, and these signs still hold.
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
    /// The dragon's room, or `None` if he was slain.
    pub dragon: Option<Room>,
    /// The cave is a dodecahedron, and this has the room at each of its twenty corners.
    pub corners: [Room; ROOMS],
}
