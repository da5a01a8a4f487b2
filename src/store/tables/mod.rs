//! The SQL for each table is in a file of its own. This file reads the columns that tables share.

pub mod contests;
pub mod controls;
pub mod daily;
pub mod entrants;
pub mod host_key;
pub mod players;
pub mod results;
pub mod sanctions;
pub mod saves;
pub mod series;
pub mod totals;

use std::str::FromStr;

use rusqlite::types::FromSqlError;
use rusqlite::{Result, Row};
use strum::VariantArray;

use crate::game::Record;
use crate::model::names::Name;
use crate::model::play::Mode;
use crate::model::scores::League;
use crate::model::series::{SeriesGame, SeriesId};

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

/// Reads a column as the enum variant whose `word` it holds.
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
    let Some(number) = row.get("series_number")? else { return Ok(Mode::Ranked) };
    let series = match text(row, "series")?.strip_prefix("contest ") {
        Some(id) => SeriesId::Contest(id.parse().map_err(|_| damaged())?),
        None => SeriesId::Daily(parsed(row, "series")?),
    };
    Ok(Mode::Series(SeriesGame { series, number, of: row.get("series_length")? }))
}

fn series_key(series: SeriesId) -> String {
    match series {
        SeriesId::Daily(day) => day.to_string(),
        SeriesId::Contest(id) => format!("contest {id}"),
    }
}

/// The values of `series`, `series_number` and `series_length`. A game outside a series has none.
#[derive(Default)]
struct SeriesColumns {
    key: Option<String>,
    number: Option<u16>,
    length: Option<u16>,
}

fn series_columns(mode: Mode) -> SeriesColumns {
    match mode {
        Mode::Series(game) => SeriesColumns {
            key: Some(series_key(game.series)),
            number: Some(game.number),
            length: Some(game.of),
        },
        Mode::Ranked | Mode::Practice(_) => SeriesColumns::default(),
    }
}
