//! Reads a list of names, as a school's system exports it or a teacher pastes it.
//!
//! [`read`] is one pure function from text to rows. It splits the text into [`cells`], looks for a
//! [`heading`], chooses the [`columns`] if there is none, and makes a name by [`spelling`].

mod cells;
mod columns;
mod heading;
mod record;
mod spelling;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::command::check_new_name;
use crate::model::names::{BadName, Name};
use heading::Heading;
use record::Record;

/// What the host has chosen in place of the rules. By default that is nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// The names are in these columns, which count from 1.
    pub columns: Option<Vec<usize>>,
    /// By a line's number, this says whether the line is taken in or left out.
    pub is_taken: BTreeMap<usize, bool>,
    /// By a line's number, this has the name to use in place of the line's own.
    pub corrected: BTreeMap<usize, String>,
}

/// A list as it has been read. The preview looks its names up among the stored players.
pub struct List {
    pub columns: Vec<Column>,
    /// This is an error if the text could not be split, or no column could be chosen.
    pub rows: Result<Vec<Row>, ListError>,
}

/// One column of the list, described so that the host can choose those with the names.
#[derive(Debug, Serialize, Deserialize)]
pub struct Column {
    /// This has its first few cells.
    pub sample: String,
    pub is_chosen: bool,
}

/// One line of the list that is not blank.
#[derive(Debug)]
pub struct Row {
    pub line: usize,
    pub text: String,
    /// This is what the line makes, even if that is no name or the line is skipped.
    pub spelled: String,
    pub is_shortened: bool,
    pub reading: Reading,
}

/// What a row gives: a name, or the reason why it is skipped or must be mended.
#[derive(Debug, PartialEq)]
pub enum Reading {
    Name(Name),
    Skipped(&'static str),
    Fault(String),
}

/// Why a list cannot be read at all.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ListError {
    #[error("Line {0} opens a quotation mark that is never closed.")]
    OpenQuote(usize),
    #[error("The list has no heading and more than two columns, so choose those with the names.")]
    Ambiguous,
    #[error("The list has only e-mail addresses, and no names.")]
    OnlyAddresses,
    #[error("The list has no column {0}.")]
    NoColumn(usize),
    #[error("Choose the columns that have the names.")]
    NoneChosen,
}

pub fn read(text: &str, choices: &Choices) -> List {
    let records = match cells::split(text) {
        Ok(records) => records,
        Err(fault) => return List { columns: Vec::new(), rows: Err(fault) },
    };
    let heading = heading::find(&records);
    let from_heading = heading.as_ref().map_or(0, |heading| heading.index);
    let table = &records[from_heading..];
    let chosen = match (&choices.columns, &heading) {
        (Some(numbers), _) => columns::by_number(numbers, table),
        // Under a lone `Name`, the comma in `Holt, Mira` must not cut the name short.
        (None, Some(_)) if table[0].cells.len() == 1 => columns::by_contents(&table[1..]),
        (None, Some(heading)) => Ok(heading.columns.clone()),
        (None, None) => columns::by_contents(table),
    };
    let columns = columns::describe(table, chosen.as_deref().unwrap_or_default());
    let rows = chosen.map(|chosen| rows(&records, heading.as_ref(), &chosen, choices));
    List { columns, rows }
}

fn rows(
    records: &[Record],
    heading: Option<&Heading>,
    columns: &[usize],
    choices: &Choices,
) -> Vec<Row> {
    let mut rows = Vec::new();
    for (index, record) in records.iter().enumerate() {
        let cells = match choices.corrected.get(&record.line) {
            Some(corrected) => vec![corrected.as_str()],
            None => columns.iter().map(|&column| record.cell(column)).collect(),
        };
        let spelling = spelling::spell(&cells);
        let skipped = match (choices.is_taken.get(&record.line), heading) {
            (Some(true), _) => None,
            (Some(false), _) => Some("You have left it out."),
            (None, Some(heading)) if index < heading.index => Some("It is above the heading."),
            (None, Some(heading)) if repeats_heading(record, &records[heading.index], heading) => {
                Some("It is the heading.")
            }
            (None, _) if cells.concat().is_empty() => Some("It has no name."),
            (None, _) => None,
        };
        let reading = match skipped {
            Some(why) => Reading::Skipped(why),
            None => check(&cells, &spelling.name),
        };
        rows.push(Row {
            line: record.line,
            text: record.text.clone(),
            reading,
            spelled: spelling.name,
            is_shortened: spelling.is_shortened,
        });
    }
    mark_doubles(&mut rows);
    rows
}

/// Returns whether a row repeats the heading, as at the top of each printed page.
fn repeats_heading(record: &Record, heading_record: &Record, heading: &Heading) -> bool {
    heading.columns.iter().all(|&column| record.cell(column) == heading_record.cell(column))
}

fn check(cells: &[&str], spelled: &str) -> Reading {
    if cells.iter().any(|cell| cell.contains('\n')) {
        return Reading::Fault("Quotation marks make one name of several lines here.".into());
    }
    if cells.iter().any(|cell| spelling::has_address(cell)) {
        return Reading::Fault("An e-mail address would become part of the name.".into());
    }
    match spelled.parse() {
        Ok(name) if check_new_name(&name).is_ok() => Reading::Name(name),
        Ok(_) => Reading::Fault(BadName::Reserved.to_string()),
        Err(why) => Reading::Fault(why.to_string()),
    }
}

/// Makes a fault of every row whose name another row makes too.
fn mark_doubles(rows: &mut [Row]) {
    let mut lines_by_name = BTreeMap::<Name, Vec<usize>>::new();
    for row in rows.iter() {
        if let Reading::Name(name) = &row.reading {
            lines_by_name.entry(name.clone()).or_default().push(row.line);
        }
    }
    for row in rows {
        let Reading::Name(name) = &row.reading else { continue };
        if let Some(other) = lines_by_name[name].iter().find(|&&line| line != row.line) {
            let fault = format!("It is in the list twice: line {other} also makes {name}.");
            row.reading = Reading::Fault(fault);
        }
    }
}
