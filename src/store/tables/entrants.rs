//! Who has entered each contest, with their totals in it.

use rusqlite::{Connection, Result, Row, params};

use super::{series_key, totals};
use crate::model::{League, Name, SeriesId, Tally};

/// It starts with the columns that [`totals::tally`] reads by their position.
const SELECT: &str =
    "SELECT key, name, wins, games, streak, best_streak, best_turns, win_turns, latest, league,
            reached_secs
     FROM entrants JOIN players ON key = player WHERE contest = ?";

#[derive(Clone, Copy)]
pub struct Entry {
    pub league: League,
    pub tally: Tally,
    pub reached_secs: Option<u32>,
}

/// In order of entry.
pub fn all(db: &Connection, id: i64) -> Result<Vec<(Name, Entry)>> {
    db.prepare_cached(&format!("{SELECT} ORDER BY entrants.rowid"))?
        .query_map([id], |row| Ok((super::name(row)?, entry(row)?)))?
        .collect()
}

pub fn get(db: &Connection, id: i64, player: &Name) -> Result<Entry> {
    db.prepare_cached(&format!("{SELECT} AND player = ?"))?
        .query_row(params![id, player.key()], entry)
}

pub fn add(db: &Connection, id: i64, player: &Name, league: League) -> Result<()> {
    super::players::add(db, player)?;
    let sql = "INSERT INTO entrants (contest, player, league) VALUES (?, ?, ?)";
    db.execute(sql, params![id, player.key(), league.word()]).map(drop)
}

pub fn update(db: &Connection, id: i64, player: &Name, entry: &Entry) -> Result<()> {
    let sql = "UPDATE entrants
               SET (league, wins, games, streak, best_streak, best_turns, win_turns, latest,
                    reached_secs) = (?, ?, ?, ?, ?, ?, ?, ?, ?)
               WHERE contest = ? AND player = ?";
    let Tally { wins, games, streak, best_streak, best_turns, win_turns, latest } = entry.tally;
    db.prepare_cached(sql)?.execute(params![
        entry.league.word(),
        wins,
        games,
        streak,
        best_streak,
        best_turns,
        win_turns,
        latest,
        entry.reached_secs,
        id,
        player.key()
    ])?;
    Ok(())
}

/// With their saves and results in that contest.
pub fn remove(db: &Connection, id: i64, player: &Name) -> Result<()> {
    for table in ["results", "saves", "series_games"] {
        let sql = format!("DELETE FROM {table} WHERE player = ? AND series = ?");
        db.execute(&sql, [player.key(), &series_key(SeriesId::Contest(id))])?;
    }
    let sql = "DELETE FROM entrants WHERE contest = ? AND player = ?";
    db.execute(sql, params![id, player.key()]).map(drop)
}

/// The contests of whose end the player has not been told, oldest first.
pub fn untold(db: &Connection, player: &Name) -> Result<Vec<i64>> {
    let sql = "SELECT contest FROM entrants WHERE player = ? AND NOT is_told ORDER BY contest";
    db.prepare_cached(sql)?.query_map([player.key()], |row| row.get(0))?.collect()
}

/// Also of any earlier contest.
pub fn note_told(db: &Connection, id: i64, players: &[Name]) -> Result<()> {
    let sql = "UPDATE entrants SET is_told = 1 WHERE player = ? AND NOT is_told AND contest <= ?";
    let mut update = db.prepare_cached(sql)?;
    players.iter().try_for_each(|player| update.execute(params![player.key(), id]).map(drop))
}

fn entry(row: &Row) -> Result<Entry> {
    let (league, tally) = (super::league(row)?, totals::tally(row)?);
    Ok(Entry { league, tally, reached_secs: row.get("reached_secs")? })
}
