//! Finished games, each with the record that replays it.

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use strum::VariantArray;

use super::{damaged, variant};
use crate::game::{Cause, Kind};
use crate::model::names::Name;
use crate::model::play::{Finished, StoredGame, Summary};
use crate::model::scores::League;

const SELECT: &str = "SELECT results.*, key, name FROM results JOIN players ON key = player";

/// Stores a result and returns its id. No id is ever used twice.
pub fn insert(db: &Connection, finished: &Finished) -> Result<i64> {
    let Finished { player, game, cause, at, .. } = finished;
    let series = super::series_columns(game.mode);
    let sql = "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    db.prepare_cached(sql)?.insert(params![
        player.key(),
        game.league.word(),
        game.record.kind().word(),
        cause.word(),
        game.record.turns(),
        at.as_second(),
        game.record.to_bytes(),
        series.key,
        series.number,
        series.length,
    ])
}

pub fn set_aside(db: &Connection, finished: &Finished, reason: &str) -> Result<()> {
    let Finished { player, game, cause, at, .. } = finished;
    let mode = game.mode.word();
    let record = game.record.to_bytes();
    let values = params![at.as_second(), player.key(), mode, cause.word(), record, reason];
    db.execute("INSERT INTO set_aside VALUES (?, ?, ?, ?, ?, ?)", values)?;
    Ok(())
}

pub fn count(db: &Connection, league: League) -> Result<u32> {
    db.query_row("SELECT count(*) FROM results WHERE league = ?", [league.word()], |row| row.get(0))
}

/// Returns the id and the player's key of the league's first result after `id`.
pub fn next_after(db: &Connection, league: League, id: i64) -> Result<Option<(i64, String)>> {
    let sql = "SELECT id, player FROM results WHERE league = ? AND id > ? ORDER BY id LIMIT 1";
    db.prepare_cached(sql)?.query_row(params![league.word(), id], |row| row.try_into()).optional()
}

/// Removes a player's results in one league up to `id`, except for their `spared` newest.
pub fn remove_up_to(
    db: &Connection,
    id: i64,
    player: &str,
    league: League,
    spared: u32,
) -> Result<()> {
    // The `+` stops SQLite from using an index on `league`, so it uses the one on `player`.
    let sql = "DELETE FROM results WHERE player = ?1 AND +league = ?2 AND id <= min(?3,
                   (SELECT id FROM results WHERE player = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?4))";
    db.prepare_cached(sql)?.execute(params![player, league.word(), id, spared])?;
    Ok(())
}

pub fn find(db: &Connection, id: i64) -> Result<Option<StoredGame>> {
    db.prepare_cached(&format!("{SELECT} WHERE id = ?"))?
        .query_row([id], |row| {
            Ok(StoredGame { summary: summary(row)?, record: super::record(row)? })
        })
        .optional()
}

/// Returns every stored result, oldest first.
pub fn all(db: &Connection) -> Result<Vec<Summary>> {
    db.prepare(&format!("{SELECT} ORDER BY id"))?.query_map([], summary)?.collect()
}

/// Returns up to `most` of a player's results, newest first.
pub fn of_player(db: &Connection, player: &Name, most: u32) -> Result<Vec<Summary>> {
    db.prepare_cached(&format!("{SELECT} WHERE player = ? ORDER BY id DESC LIMIT ?"))?
        .query_map(params![player.key(), most], summary)?
        .collect()
}

/// Returns up to `most` wins in the people's league, newest first.
pub fn wins_of_people(db: &Connection, most: u32) -> Result<Vec<Summary>> {
    let wins = Cause::VARIANTS.iter().filter(|cause| cause.is_win());
    let wins: Vec<_> = wins.map(|cause| format!("'{}'", cause.word())).collect();
    let filter = format!("league = ? AND cause IN ({})", wins.join(", "));
    db.prepare_cached(&format!("{SELECT} WHERE {filter} ORDER BY id DESC LIMIT ?"))?
        .query_map(params![League::People.word(), most], summary)?
        .collect()
}

fn summary(row: &Row) -> Result<Summary> {
    Ok(Summary {
        id: row.get("id")?,
        player: super::name(row)?,
        kind: variant(row, "game", Kind::word)?,
        mode: super::mode(row)?,
        league: super::league(row)?,
        cause: variant(row, "cause", Cause::word)?,
        turns: row.get("turns")?,
        finished: Timestamp::from_second(row.get("finished")?).map_err(|_| damaged())?,
    })
}
