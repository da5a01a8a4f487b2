//! Splits a list's text into rows of cells.

use super::ListError;

/// Where two would split as many rows, the earlier is the separator, since a name may hold a comma.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// One row that is not blank.
pub struct Record {
    /// This is the number of its first line, as an editor counts.
    pub line: usize,
    pub text: String,
    pub cells: Vec<String>,
}

impl Record {
    /// A row that is too short has empty cells.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub fn split(text: &str) -> Result<Vec<Record>, ListError> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let mut best = split_at(SEPARATORS[0], &text);
    for &separator in &SEPARATORS[1..] {
        let other = split_at(separator, &text);
        if count_split(&other) > count_split(&best) {
            best = other;
        }
    }
    if let Some(last) = best.last()
        && last.cells.last().is_some_and(|cell| cell.ends_with('\n'))
    {
        return Err(ListError::OpenQuote(last.line));
    }
    for cell in best.iter_mut().flat_map(|record| &mut record.cells) {
        *cell = cell.trim().to_owned();
    }
    best.retain(|record| !is_blank(record) && !is_excels_hint(record));
    Ok(best)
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
            cells: cells.iter().map(String::from).collect(),
        });
        start = end;
    }
    records
}

fn count_split(records: &[Record]) -> usize {
    records.iter().filter(|record| record.cells.len() > 1 && !is_blank(record)).count()
}

fn is_blank(record: &Record) -> bool {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    record.text.chars().all(|c| is_filler(c) || super::spelling::is_invisible(c))
}

/// Excel takes a line such as `sep=;` as the name of the separator.
fn is_excels_hint(record: &Record) -> bool {
    record.text.trim_start_matches('"').to_lowercase().starts_with("sep=")
}
