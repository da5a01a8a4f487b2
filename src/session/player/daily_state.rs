//! How far a player has come in the daily runs.

use jiff::civil::Date;

use crate::model::series::{DailyProgress, SeriesGame};

/// A player's part in the daily runs. The lobby reads it to deal the next game, and `spoilers` to
/// hide the games that the player has yet to play.
pub struct DailyState {
    /// This is `None` until they have finished a daily game.
    pub progress: Option<Box<DailyProgress>>,
    /// What they were last shown of the daily run was for this day.
    pub day_shown: Date,
}

impl DailyState {
    pub fn new(progress: DailyProgress) -> Self {
        let has_played = progress != DailyProgress::default();
        Self { progress: has_played.then(|| Box::new(progress)), day_shown: Date::MIN }
    }

    /// Returns the last game that they have finished in this day's run.
    pub fn last_game(&self, day: Date) -> Option<SeriesGame> {
        self.progress.as_ref()?.last_game(day)
    }
}
