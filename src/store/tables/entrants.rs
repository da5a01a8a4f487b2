//! Who has entered each contest, with their totals in it.

use rusqlite::{Connection, Result, Row, params};

use super::{series_key, totals};
use crate::model::contests::Entry;
use crate::model::names::Name;
use crate::model::scores::{League, Tally};
use crate::model::series::SeriesId;

/// A result that was deleted with its entry.
pub struct RemovedResult {
    pub id: i64,
    pub league: League,
}

/// A contest's entries, in order of entry.
pub fn all(db: &Connection, id: i64) -> Result<Vec<(Name, Entry)>> {
    // The query starts with the columns that `totals::tally` reads by their position.
    let sql = "SELECT key, name, wins, games, streak, best_streak, best_turns, win_turns, latest,
                      league, reached_secs, marks, is_told, is_admitted
               FROM entrants JOIN players ON key = player
               WHERE contest = ? ORDER BY entrants.rowid";
    db.prepare_cached(sql)?.query_map([id], |row| Ok((super::name(row)?, entry(row)?)))?.collect()
}

/// Adds or updates an entry. An existing one keeps its rowid, and so its place in the order of
/// entry.
pub fn put(db: &Connection, id: i64, player: &Name, entry: &Entry) -> Result<()> {
    super::players::add(db, player)?;
    let sql = "INSERT INTO entrants (contest, player, league, wins, games, streak, best_streak,
                                     best_turns, win_turns, latest, reached_secs, marks, is_told,
                                     is_admitted)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
               ON CONFLICT DO UPDATE
               SET (league, wins, games, streak, best_streak, best_turns, win_turns, latest,
                    reached_secs, marks, is_told, is_admitted)
                 = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)";
    let Tally { wins, games, streak, best_streak, best_turns, win_turns, latest } = entry.tally;
    db.prepare_cached(sql)?.execute(params![
        id,
        player.key(),
        entry.league.word(),
        wins,
        games,
        streak,
        best_streak,
        best_turns,
        win_turns,
        latest,
        entry.reached_secs,
        entry.marks,
        entry.is_told,
        entry.is_admitted
    ])?;
    Ok(())
}

/// Removes an entry with its games. Returns the results that have gone.
pub fn remove(db: &Connection, id: i64, player: &Name) -> Result<Vec<RemovedResult>> {
    let own_games = [player.key(), &series_key(SeriesId::Contest(id))];
    let sql = "DELETE FROM entrants WHERE contest = ? AND player = ?";
    db.prepare_cached(sql)?.execute(params![id, player.key()])?;
    db.prepare_cached("DELETE FROM saves WHERE player = ? AND series = ?")?.execute(own_games)?;
    let sql = "DELETE FROM series_games WHERE player = ? AND series = ?";
    let finished_games = db.prepare_cached(sql)?.execute(own_games)?;
    // The last query scans all the player's results, so skip it if they finished no game here.
    if finished_games == 0 {
        return Ok(Vec::new());
    }
    db.prepare_cached("DELETE FROM results WHERE player = ? AND series = ? RETURNING id, league")?
        .query_map(own_games, |row| {
            Ok(RemovedResult { id: row.get("id")?, league: super::league(row)? })
        })?
        .collect()
}

fn entry(row: &Row) -> Result<Entry> {
    Ok(Entry {
        league: super::league(row)?,
        tally: totals::tally(row)?,
        reached_secs: row.get("reached_secs")?,
        marks: row.get("marks")?,
        is_told: row.get("is_told")?,
        is_admitted: row.get("is_admitted")?,
    })
}
