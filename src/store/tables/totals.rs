//! Each player's tally on each board. Totals outlive the results that made them.

use jiff::civil::Date;
use rusqlite::{Connection, Result, Row, params};

use crate::model::names::Name;
use crate::model::scores::{BoardId, Tally};

/// The table that holds a board, and its key there.
fn location(board: BoardId) -> (&'static str, String) {
    match board {
        BoardId::Game(kind, _) => ("totals", kind.word().into()),
        BoardId::Daily(day, _) => ("totals", day.to_string()),
        BoardId::Week(kind, monday, _) => ("weekly_totals", format!("{} {monday}", kind.word())),
    }
}

pub fn put(db: &Connection, board: BoardId, player: &Name, tally: &Tally) -> Result<()> {
    let (table, key) = location(board);
    db.prepare_cached(&format!("REPLACE INTO {table} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"))?
        .execute(params![
            key,
            board.league().word(),
            player.key(),
            tally.wins,
            tally.games,
            tally.streak,
            tally.best_streak,
            tally.best_turns,
            tally.win_turns,
            tally.latest,
        ])?;
    Ok(())
}

pub fn of_board(db: &Connection, board: BoardId) -> Result<Vec<(Name, Tally)>> {
    let (table, key) = location(board);
    let sql = format!(
        "SELECT key, name, wins, games, streak, best_streak, best_turns, win_turns, latest
               FROM {table} JOIN players ON key = player WHERE board = ? AND league = ?"
    );
    db.prepare_cached(&sql)?
        .query_map([key.as_str(), board.league().word()], |row| {
            Ok((super::name(row)?, tally(row)?))
        })?
        .collect()
}

/// The days that have a daily board, oldest first.
pub fn days(db: &Connection) -> Result<Vec<Date>> {
    let sql = "SELECT DISTINCT board FROM totals WHERE board = date(board) ORDER BY 1";
    db.prepare(sql)?.query_map([], |row| super::parsed(row, "board"))?.collect()
}

/// Reads a tally by position, from the third column on. The query must list them as `of_board`
/// does.
pub fn tally(row: &Row) -> Result<Tally> {
    Ok(Tally {
        wins: row.get(2)?,
        games: row.get(3)?,
        streak: row.get(4)?,
        best_streak: row.get(5)?,
        best_turns: row.get(6)?,
        win_turns: row.get(7)?,
        latest: row.get(8)?,
    })
}
