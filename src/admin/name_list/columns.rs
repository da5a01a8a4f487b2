//! Chooses the columns that hold the names, where no heading does. Indexes count from 0.

use super::record::Record;
use super::spelling::{has_address, without_numbering};
use super::{Column, ListError};

/// Names further to the right than this are not looked for.
const MAX_COLUMNS: usize = 200;
const SAMPLE_CELLS: usize = 3;

/// Checks the host's own choice, which counts from 1.
pub fn by_number(numbers: &[usize], table: &[Record]) -> Result<Vec<usize>, ListError> {
    let width = width(table);
    let mut columns = Vec::new();
    for &number in numbers {
        if !(1..=width).contains(&number) {
            return Err(ListError::NoColumn(number));
        }
        if !columns.contains(&(number - 1)) {
            columns.push(number - 1);
        }
    }
    if columns.is_empty() { Err(ListError::NoneChosen) } else { Ok(columns) }
}

/// Guesses the columns, by leaving out those that are empty or have addresses or numbers.
pub fn by_contents(table: &[Record]) -> Result<Vec<usize>, ListError> {
    let mut columns: Vec<usize> = (0..width(table)).collect();
    columns.retain(|&column| !filled_cells(table, column).is_empty());
    let had_any = !columns.is_empty();
    columns.retain(|&column| !has_addresses(table, column));
    if had_any && columns.is_empty() {
        return Err(ListError::OnlyAddresses);
    }
    leave_out_unless_all(&mut columns, |column| has_digits(table, column));
    // Where every column has digits, `bot1` is a better name than `6092`.
    leave_out_unless_all(&mut columns, |column| {
        has_digits(table, column) && starts_with_digits(table, column)
    });

    let cells_in =
        |record: &Record| columns.iter().filter(|&&column| !record.cell(column).is_empty()).count();
    let wide_rows = table.iter().filter(|record| cells_in(record) > 2).count();
    if wide_rows * 2 > table.len() { Err(ListError::Ambiguous) } else { Ok(columns) }
}

pub fn describe(table: &[Record], chosen: &[usize]) -> Vec<Column> {
    let describe = |column| {
        let cells = table.iter().map(|record| record.cell(column));
        let first: Vec<&str> = cells.filter(|cell| !cell.is_empty()).take(SAMPLE_CELLS).collect();
        Column { sample: first.join(", "), is_chosen: chosen.contains(&column) }
    };
    (0..width(table)).map(describe).collect()
}

fn width(table: &[Record]) -> usize {
    table.iter().map(|record| record.cells.len()).max().unwrap_or(0).min(MAX_COLUMNS)
}

/// Leaves out the unwanted columns, unless that would leave none.
fn leave_out_unless_all(columns: &mut Vec<usize>, is_unwanted: impl Fn(usize) -> bool) {
    if !columns.iter().all(|&column| is_unwanted(column)) {
        columns.retain(|&column| !is_unwanted(column));
    }
}

fn filled_cells(table: &[Record], column: usize) -> Vec<&str> {
    let mut cells = Vec::new();
    for record in table {
        let cell = record.cell(column);
        let cell = if column == 0 { without_numbering(cell) } else { cell };
        if !cell.is_empty() {
            cells.push(cell);
        }
    }
    cells
}

fn has_addresses(table: &[Record], column: usize) -> bool {
    let cells = filled_cells(table, column);
    cells.iter().filter(|cell| has_address(cell)).count() * 2 > cells.len()
}

/// Returns whether the column holds ids, birthdays or the like. Some pupils may lack one, so empty
/// cells do not count. But a single digit in a few rows, as in `Emma, 2`, is part of a name.
fn has_digits(table: &[Record], column: usize) -> bool {
    let cells = filled_cells(table, column);
    let is_stray = cells.len() * 2 <= table.len() && cells.iter().all(|cell| cell.len() == 1);
    !is_stray && cells.iter().all(|cell| cell.contains(char::is_numeric))
}

fn starts_with_digits(table: &[Record], column: usize) -> bool {
    filled_cells(table, column).iter().all(|cell| cell.starts_with(char::is_numeric))
}
