//! Each player's record of daily runs, and how far they have come in the latest.

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::{damaged, series, text};
use crate::model::names::Name;
use crate::model::series::{DailyCard, DailyRecord, SeriesGame, SeriesId};

/// Returns the last game that the player finished in each daily run from that day on.
pub fn last_games(db: &Connection, player: &Name, from: Date) -> Result<Vec<SeriesGame>> {
    // A day's key is its date, and every date sorts before a contest's key.
    let sql = "SELECT series, max(series_number) AS series_number, series_length FROM series_games
               WHERE player = ? AND series >= ? AND series < 'contest' GROUP BY series";
    let game = |row: &Row| super::mode(row)?.series_game().ok_or_else(damaged);
    db.prepare_cached(sql)?.query_map([player.key(), &from.to_string()], game)?.collect()
}

/// Returns the player's record, without a card.
pub fn record(db: &Connection, player: &Name) -> Result<DailyRecord> {
    let sql = "SELECT daily_days, daily_streak, daily_best_streak, daily_last FROM players
               WHERE key = ? AND daily_last IS NOT NULL";
    let read = |row: &Row| {
        Ok(DailyRecord {
            last_day: text(row, "daily_last")?.parse().ok(),
            days: row.get(0)?,
            streak: row.get(1)?,
            best_streak: row.get(2)?,
            card: None,
        })
    };
    let found = db.prepare_cached(sql)?.query_row([player.key()], read).optional()?;
    Ok(found.unwrap_or_default())
}

/// Returns the player's record, with the card of this day if they have finished its run.
pub fn record_with_card(db: &Connection, player: &Name, day: Date) -> Result<DailyRecord> {
    let record = record(db, player)?;
    let series = SeriesId::Daily(day);
    if record.last_day < Some(day) {
        return Ok(record);
    }
    let last = last_games(db, player, day)?.into_iter().find(|game| game.series == series);
    let outcomes: Vec<_> = series::outcomes(db, player, series)?.into_values().collect();
    // A card with a game missing would mislead.
    let is_whole = last.is_some_and(|game| usize::from(game.of) == outcomes.len());
    Ok(DailyRecord { card: is_whole.then_some(DailyCard { day, outcomes }), ..record })
}

/// Counts the player's days afresh. They may have come in any order, as the host can set the date.
pub fn update_record(db: &Connection, player: &Name) -> Result<()> {
    let sql = "SELECT DISTINCT series FROM series_games
               WHERE player = ? AND series < 'contest' ORDER BY series";
    let mut days = db.prepare_cached(sql)?;
    let mut record = DailyRecord::default();
    for day in days.query_map([player.key()], |row| Ok(text(row, "series")?.parse::<Date>()))? {
        if let Ok(day) = day? {
            record.add_day(day);
        }
    }
    let DailyRecord { days, streak, best_streak, last_day, .. } = record;
    let sql = "UPDATE players SET (daily_days, daily_streak, daily_best_streak, daily_last)
                 = (?, ?, ?, ?)
               WHERE key = ?";
    let last_day = last_day.map(|day| day.to_string());
    db.prepare_cached(sql)?.execute(params![days, streak, best_streak, last_day, player.key()])?;
    Ok(())
}
