//! Contests and their entrants.

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};

use super::{damaged, series, series_key, text};
use crate::game::Seed;
use crate::model::{Contest, League, Name, SeriesId, SeriesPlan};

/// Oldest first.
pub fn all(db: &Connection) -> Result<Vec<Contest>> {
    db.prepare("SELECT * FROM contests ORDER BY id")?.query_map([], contest)?.collect()
}

pub fn insert(
    db: &Connection,
    name: &str,
    plan: SeriesPlan,
    secret: Seed,
    seconds: u32,
) -> Result<()> {
    let SeriesPlan { lairs, quests, has_fair_lairs } = plan;
    let values = params![Name::fold(name), name, secret.0, lairs, quests, has_fair_lairs, seconds];
    db.execute("INSERT INTO contests VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", values)?;
    Ok(())
}

pub fn set_times(db: &Connection, Contest { id, starts, ended, .. }: &Contest) -> Result<()> {
    let [starts, ended] = [starts, ended].map(|time| time.map(Timestamp::as_millisecond));
    db.execute(
        "UPDATE contests SET starts = ?, ended = ? WHERE id = ?",
        params![starts, ended, id],
    )?;
    Ok(())
}

/// With its entrants, saves and results.
pub fn remove(db: &Connection, id: i64) -> Result<()> {
    for table in ["results", "saves", "series_games"] {
        let sql = format!(
            "DELETE FROM {table} WHERE series = ?1
                           AND player IN (SELECT player FROM entrants WHERE contest = ?2)"
        );
        db.execute(&sql, params![series_key(SeriesId::Contest(id)), id])?;
    }
    db.execute("DELETE FROM entrants WHERE contest = ?", [id])?;
    db.execute("DELETE FROM contests WHERE id = ?", [id])?;
    Ok(())
}

pub fn add_entrant(db: &Connection, id: i64, player: &Name, league: League) -> Result<()> {
    super::players::add(db, player)?;
    db.execute(
        "INSERT INTO entrants (contest, player, league) VALUES (?, ?, ?)",
        params![id, player.key(), league.word()],
    )?;
    Ok(())
}

/// Oldest first.
pub fn untold(db: &Connection, player: &Name) -> Result<Vec<i64>> {
    db.prepare_cached(
        "SELECT contest FROM entrants WHERE player = ? AND NOT is_told ORDER BY contest",
    )?
    .query_map([player.key()], |row| row.get(0))?
    .collect()
}

/// Also of any earlier contest.
pub fn note_told(db: &Connection, id: i64, players: &[Name]) -> Result<()> {
    let sql = "UPDATE entrants SET is_told = 1 WHERE player = ? AND NOT is_told AND contest <= ?";
    let mut update = db.prepare_cached(sql)?;
    players.iter().try_for_each(|player| update.execute(params![player.key(), id]).map(drop))
}

/// In order of entry.
pub fn entrants(db: &Connection, id: i64) -> Result<Vec<(Name, League)>> {
    let sql = "SELECT key, name, league FROM entrants JOIN players ON key = player
               WHERE contest = ? ORDER BY entrants.rowid";
    db.prepare(sql)?.query_map([id], |row| Ok((super::name(row)?, super::league(row)?)))?.collect()
}

fn contest(row: &Row) -> Result<Contest> {
    let time = |column| {
        let milliseconds: Option<i64> = row.get(column)?;
        milliseconds.map(Timestamp::from_millisecond).transpose().map_err(|_| damaged())
    };
    let id = row.get("id")?;
    Ok(Contest {
        id,
        name: text(row, "name")?.into(),
        series: series::from_row(SeriesId::Contest(id), row)?,
        seconds: row.get("seconds")?,
        starts: time("starts")?,
        ended: time("ended")?,
    })
}
