//! Why the database cannot be written.

use std::path::PathBuf;

use rusqlite::ErrorCode;

/// A fault that stops every write until the host mends it. Each message has the cause and its own
/// remedy, and goes to the log, `status` and the host's page.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Trouble {
    #[error(
        "Another program holds a lock on the database. Close that program, and do not stop Yore."
    )]
    Locked,
    #[error(
        "{} was deleted or replaced. Put it back, or stop Yore and restore a backup.",
        .0.display()
    )]
    Deleted(PathBuf),
    #[error("The database is damaged ({0}). Stop Yore and restore a backup.")]
    Damaged(String),
    #[error("The disk is full or failing ({0}). Make room on it, and do not stop Yore.")]
    Disk(String),
}

impl From<&rusqlite::Error> for Trouble {
    fn from(cause: &rusqlite::Error) -> Self {
        use ErrorCode::{
            ConstraintViolation, DatabaseBusy, DatabaseCorrupt, NotADatabase, Unknown,
        };
        match cause.sqlite_error_code() {
            Some(DatabaseBusy) => Self::Locked,
            // `Unknown` is SQLite's code for a table or a column that has gone.
            None | Some(DatabaseCorrupt | NotADatabase | ConstraintViolation | Unknown) => {
                Self::Damaged(cause.to_string())
            }
            Some(_) => Self::Disk(cause.to_string()),
        }
    }
}
