//! Contests. Their times are stored by the machine's date.

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};

use super::{damaged, entrants, series, text, variant};
use crate::model::{Contest, ContestRules, Name, SeriesId, Tiebreak};
use crate::store::NewContest;

/// Oldest first.
pub fn all(db: &Connection) -> Result<Vec<Contest>> {
    db.prepare("SELECT * FROM contests ORDER BY id")?.query_map([], contest)?.collect()
}

pub fn insert(db: &Connection, new: &NewContest, starts: Option<Timestamp>) -> Result<()> {
    let NewContest { name, plan, secret, seconds, rules } = new;
    db.execute(
        "INSERT INTO contests (key, name, secret, lairs, quests, has_fair_lairs, seconds, tiebreak,
                               is_drop_in, has_spectators, starts)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            Name::fold(name),
            name,
            secret.0,
            plan.lairs,
            plan.quests,
            plan.has_fair_lairs,
            seconds,
            rules.tiebreak.word(),
            rules.is_drop_in,
            rules.has_spectators,
            starts.map(Timestamp::as_millisecond)
        ],
    )?;
    Ok(())
}

pub fn set_times(
    db: &Connection,
    Contest { id, starts, ended, seconds, .. }: &Contest,
) -> Result<()> {
    let [starts, ended] = [starts, ended].map(|time| time.map(Timestamp::as_millisecond));
    db.execute(
        "UPDATE contests SET starts = ?, ended = ?, seconds = ? WHERE id = ?",
        params![starts, ended, seconds, id],
    )?;
    Ok(())
}

/// With its entrants, saves and results.
pub fn remove(db: &Connection, id: i64) -> Result<()> {
    for (player, _) in entrants::all(db, id)? {
        entrants::remove(db, id, &player)?;
    }
    db.execute("DELETE FROM contests WHERE id = ?", [id]).map(drop)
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
        rules: ContestRules {
            tiebreak: variant(row, "tiebreak", Tiebreak::word)?,
            is_drop_in: row.get("is_drop_in")?,
            has_spectators: row.get("has_spectators")?,
        },
        starts: time("starts")?,
        ended: time("ended")?,
    })
}
