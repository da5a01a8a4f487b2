//! One row of a list, as cells.

/// One row that is not blank.
pub struct Record {
    /// This is the number of its first line, as an editor counts.
    pub line: usize,
    pub text: String,
    pub cells: Vec<String>,
    /// In the last row, this is the sign of a quotation mark that runs to the end of the text.
    pub ends_in_line_break: bool,
}

impl Record {
    /// A row that is too short has empty cells.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}
