//! Says which database a command uses and how much it holds, so that a host notices a wrong one.

use std::fmt;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, Result};

/// A database's path and size, which a start, a backup and a restore show to the host.
#[derive(Clone, Debug)]
pub struct Contents {
    pub file: PathBuf,
    /// This is `None` for a new database.
    pub counts: Option<Counts>,
}

#[derive(Clone, Copy, Debug)]
pub struct Counts {
    players: u32,
    results: u32,
}

impl Contents {
    pub(super) fn of(db: &Connection, file: &Path) -> Result<Self> {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
        if format_of(db)? == 0 {
            return Ok(Self { file, counts: None });
        }
        let sql = "SELECT (SELECT count(*) FROM players), (SELECT count(*) FROM results)";
        let (players, results) = db.query_row(sql, [], |row| row.try_into())?;
        Ok(Self { file, counts: Some(Counts { players, results }) })
    }
}

impl fmt::Display for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.display();
        let Some(counts) = self.counts else { return write!(f, "{file}, which is new") };
        let count = |number, word| format!("{number} {word}{}", if number == 1 { "" } else { "s" });
        let players = count(counts.players, "player");
        let results = count(counts.results, "result");
        write!(f, "{file}, with {players} and {results}")
    }
}

pub fn format_of(db: &Connection) -> Result<u32> {
    db.pragma_query_value(None, "user_version", |row| row.get(0))
}
