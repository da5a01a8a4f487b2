//! Writes a sheet's rows as JSON, as CSV or as a workbook.

use anyhow::Result;
use rust_xlsxwriter::Workbook;
use serde::Serialize;
use serde_json::Value;

use super::spreadsheet::text_cell;

/// People choose what is in these fields, so a spreadsheet might take it for anything.
const FREE_TEXT: [&str; 2] = ["/name", "/contest"];
/// This fits the longest name and a timestamp, in characters.
const TEXT_WIDTH: usize = 22;
/// A workbook is built in memory. The library's way of using a file instead panics on a full disk.
const MAX_WORKBOOK_CELLS: usize = 2_500_000;

#[derive(Debug, thiserror::Error)]
#[error("That is too large for a workbook: it has {rows} rows, and {most} would fit.")]
pub struct TooLarge {
    rows: usize,
    most: usize,
}

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Csv,
    Json,
    Xlsx,
}

/// One column of a CSV or a workbook.
pub struct Column {
    pub heading: String,
    /// Says where its value is in a row's JSON, as RFC 6901 writes that.
    pub pointer: String,
}

impl Column {
    /// Makes a column for each of these fields, which are parted by spaces.
    pub fn of_fields(fields: &str) -> Vec<Self> {
        let column = |field: &str| Self { heading: field.into(), pointer: format!("/{field}") };
        fields.split(' ').map(column).collect()
    }

    fn is_free_text(&self) -> bool {
        FREE_TEXT.contains(&self.pointer.as_str())
    }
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
                Ok([serde_json::to_vec(&rows.collect::<Vec<_>>())?, b"\n".into()].concat())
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
        csv.write_record(columns.iter().map(|column| match row.pointer(&column.pointer) {
            Some(Value::String(text)) if column.is_free_text() => text_cell(text).into_owned(),
            Some(Value::String(text)) => text.clone(),
            Some(Value::Number(number)) => number.to_string(),
            _ => String::new(),
        }))?;
    }
    Ok(csv.into_inner()?)
}

fn workbook(columns: &[Column], rows: impl Iterator<Item = impl Serialize>) -> Result<Vec<u8>> {
    let (mut workbook, bold) = (Workbook::new(), rust_xlsxwriter::Format::new().set_bold());
    let sheet = workbook.add_worksheet();
    sheet.set_freeze_panes(1, 0)?;
    for (column, x) in columns.iter().zip(0..) {
        let is_wide = column.is_free_text() || column.pointer == "/finished";
        let width = (column.heading.chars().count() + 3).max(if is_wide { TEXT_WIDTH } else { 11 });
        sheet.set_column_width(x, width as f64)?.write_string_with_format(
            0,
            x,
            &column.heading,
            &bold,
        )?;
    }
    for (row, y) in rows.zip(1..) {
        let row = serde_json::to_value(row)?;
        for (column, x) in columns.iter().zip(0..) {
            match row.pointer(&column.pointer) {
                Some(Value::String(text)) => sheet.write(y, x, text)?,
                Some(Value::Number(number)) => sheet.write(y, x, number.as_f64())?,
                _ => continue,
            };
        }
    }
    Ok(workbook.save_to_buffer()?)
}
