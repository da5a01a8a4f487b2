//! Reads and writes the `contests` table. Its times are by the machine's clock.

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};

use super::{damaged, entrants, series, text, variant};
use crate::model::contests::{Contest, ContestRules, Repeat, StoredContest, Tiebreak};
use crate::model::names::{Group, Name};
use crate::model::series::SeriesId;

/// Every contest with its entries, oldest first.
pub fn all(db: &Connection) -> Result<Vec<StoredContest>> {
    let stored = |row: &Row| {
        let contest = contest(row)?;
        let written = time(row, "written")?;
        Ok(StoredContest { entries: entrants::all(db, contest.id)?, contest, written })
    };
    db.prepare("SELECT * FROM contests ORDER BY id")?.query_map([], stored)?.collect()
}

/// The highest id that a contest has had, even if it was cancelled.
pub fn last_id(db: &Connection) -> Result<i64> {
    let sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'contests'";
    db.query_row(sql, [], |row| row.get(0))
}

pub fn put(db: &Connection, contest: &Contest, written: Timestamp) -> Result<()> {
    let Contest { id, name, series, seconds, rules, group, starts, ended, repeat } = contest;
    let sql =
        "REPLACE INTO contests (id, key, name, secret, lairs, quests, has_fair_lairs, seconds,
                                      tiebreak, is_drop_in, has_spectators, starts, ended, written,
                                      group_name, repeat_name, repeat_number, repeat_seconds)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
    db.prepare_cached(sql)?.execute(params![
        id,
        Name::fold(name),
        &**name,
        series.secret.0,
        series.plan.lairs,
        series.plan.quests,
        series.plan.has_fair_lairs,
        seconds,
        rules.tiebreak.word(),
        rules.is_drop_in,
        rules.has_spectators,
        starts.map(Timestamp::as_millisecond),
        ended.map(Timestamp::as_millisecond),
        written.as_millisecond(),
        group.as_ref().map(Group::as_str),
        repeat.as_ref().map(|repeat| &*repeat.name),
        repeat.as_ref().map(|repeat| repeat.number),
        repeat.as_ref().map(|repeat| repeat.seconds),
    ])?;
    Ok(())
}

pub fn remove(db: &Connection, id: i64) -> Result<()> {
    db.execute("DELETE FROM contests WHERE id = ?", [id])?;
    Ok(())
}

fn time(row: &Row, column: &str) -> Result<Option<Timestamp>> {
    let milliseconds: Option<i64> = row.get(column)?;
    milliseconds.map(Timestamp::from_millisecond).transpose().map_err(|_| damaged())
}

fn contest(row: &Row) -> Result<Contest> {
    let id = row.get("id")?;
    Ok(Contest {
        id,
        name: text(row, "name")?.into(),
        series: series::from_row(SeriesId::Contest(id), row)?,
        seconds: row.get("seconds")?,
        rules: ContestRules {
            tiebreak: variant(row, "tiebreak", Tiebreak::word)?,
            is_drop_in: row.get("is_drop_in")?,
            has_spectators: row.get("has_spectators")?,
        },
        group: row.get_ref("group_name")?.as_str_or_null()?.map(Group::new),
        starts: time(row, "starts")?,
        ended: time(row, "ended")?,
        repeat: repeat(row)?,
    })
}

fn repeat(row: &Row) -> Result<Option<Repeat>> {
    let Some(name) = row.get_ref("repeat_name")?.as_str_or_null()? else { return Ok(None) };
    Ok(Some(Repeat {
        name: name.into(),
        number: row.get("repeat_number")?,
        seconds: row.get("repeat_seconds")?,
    }))
}
