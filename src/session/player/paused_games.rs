//! The games that a player has left unfinished.

use crate::messages::Paused;
use crate::model::play::{Save, Slot};

/// A player's paused games, at most one in each slot. The login loads them, and the lobby lists and
/// resumes them. The game in play is not here, and a contest keeps its own games.
#[derive(Default)]
pub struct PausedGames {
    saves: Vec<Save>,
    /// These slots hold saves that only a newer version of Yore can play.
    pub newer: Box<[Slot]>,
}

impl PausedGames {
    /// Describes the games for the lobby's menu, in the order of their slots.
    pub fn list(&self) -> Vec<Paused> {
        let describe = |save: &Save| Paused {
            slot: save.slot(),
            turns: save.record.turns(),
            league: save.league,
        };
        let mut paused: Vec<_> = self.saves.iter().map(describe).collect();
        paused.sort_by_key(|game| game.slot);
        paused
    }

    pub fn first_slot(&self) -> Option<Slot> {
        self.saves.iter().map(Save::slot).min()
    }

    pub fn add(&mut self, save: Save) {
        self.saves.push(save);
    }

    pub fn get(&self, slot: Slot) -> Option<&Save> {
        self.saves.iter().find(|save| save.slot() == slot)
    }

    pub fn remove(&mut self, slot: Slot) {
        self.saves.retain(|save| save.slot() != slot);
    }
}
