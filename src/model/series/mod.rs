//! Series of games that are the same for everybody, such as the daily run.

mod daily;
mod games;

pub use daily::{DailyCard, DailyProgress, DailyRecord};
pub use games::{DealtGame, Outcome, Series, SeriesGame, SeriesId, SeriesPlan};
