//! What the lobby shows a player, and which one thing it offers first.

use super::{Slot, Stats};
use crate::game::Kind;

#[derive(Clone, Debug)]
pub struct Menu {
    pub paused: Vec<Paused>,
    /// How many games of today's run they have finished, and how many it has.
    pub daily: [u16; 2],
    pub standing: Stats,
}

/// An unfinished game.
#[derive(Clone, Copy, Debug)]
pub struct Paused {
    pub slot: Slot,
    pub turns: u16,
}

/// In line mode it is the last line, and on the page the main button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NextStep {
    Practice,
    Ranked(Kind),
    Daily,
    Contest,
    Review,
    Again,
}

impl NextStep {
    /// The step that resumes a paused game.
    pub fn resuming(slot: Slot) -> Self {
        match slot {
            Slot::Lair => Self::Ranked(Kind::Lair),
            Slot::Quest => Self::Ranked(Kind::Quest),
            Slot::Daily => Self::Daily,
            Slot::Contest => Self::Contest,
        }
    }
}
