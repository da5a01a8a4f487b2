//! What the player is shown of a lair.

use super::cave::ROOMS;
use super::{Action, Chart, Room};
use crate::game::Actions;

/// The warnings that the wizard notices from neighbouring rooms. They never say which exit they
/// come from, or from how many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs {
    pub draft: bool,
    pub wings: bool,
    pub smoke: bool,
}

impl Signs {
    pub fn any(self) -> bool {
        self.draft || self.wings || self.smoke
    }
}

/// What the player can see of a lair on one turn. Screens and JSON are made from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub room: Room,
    pub exits: [Room; 3],
    pub signs: Signs,
    pub dragon_here: bool,
    pub spells: u8,
    pub turns: u16,
    pub chart: Chart,
}

impl View {
    /// Returns the next room on the way to `goal`. There is none once the wizard is there, or is
    /// next to it if it is unexplored, or if he knows no way.
    pub fn step_towards(&self, goal: Room) -> Option<Room> {
        let next = self.chart.route(self.room, goal)?.first_step;
        self.chart.is_explored(next).then_some(next)
    }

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
