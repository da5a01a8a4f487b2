//! The daily run: the same few games for everybody on one calendar day.

use jiff::civil::Date;

use crate::game::lair::fair_seed;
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
    /// False only for a day that began before lairs were chosen to be fair.
    pub has_fair_lairs: bool,
}

impl DailyRun {
    /// The game of this run that follows those finished, if there is one.
    pub fn game_after(&self, finished: &[DailyGame]) -> Option<(DailyGame, Game)> {
        let last = finished.iter().filter(|game| game.day == self.day).max();
        let number = last.map_or(0, |last| last.number).checked_add(1)?;
        let of = self.plan.lairs.saturating_add(self.plan.quests);
        let place = DailyGame { day: self.day, number, of };
        (number <= of).then(|| (place, self.game(number)))
    }

    fn game(&self, number: u8) -> Game {
        let seed = self.secret.child(number);
        if number > self.plan.lairs {
            return Game::new(Kind::Quest, seed);
        }
        Game::new(Kind::Lair, if self.has_fair_lairs { fair_seed(seed) } else { seed })
    }
}

/// A game's place in a run, counted from 1. Earlier games compare as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DailyGame {
    pub day: Date,
    pub number: u8,
    pub of: u8,
}
