//! What a player has done in the daily runs.

use jiff::civil::Date;

use super::{Outcome, SeriesGame, SeriesId};

/// A player's record of daily runs. The store keeps it, and `stats` and the lobby show it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DailyRecord {
    /// Counts the days on whose run they have finished a game.
    pub days: u32,
    /// Counts such days in a row, up to `last_day`.
    pub streak: u32,
    pub best_streak: u32,
    pub last_day: Option<Date>,
    pub card: Option<DailyCard>,
}

/// How each game of one day's run went, once all are finished. It makes the line to share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DailyCard {
    pub day: Date,
    pub outcomes: Vec<Outcome>,
}

impl DailyRecord {
    /// Adds a day that is later than all those before it.
    pub fn add_day(&mut self, day: Date) {
        let follows = self.last_day == day.yesterday().ok();
        self.last_day = Some(day);
        self.days += 1;
        self.streak = if follows { self.streak + 1 } else { 1 };
        self.best_streak = self.best_streak.max(self.streak);
    }

    /// Returns the record as it stands today. A streak lasts until a whole day has been missed, and
    /// yesterday is not missed while the player has an `unfinished` game of its run.
    pub fn on(&self, today: Date, unfinished: Option<SeriesId>) -> Self {
        let yesterday = today.yesterday().unwrap_or(today);
        let open_day =
            if unfinished == Some(SeriesId::Daily(yesterday)) { yesterday } else { today };
        let is_unbroken = self.last_day >= open_day.yesterday().ok();
        let card = self.card.clone().filter(|card| card.day == today);
        Self { streak: if is_unbroken { self.streak } else { 0 }, card, ..*self }
    }
}

/// A player's record, and how far they have come in the runs that can still be played. A session
/// reads it at the login, and keeps it up to date.
#[derive(Debug, Default, PartialEq)]
pub struct DailyProgress {
    pub record: DailyRecord,
    /// Holds at least the last game that the player finished in each run since yesterday.
    pub games: Vec<SeriesGame>,
}

impl DailyProgress {
    /// Returns the last game that the player has finished in this day's run.
    pub fn last_game(&self, day: Date) -> Option<SeriesGame> {
        let games = self.games.iter().filter(|game| game.series == SeriesId::Daily(day));
        games.copied().max_by_key(|game| game.number)
    }

    pub fn note_finished(&mut self, game: SeriesGame) {
        self.games.retain(|earlier| earlier.series != game.series);
        self.games.push(game);
    }
}
