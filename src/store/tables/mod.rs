//! All the SQL, a file to a table, and the columns that several tables share.

pub mod daily;
pub mod players;
pub mod results;
pub mod sanctions;
pub mod saves;
pub mod totals;

use std::str::FromStr;

use rusqlite::types::FromSqlError;
use rusqlite::{Result, Row};
use strum::VariantArray;

use crate::game::Record;
use crate::model::{DailyGame, League, Mode, Name};

/// The error for a value that no version of Yore writes.
fn damaged() -> rusqlite::Error {
    FromSqlError::InvalidType.into()
}

fn text<'a>(row: &'a Row, column: &str) -> Result<&'a str> {
    Ok(row.get_ref(column)?.as_str()?)
}

fn parsed<T: FromStr>(row: &Row, column: &str) -> Result<T> {
    text(row, column)?.parse().map_err(|_| damaged())
}

/// The variant whose word the column holds.
fn variant<T: Copy + VariantArray>(
    row: &Row,
    column: &str,
    word: fn(T) -> &'static str,
) -> Result<T> {
    let stored = text(row, column)?;
    T::VARIANTS.iter().copied().find(|&value| word(value) == stored).ok_or_else(damaged)
}

fn name(row: &Row) -> Result<Name> {
    Ok(Name::stored(text(row, "name")?, text(row, "key")?))
}

fn league(row: &Row) -> Result<League> {
    variant(row, "league", League::word)
}

fn record(row: &Row) -> Result<Record> {
    Record::from_bytes(row.get_ref("record")?.as_blob()?).ok_or_else(damaged)
}

fn mode(row: &Row) -> Result<Mode> {
    let Some(number) = row.get("daily_number")? else { return Ok(Mode::Ranked) };
    Ok(Mode::Daily(DailyGame { day: parsed(row, "daily_day")?, number, of: row.get("daily_of")? }))
}

/// The values of `daily_day`, `daily_number` and `daily_of`.
fn daily_columns(mode: Mode) -> (Option<String>, Option<u8>, Option<u8>) {
    match mode {
        Mode::Daily(DailyGame { day, number, of }) => {
            (Some(day.to_string()), Some(number), Some(of))
        }
        Mode::Ranked | Mode::Practice(_) => (None, None, None),
    }
}
