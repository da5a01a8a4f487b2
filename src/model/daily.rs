//! The daily run: the same few games for everybody on one calendar day.

use jiff::civil::Date;

use crate::game::{Game, Kind, Seed};

/// How many games of each kind a run has. The lairs come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DailyPlan {
    pub lairs: u8,
    pub quests: u8,
}

#[derive(Clone, Copy, Debug)]
pub struct DailyRun {
    pub day: Date,
    pub plan: DailyPlan,
    pub secret: Seed,
}

impl DailyRun {
    /// The game of this run that follows those finished, if there is one.
    pub fn game_after(&self, finished: &[DailyGame]) -> Option<(DailyGame, Game)> {
        let last = finished.iter().filter(|game| game.day == self.day).max();
        let number = last.map_or(0, |last| last.number).checked_add(1)?;
        let of = self.plan.lairs.saturating_add(self.plan.quests);
        let kind = if number <= self.plan.lairs { Kind::Lair } else { Kind::Quest };
        let place = DailyGame { day: self.day, number, of };
        (number <= of).then(|| (place, Game::new(kind, self.secret.child(number))))
    }
}

/// A game's place in a run, counted from 1. Earlier games compare as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DailyGame {
    pub day: Date,
    pub number: u8,
    pub of: u8,
}
