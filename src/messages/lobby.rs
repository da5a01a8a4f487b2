//! What the lobby shows a player.

use crate::game::Kind;
use crate::model::play::Slot;
use crate::model::scores::{League, Stats};

/// What the lobby shows one player: their paused games, their progress in today's run and their
/// ranks. The session builds it and the view draws it.
#[derive(Clone, Debug)]
pub struct Menu {
    pub paused: Vec<Paused>,
    pub daily: DailyGames,
    pub standing: Stats,
}

/// How far a player has come in today's run.
#[derive(Clone, Copy, Debug)]
pub struct DailyGames {
    pub finished: u16,
    pub of: u16,
}

/// An unfinished game.
#[derive(Clone, Copy, Debug)]
pub struct Paused {
    pub slot: Slot,
    pub turns: u16,
    pub league: League,
}

/// The action that the lobby suggests first. Line mode shows it as the last line, and the page as
/// the main button.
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
