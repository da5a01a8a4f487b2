//! Writes a sheet's rows as JSON, as CSV or as a workbook.

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::column::Column;
use super::spreadsheet::text_cell;
use super::workbook::workbook;

/// A workbook is built in memory. The library's way of using a file instead panics on a full disk.
const MAX_WORKBOOK_CELLS: usize = 2_500_000;

#[derive(Debug, thiserror::Error)]
#[error("That is too large for a workbook: it has {rows} rows, and {most} would fit.")]
pub struct TooLarge {
    rows: usize,
    most: usize,
}

/// The kind of file that a sheet is written as.
#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Csv,
    Json,
    Xlsx,
}

impl Format {
    /// Refuses a workbook by its number of rows, before any of them is read.
    pub(super) fn check_room(self, columns: &[Column], rows: usize) -> Result<(), TooLarge> {
        let most = MAX_WORKBOOK_CELLS / columns.len();
        if self == Self::Xlsx && rows > most { Err(TooLarge { rows, most }) } else { Ok(()) }
    }

    pub(super) fn encode(
        self,
        columns: &[Column],
        rows: impl Iterator<Item = impl Serialize>,
    ) -> Result<Vec<u8>> {
        match self {
            Self::Json => {
                let rows: Vec<_> = rows.collect();
                let mut json = serde_json::to_vec(&rows)?;
                json.push(b'\n');
                Ok(json)
            }
            Self::Csv => csv(columns, rows),
            Self::Xlsx => workbook(columns, rows),
        }
    }
}

fn csv(columns: &[Column], rows: impl Iterator<Item = impl Serialize>) -> Result<Vec<u8>> {
    // Without the byte-order mark, Excel reads the file in a legacy code page.
    let mut csv = csv::Writer::from_writer(Vec::from("\u{feff}"));
    csv.write_record(columns.iter().map(|column| text_cell(&column.heading).into_owned()))?;
    for row in rows {
        let row = serde_json::to_value(row)?;
        csv.write_record(columns.iter().map(|column| csv_cell(column, &row)))?;
    }
    Ok(csv.into_inner()?)
}

fn csv_cell(column: &Column, row: &Value) -> String {
    match row.pointer(&column.pointer) {
        Some(Value::String(text)) if column.is_free_text() => text_cell(text).into_owned(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Number(number)) => number.to_string(),
        _ => String::new(),
    }
}
