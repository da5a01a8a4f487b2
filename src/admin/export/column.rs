//! A column of a sheet.

/// People choose what is in these fields, so a spreadsheet might take it for a date or a formula.
const FREE_TEXT: [&str; 2] = ["/name", "/contest"];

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

    pub fn is_free_text(&self) -> bool {
        FREE_TEXT.contains(&self.pointer.as_str())
    }
}
