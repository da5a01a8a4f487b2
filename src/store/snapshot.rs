//! Reads the database from outside the server, whether or not one is running.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use strum::VariantArray;

use super::open::{self, OpenError};
use super::standings::Standings;
use super::tables::{contests, results, totals};
use super::{ContestStanding, boards, files};
use crate::model::{Board, BoardId, Contest, League, Name, Summary};

pub struct Snapshot {
    db: Connection,
    file: PathBuf,
}

impl Snapshot {
    pub fn open(folder: &Path) -> Result<Self, OpenError> {
        let file = open::database_in(folder);
        Ok(Self { db: open::read_only(&file)?, file })
    }

    /// Whether a canonical path is the database's own file, or its log or that log's index.
    pub fn is_made_of(&self, path: &Path) -> bool {
        let own = self.file.canonicalize().unwrap_or_default();
        files::EXTENSIONS.iter().any(|ending| own.with_extension(ending) == path)
    }

    /// A fuller check than that of opening: a copy would carry a damaged index along.
    pub fn check_indexes(&self) -> Result<(), OpenError> {
        let failed = |cause| OpenError::from_sqlite(&self.file, &cause);
        if open::passes(&self.db, "integrity_check").map_err(failed)? {
            return Ok(());
        }
        let cause = "an index does not match its table, which SQLite's REINDEX may mend".into();
        Err(OpenError::Damaged { file: self.file.clone(), cause })
    }

    /// Lets another thread cut short what this is doing.
    pub fn interrupt_handle(&self) -> rusqlite::InterruptHandle {
        self.db.get_interrupt_handle()
    }

    /// Writes the database as of one moment into an empty file.
    pub fn copy_into(&self, empty: &Path) -> rusqlite::Result<()> {
        self.db.execute("VACUUM INTO ?", [empty.to_string_lossy()]).map(drop)
    }

    /// Oldest first.
    pub fn results(&self) -> Result<Vec<Summary>, OpenError> {
        self.read_newest_format(results::all)
    }

    /// `None` if no contest has that name.
    pub fn contest(&self, name: &str) -> Result<Option<ContestStanding>, OpenError> {
        self.read_newest_format(|db| {
            let is_named = |it: &Contest| Name::fold(&it.name) == Name::fold(name.trim());
            let contest = contests::all(db)?.into_iter().find(is_named);
            contest.map(|it| ContestStanding::load(db, it)).transpose()
        })
    }

    fn read_newest_format<T>(
        &self,
        read: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, OpenError> {
        let failed = |cause| OpenError::from_sqlite(&self.file, &cause);
        let db = self.db.unchecked_transaction().map_err(failed)?;
        if !open::is_newest_format(&db).map_err(failed)? {
            return Err(OpenError::Older(self.file.clone()));
        }
        read(&db).map_err(failed)
    }

    /// Every row of the all-time boards, then of each day's.
    pub fn boards(&self) -> Result<Vec<Board>, OpenError> {
        let read = || {
            let db = self.db.unchecked_transaction()?;
            let days = totals::days(&db)?.into_iter();
            let daily = days.flat_map(|day| {
                League::VARIANTS.iter().map(move |&league| BoardId::Daily(day, league))
            });
            let board = |id| {
                let standings = Standings::new(id, totals::of_board(&db, id)?);
                Ok(Board { id, rows: standings.rows().collect() })
            };
            boards::all_time().chain(daily).map(board).collect::<rusqlite::Result<_>>()
        };
        read().map_err(|cause| OpenError::from_sqlite(&self.file, &cause))
    }
}
