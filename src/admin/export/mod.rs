//! Makes a sheet of the boards, the stored results, a contest or a group.

mod boards;
mod column;
mod contest;
mod formats;
mod games;
mod group;
mod spreadsheet;
mod workbook;

pub use formats::{Format, TooLarge};

use anyhow::Result;
use serde::Deserialize;

use crate::model::names::Group;
use crate::store::Snapshot;

/// Says which sheet is wanted. `yore export` fills it from its flags, and the host's page from a
/// download's query. With nothing set, it is the sheet of the boards.
#[derive(Deserialize)]
pub struct Sheet {
    #[serde(default)]
    pub games: bool,
    pub contest: Option<String>,
    pub group: Option<String>,
}

/// Why there is no sheet, although the database could be read.
#[derive(Debug, thiserror::Error)]
pub enum NoSheet {
    #[error("No contest is called {0}.")]
    NoContest(String),
    #[error("No group is called {0}.")]
    NoGroup(Group),
}

/// Tells whether all of a contest's results are on disk. Until they are, its places may be wrong
/// and are left out.
pub type IsFinal<'a> = &'a dyn Fn(&str) -> bool;

impl Sheet {
    /// Returns the whole file, so that the database can be closed before a slow reader gets any.
    pub fn make(&self, snapshot: &Snapshot, format: Format, is_final: IsFinal) -> Result<Vec<u8>> {
        match self {
            Self { contest: Some(name), .. } => contest::sheet(name, snapshot, format, is_final),
            Self { group: Some(name), .. } => {
                group::sheet(&Group::new(name), snapshot, format, is_final)
            }
            Self { games: true, .. } => games::sheet(snapshot, format),
            Self { games: false, .. } => boards::sheet(snapshot, format),
        }
    }
}
