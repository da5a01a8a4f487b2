//! What a session remembers of its player from screen to screen.

use jiff::civil::Date;

use crate::model::{DailyGame, Mode, Name, Paused, Refusal, Save, Slot};

pub(super) struct Player {
    pub name: Name,
    pub last_daily: Option<DailyGame>,
    saves: Vec<Save>,
}

impl Player {
    pub fn new(name: Name, saves: Vec<Save>, last_daily: Option<DailyGame>) -> Self {
        Self { name, last_daily, saves }
    }

    pub fn paused(&self) -> Vec<Paused> {
        let list = |save: &Save| Paused { slot: save.slot(), turns: save.record.turns() };
        let mut paused: Vec<_> = self.saves.iter().map(list).collect();
        paused.sort_by_key(|game| game.slot);
        paused
    }

    pub fn pause(&mut self, save: Save) {
        self.saves.push(save);
    }

    pub fn take_paused(&mut self, slot: Slot) -> Option<Save> {
        let index = self.saves.iter().position(|save| save.slot() == slot)?;
        Some(self.saves.swap_remove(index))
    }

    /// Refuses the sight of a daily game that this player could still play or finish.
    pub fn may_see(&self, mode: Mode, today: Date) -> Result<(), Refusal> {
        let Some(game) = mode.daily() else { return Ok(()) };
        let could_finish = self.saves.iter().any(|save| save.mode == mode);
        let could_play = game.day >= today && self.last_daily < Some(game);
        if could_finish || could_play { Err(Refusal::DailySpoiler) } else { Ok(()) }
    }
}
