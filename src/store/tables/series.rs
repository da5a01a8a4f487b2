//! Each day's secret, and the games that each player has finished in each series.

use std::collections::BTreeMap;

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::{series_key, variant};
use crate::game::{Cause, Seed};
use crate::model::names::Name;
use crate::model::play::Finished;
use crate::model::series::{Outcome, Series, SeriesGame, SeriesId, SeriesPlan};

/// Reads a series from a row of `daily_runs` or `contests`.
pub fn from_row(id: SeriesId, row: &Row) -> Result<Series> {
    let plan = SeriesPlan {
        lairs: row.get("lairs")?,
        quests: row.get("quests")?,
        has_fair_lairs: row.get("has_fair_lairs")?,
    };
    Ok(Series::new(id, plan, Seed(row.get("secret")?)))
}

pub fn find_daily_run(db: &Connection, day: Date) -> Result<Option<Series>> {
    db.prepare_cached("SELECT * FROM daily_runs WHERE day = ?")?
        .query_row([day.to_string()], |row| from_row(SeriesId::Daily(day), row))
        .optional()
}

pub fn insert_daily_run(db: &Connection, run: &Series) -> Result<()> {
    let Series { id, plan, secret, .. } = run;
    let values = params![series_key(*id), secret.0, plan.lairs, plan.quests, plan.has_fair_lairs];
    db.execute("INSERT INTO daily_runs VALUES (?, ?, ?, ?, ?)", values)?;
    Ok(())
}

pub fn result_id(db: &Connection, player: &Name, game: SeriesGame) -> Result<Option<i64>> {
    let sql =
        "SELECT result FROM series_games WHERE player = ? AND series = ? AND series_number = ?";
    let key = params![player.key(), series_key(game.series), game.number];
    Ok(db.prepare_cached(sql)?.query_row(key, |row| row.get(0)).optional()?.flatten())
}

/// Notes a finished game if it belongs to a series.
pub fn put_finished(db: &Connection, result: i64, finished: &Finished) -> Result<()> {
    let Finished { player, game, cause, .. } = finished;
    let series = super::series_columns(game.mode);
    if series.key.is_none() {
        return Ok(());
    }
    let sql = "INSERT OR IGNORE INTO series_games VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    db.prepare_cached(sql)?.execute(params![
        player.key(),
        series.key,
        series.number,
        series.length,
        result,
        game.league.word(),
        cause.word(),
        game.record.turns(),
    ])?;
    Ok(())
}

/// Returns the outcomes of one player's games in a series, keyed by game number.
pub fn outcomes(
    db: &Connection,
    player: &Name,
    series: SeriesId,
) -> Result<BTreeMap<u16, Outcome>> {
    let sql = "SELECT series_number, cause, turns FROM series_games
               WHERE player = ? AND series = ? AND result IS NOT NULL";
    let read = |row: &Row| {
        let cause = variant(row, "cause", Cause::word)?;
        let turns = row.get("turns")?;
        Ok((row.get("series_number")?, Outcome { cause, turns }))
    };
    db.prepare_cached(sql)?.query_map([player.key(), &series_key(series)], read)?.collect()
}

/// How many daily and contest games a player has finished.
pub fn count_games(db: &Connection, player: &Name) -> Result<u32> {
    db.prepare_cached("SELECT count(*) FROM series_games WHERE player = ?")?
        .query_row([player.key()], |row| row.get(0))
}
