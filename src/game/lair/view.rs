//! What the wizard knows.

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

/// The room at each corner of the cave, if the wizard has stood in it or next to it.
pub type Plan = [Option<Room>; super::cave::ROOMS];

/// Where everything was when the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Secrets {
    pub gold: Room,
    pub pits: [Room; 2],
    pub bats: [Room; 2],
    /// `None` once slain.
    pub dragon: Option<Room>,
}
