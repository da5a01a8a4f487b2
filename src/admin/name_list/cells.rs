//! Splits a list's text into rows of cells.

use super::record::Record;
use super::{ListError, heading};

/// These are in order of preference. The comma is last, since a name may hold one.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

pub fn split(text: &str) -> Result<Vec<Record>, ListError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let mut records = choose(SEPARATORS.map(|separator| split_at(separator, &text)));
    if let Some(last) = records.last()
        && last.ends_in_line_break
    {
        return Err(ListError::OpenQuote(last.line));
    }
    records.retain(|record| !is_excels_hint(record));
    Ok(records)
}

/// Chooses among the readings, of which each separator gives one. The best has a heading of several
/// cells, and the next best splits at least half of the rows. Half is enough, since a list may have
/// a title, or names that were typed below it.
fn choose(readings: [Vec<Record>; 3]) -> Vec<Record> {
    let has_heading = |records: &Vec<Record>| {
        heading::find(records).is_some_and(|heading| records[heading.index].cells.len() > 1)
    };
    let splits_half = |records: &Vec<Record>| {
        records.iter().filter(|record| record.cells.len() > 1).count() * 2 >= records.len()
    };
    let by_heading = readings.iter().position(has_heading);
    let by_rows = readings.iter().position(splits_half);
    let chosen = by_heading.or(by_rows).unwrap_or(0);
    readings.into_iter().nth(chosen).unwrap_or_default()
}

fn split_at(separator: u8, text: &str) -> Vec<Record> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut records = Vec::new();
    let mut cells = csv::StringRecord::new();
    let mut start = reader.position().clone();
    // Reading valid text from memory cannot fail.
    while let Ok(true) = reader.read_record(&mut cells) {
        let end = reader.position().clone();
        let source = text.get(start.byte() as usize..end.byte() as usize).unwrap_or_default();
        let empty_lines = source.bytes().take_while(|&byte| byte == b'\n').count();
        records.push(Record {
            line: start.line() as usize + empty_lines,
            text: source.trim().to_owned(),
            cells: cells.iter().map(|cell| cell.trim().to_owned()).collect(),
            ends_in_line_break: cells.iter().next_back().is_some_and(|cell| cell.ends_with('\n')),
        });
        start = end;
    }
    records.retain(|record| !is_blank(record));
    records
}

fn is_blank(record: &Record) -> bool {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    record.text.chars().all(|c| is_filler(c) || super::spelling::is_invisible(c))
}

/// Excel takes a line such as `sep=;` as the name of the separator.
fn is_excels_hint(record: &Record) -> bool {
    record.text.trim_start_matches('"').to_lowercase().starts_with("sep=")
}
