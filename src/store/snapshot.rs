//! Reads the database from outside the server, whether or not one is running.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use strum::VariantArray;

use super::open::{self, OpenError};
use super::standings::Standings;
use super::tables::{contests, results, series, totals};
use super::{ContestStanding, boards, files};
use crate::model::{Board, BoardId, Contest, Entrant, League, Outcome, Summary};

pub struct Snapshot {
    db: Connection,
    file: PathBuf,
}

pub struct ContestResults {
    pub contest: Contest,
    /// People and then bots, each best first.
    pub rows: Vec<(Entrant, Vec<Outcome>)>,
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

    /// The results, oldest first, and the contests that they may be of.
    pub fn results(&self) -> Result<(Vec<Summary>, Vec<Contest>), OpenError> {
        self.read_newest_format(|db| Ok((results::all(db)?, contests::all(db)?)))
    }

    /// `None` if no contest has that name.
    pub fn contest(&self, name: &str) -> Result<Option<ContestResults>, OpenError> {
        self.read_newest_format(|db| {
            let contest = contests::all(db)?.into_iter().find(|it| it.is_called(name));
            let Some(contest) = contest else { return Ok(None) };
            let with_games = |entrant: Entrant| {
                Ok((entrant.clone(), series::outcomes(db, &entrant.row.name, contest.series.id)?))
            };
            let standing = ContestStanding::load(db, contest.clone())?;
            let rows =
                standing.rows(usize::MAX).map(with_games).collect::<rusqlite::Result<_>>()?;
            Ok(Some(ContestResults { contest, rows }))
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
