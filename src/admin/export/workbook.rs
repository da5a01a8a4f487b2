//! Writes a sheet's rows as a workbook, whose cells have types.

use anyhow::Result;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde::Serialize;
use serde_json::Value;

use super::column::Column;

/// These point to the two fields of a row that are written as dates.
const DAY: &str = "/day";
const MOMENT: &str = "/finished";
/// Widths are in characters. This one fits the longest name, and a date with its time.
const TEXT_WIDTH: usize = 22;
const FIGURE_WIDTH: usize = 11;

pub fn workbook(columns: &[Column], rows: impl Iterator<Item = impl Serialize>) -> Result<Vec<u8>> {
    let zone = TimeZone::system();
    let bold = Format::new().set_bold();
    let day_format = Format::new().set_num_format("yyyy-mm-dd");
    let moment_format = Format::new().set_num_format("yyyy-mm-dd hh:mm:ss");
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.set_freeze_panes(1, 0)?;
    for (column, x) in columns.iter().zip(0..) {
        sheet.set_column_width(x, width(column) as f64)?;
        sheet.write_string_with_format(0, x, &column.heading, &bold)?;
    }
    for (row, y) in rows.zip(1..) {
        let row = serde_json::to_value(row)?;
        for (column, x) in columns.iter().zip(0..) {
            match row.pointer(&column.pointer) {
                Some(Value::String(text)) => {
                    let format = if column.pointer == DAY { &day_format } else { &moment_format };
                    match date_in(column, text, &zone) {
                        Some(date) => sheet.write_datetime_with_format(y, x, date, format)?,
                        None => sheet.write(y, x, text)?,
                    }
                }
                Some(Value::Number(number)) => sheet.write(y, x, number.as_f64())?,
                _ => continue,
            };
        }
    }
    Ok(workbook.save_to_buffer()?)
}

fn width(column: &Column) -> usize {
    let is_wide = column.is_free_text() || column.pointer == MOMENT;
    let for_cells = if is_wide { TEXT_WIDTH } else { FIGURE_WIDTH };
    for_cells.max(column.heading.chars().count() + 3)
}

/// A spreadsheet knows no time zones, so a moment is given as the host's clock showed it.
fn date_in(column: &Column, text: &str, zone: &TimeZone) -> Option<ExcelDateTime> {
    let local = match column.pointer.as_str() {
        DAY => text.parse().ok()?,
        MOMENT => zone.to_datetime(text.parse::<Timestamp>().ok()?),
        _ => return None,
    };
    let as_if_in_utc = TimeZone::UTC.to_timestamp(local).ok()?;
    ExcelDateTime::from_timestamp(as_if_in_utc.as_second()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_is_a_date_and_a_moment_is_local() {
        let los_angeles = TimeZone::posix("PST8PDT,M3.2.0,M11.1.0").unwrap();
        let number = |field, text| {
            date_in(&Column::of_fields(field)[0], text, &los_angeles).map(|date| date.to_excel())
        };
        assert_eq!(number("day", "2027-03-05"), Some(46_451.0));
        assert_eq!(number("finished", "2027-03-06T03:30:00Z"), Some(46_451.0 + 19.5 / 24.0));
        assert_eq!(number("contest", "2027-03-05"), None);
    }
}
