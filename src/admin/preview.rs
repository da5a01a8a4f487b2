//! The preview of a class list.

use serde::{Deserialize, Serialize};

use super::name_list::Column;
use crate::model::names::Name;

/// What adding a list to a group would do, row by row. The page draws this as a table, and the
/// command line's report is made from it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Preview {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// The list does not have these members of the group.
    pub unlisted: Vec<String>,
    /// This is a fault of the whole list, and not of one row.
    pub fault: Option<String>,
}

/// One line of the list, with the name that it makes.
#[derive(Debug, Serialize, Deserialize)]
pub struct Row {
    pub line: usize,
    pub text: String,
    pub name: String,
    pub kind: Kind,
    /// This says in words what becomes of the row.
    pub note: String,
}

/// What becomes of a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    New,
    Member,
    /// The name is stored outside the group, and the host has not chosen to move it.
    Outsider,
    Moved,
    Skipped,
    Fault,
}

impl Preview {
    /// Returns the names in the rows of one kind.
    pub fn names(&self, kind: Kind) -> Vec<Name> {
        let rows = self.rows.iter().filter(|row| row.kind == kind);
        rows.filter_map(|row| row.name.parse().ok()).collect()
    }
}
