//! Reads the database from outside the server, whether or not one is running.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use strum::VariantArray;
use tokio_util::sync::CancellationToken;

use super::contents::Contents;
use super::open;
use super::open_error::OpenError;
use super::tables::{contests, daily, players, results, series, totals};
use super::{boards, files, folder_lock};
use crate::model::contests::StoredContest;
use crate::model::names::{Group, Name};
use crate::model::play::Summary;
use crate::model::scores::{Board, BoardId, League, Order, Ranking, Tally};
use crate::model::series::Outcome;

/// A read-only view of a database, for `backup`, `export` and `restore`. Opening and counting are
/// quick. Whatever reads the contents first checks every page.
pub struct Snapshot {
    db: Connection,
    file: PathBuf,
    pub contents: Contents,
    /// A shared lock on the data folder. If no server was running, it keeps one from starting.
    pub(super) lock: Option<File>,
}

/// Every stored result, oldest first, with the contests that some of them belong to.
pub struct AllResults {
    pub results: Vec<Summary>,
    pub contests: Vec<StoredContest>,
}

/// One contest, with its finished games.
pub struct PlayedContest {
    pub stored: StoredContest,
    /// This says how each game went, by its player and its number.
    pub outcomes: HashMap<Name, BTreeMap<u16, Outcome>>,
}

/// A group, as its sheet shows it.
pub struct StoredGroup {
    /// They are in order of name.
    pub members: Vec<GroupMember>,
    /// These were opened for the group, or one of its members has entered them.
    pub contests: Vec<StoredContest>,
}

/// One member of a group, with their ranked totals in each league.
pub struct GroupMember {
    pub name: Name,
    pub people: Tally,
    pub bots: Tally,
    pub daily_days: u32,
}

impl Snapshot {
    pub fn open(file: &Path) -> Result<Self, OpenError> {
        if let Some(folder) = file.parent().filter(|folder| folder.is_file()) {
            return Err(OpenError::NotAFolder(folder.to_owned()));
        }
        if let Ok(false) = file.try_exists() {
            return Err(OpenError::Missing(file.to_owned()));
        }
        let failed = |cause| OpenError::from_sqlite(file, &cause);
        let lock = File::open(file.with_file_name(folder_lock::FILE_NAME)).ok();
        let is_served = lock.as_ref().is_some_and(|lock| lock.try_lock_shared().is_err());
        let opened = if is_served { open::reader(file) } else { open_at_rest(file) };
        let db = opened.map_err(failed)?;
        open::check_layout(&db, file)?;
        let contents = Contents::of(&db, file).map_err(failed)?;
        Ok(Self { db, file: file.to_owned(), contents, lock })
    }

    /// Whether a path leads to the database's own file, or its log or that log's index.
    pub fn is_made_of(&self, path: &Path) -> bool {
        files::is_part_of(&self.file, path)
    }

    /// Checks every index against its table, which opening does not. A copy of the database would
    /// otherwise inherit a damaged index.
    pub fn check_indexes(&self) -> Result<(), OpenError> {
        open::check_pages(&self.db, &self.file)?;
        let failed = |cause| OpenError::from_sqlite(&self.file, &cause);
        if open::passes(&self.db, "integrity_check").map_err(failed)? {
            return Ok(());
        }
        let cause = "an index does not match its table, which SQLite's REINDEX may mend".into();
        Err(OpenError::Damaged { file: self.file.clone(), cause })
    }

    /// Makes any query or copy fail soon after this token is cancelled.
    pub fn give_up_on(&mut self, stopping: CancellationToken) -> rusqlite::Result<()> {
        open::give_up_on(&mut self.db, stopping)
    }

    pub fn count_results(&self) -> Result<usize, OpenError> {
        self.count("SELECT count(*) FROM results")
    }

    pub fn count_board_rows(&self) -> Result<usize, OpenError> {
        self.count("SELECT count(*) FROM totals")
    }

    fn count(&self, sql: &str) -> Result<usize, OpenError> {
        let counted = self.db.query_row(sql, [], |row| row.get::<_, u32>(0));
        let count = counted.map_err(|cause| OpenError::from_sqlite(&self.file, &cause))?;
        Ok(count as usize)
    }

    /// Writes the database as of one moment into an empty file.
    pub fn copy_into(&self, empty: &Path) -> rusqlite::Result<()> {
        open::copy_into(&self.db, empty)
    }

    pub fn results(&self) -> Result<AllResults, OpenError> {
        self.read_newest_format(|db| {
            Ok(AllResults { results: results::all(db)?, contests: contests::all(db)? })
        })
    }

    /// Returns the contest with this name, if there is one.
    pub fn contest(&self, name: &str) -> Result<Option<PlayedContest>, OpenError> {
        self.read_newest_format(|db| {
            let found =
                contests::all(db)?.into_iter().find(|stored| stored.contest.is_called(name));
            let Some(stored) = found else { return Ok(None) };
            let mut outcomes = HashMap::new();
            for (player, _) in &stored.entries {
                let games = series::outcomes(db, player, stored.contest.series.id)?;
                outcomes.insert(player.clone(), games);
            }
            Ok(Some(PlayedContest { stored, outcomes }))
        })
    }

    pub fn group(&self, group: &Group) -> Result<StoredGroup, OpenError> {
        self.read_newest_format(|db| {
            let members = members_of(db, group)?;
            let mut contests = contests::all(db)?;
            contests.retain(|stored| {
                let has_member = stored.entries.iter().any(|(name, _)| members.contains_key(name));
                has_member || stored.contest.group.as_ref() == Some(group)
            });
            Ok(StoredGroup { members: members.into_values().collect(), contests })
        })
    }

    fn read_newest_format<T>(
        &self,
        read: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, OpenError> {
        open::check_pages(&self.db, &self.file)?;
        let failed = |cause| OpenError::from_sqlite(&self.file, &cause);
        let db = self.db.unchecked_transaction().map_err(failed)?;
        if !open::is_newest_format(&db).map_err(failed)? {
            return Err(OpenError::Older(self.file.clone()));
        }
        read(&db).map_err(failed)
    }

    /// Returns the all-time boards and then each day's, with all their rows.
    pub fn boards(&self) -> Result<Vec<Board>, OpenError> {
        open::check_pages(&self.db, &self.file)?;
        let read = || {
            let db = self.db.unchecked_transaction()?;
            let mut ids: Vec<_> = boards::all_time().collect();
            for day in totals::days(&db)? {
                for &league in League::VARIANTS {
                    ids.push(BoardId::Daily(day, league));
                }
            }
            let mut boards = Vec::new();
            for id in ids {
                let ranking = Ranking::new(Order::of(id), totals::of_board(&db, id)?);
                boards.push(Board { id, rows: ranking.rows().collect() });
            }
            Ok(boards)
        };
        read().map_err(|cause| OpenError::from_sqlite(&self.file, &cause))
    }
}

fn members_of(db: &Connection, group: &Group) -> rusqlite::Result<BTreeMap<Name, GroupMember>> {
    let mut members = BTreeMap::new();
    for (name, own_group) in players::groups(db)? {
        if own_group != *group {
            continue;
        }
        let member = GroupMember {
            name: name.clone(),
            people: Tally::default(),
            bots: Tally::default(),
            daily_days: daily::record(db, &name)?.days,
        };
        members.insert(name, member);
    }
    for board in boards::all_time() {
        for (name, tally) in totals::of_board(db, board)? {
            let Some(member) = members.get_mut(&name) else { continue };
            let sum = match board.league() {
                League::People => &mut member.people,
                League::Bots => &mut member.bots,
            };
            sum.games = sum.games.saturating_add(tally.games);
            sum.wins = sum.wins.saturating_add(tally.wins);
        }
    }
    Ok(members)
}

/// Opens a database that no server is using, and writes nothing at all: SQLite's usual way makes
/// two files beside it, which a read-only folder or a full disk does not allow.
fn open_at_rest(file: &Path) -> rusqlite::Result<Connection> {
    let file = files::behind_links(file);
    let path = file.to_string_lossy().replace('%', "%25").replace('?', "%3f").replace('#', "%23");
    // A log that a kill has left is read with its index in memory, which needs an exclusive
    // connection. A read-only file cannot be locked for that, so the connection takes no locks.
    let has_log = files::beside(&file, "-wal").exists();
    let without_locks = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };
    let option = if has_log { without_locks } else { "immutable=1" };
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(format!("file:{path}?{option}"), flags)?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY")?;
    Ok(db)
}
