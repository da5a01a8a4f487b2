//! The one thread that writes to the database. It commits all that is pending at once, so that
//! many results share one wait for the disk.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use jiff::civil::Date;
use rusqlite::{Connection, ErrorCode, Result, Transaction, TransactionBehavior};
use strum::VariantArray;
use tokio::sync::mpsc;
use tracing::{info, warn};

use super::boards::{self, RankChange};
use super::contests::Contests;
use super::files::DatabaseFiles;
use super::pending::Changes;
use super::prune::Pruner;
use super::tables::entrants::{self, Entry};
use super::tables::{controls, players, results, saves, series, totals};
use super::{QUEUE_CAPACITY, RECENT_WINS, Shared, StoreError};
use crate::game::Kind;
use crate::model::{BoardId, Finished, League, Name, Recorded, Tally};

/// After a batch this large, the next gets a moment to fill, so that more share its commit.
const BUSY_BATCH: usize = 4;
const BATCH_DELAY: Duration = Duration::from_millis(10);
/// How long one try at the pending writes waits for another program's lock.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

pub enum Job {
    /// Write what is pending.
    Flush,
    /// Runs after the results and saves that were pending before it.
    Task(Box<dyn FnOnce(&mut Writer) + Send>),
    Stop,
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("another program holds a lock on it")]
    Locked,
    #[error("{} was deleted or replaced; put it back, or stop Yore and restore a backup", .0.display())]
    Deleted(PathBuf),
    #[error("{0}; is the disk full or failing?")]
    Other(rusqlite::Error),
}

impl From<rusqlite::Error> for WriteError {
    fn from(cause: rusqlite::Error) -> Self {
        let is_locked = cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy);
        if is_locked { Self::Locked } else { Self::Other(cause) }
    }
}

impl From<WriteError> for StoreError {
    fn from(_: WriteError) -> Self {
        Self
    }
}

pub struct Writer {
    db: Connection,
    files: DatabaseFiles,
    pub shared: Arc<Shared>,
    keep_replays: u32,
    /// One for each league.
    pruners: Vec<Pruner>,
}

/// A result that is in the open transaction.
struct Inserted {
    id: i64,
    /// On its own board, and then on the week's. A contest's game has none.
    tallies: Vec<(BoardId, Tally)>,
    /// For a contest's game, the entrant's totals with it.
    entry: Option<Entry>,
    first_win_without_password: bool,
}

impl Writer {
    pub fn new(
        db: Connection,
        files: DatabaseFiles,
        shared: Arc<Shared>,
        keep_replays: u32,
    ) -> Result<Self> {
        let mut writer = Self { db, files, shared, keep_replays, pruners: Vec::new() };
        boards::all_time().try_for_each(|id| writer.shared.boards.load(&writer.db, id))?;
        writer.load()?;
        Ok(writer)
    }

    pub fn run(mut self, mut queue: mpsc::Receiver<Job>) {
        let mut jobs = Vec::new();
        while queue.blocking_recv_many(&mut jobs, QUEUE_CAPACITY) > 0 {
            let written = self.flush();
            for job in jobs.drain(..) {
                match job {
                    Job::Flush => {}
                    Job::Task(task) => task(&mut self),
                    Job::Stop => queue.close(),
                }
            }
            if written >= BUSY_BATCH {
                thread::sleep(BATCH_DELAY);
            }
        }
    }

    /// Runs `change` in a transaction, and keeps track of whether writing works. It waits for
    /// another program's lock until `deadline`.
    pub fn write<T>(
        &self,
        deadline: Instant,
        change: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T, WriteError> {
        let started = Instant::now();
        let try_change = || {
            self.db.busy_timeout(deadline.saturating_duration_since(started))?;
            // A transaction that began by reading would not wait for the lock.
            let transaction = Transaction::new_unchecked(&self.db, TransactionBehavior::Immediate)?;
            let value = change(&transaction)?;
            if let Some(file) = self.files.missing() {
                return Err(WriteError::Deleted(file.to_owned()));
            }
            transaction.commit()?;
            Ok(value)
        };
        let outcome = try_change();
        self.shared.metrics.store_commit_seconds.observe(started.elapsed().as_secs_f64());
        let was_failing = self.shared.is_failing.swap(outcome.is_err(), Relaxed);
        match &outcome {
            Ok(_) if was_failing => info!("the database can be written again"),
            Ok(_) => {}
            Err(cause) => self.shared.log_failure("write to", cause),
        }
        outcome
    }

    /// Checks that the files are there, and keeps only the current boards in memory.
    pub fn clean_up(&mut self, today: Date) {
        if self.files.missing().is_some() {
            self.shared.is_failing.store(true, Relaxed);
        }
        self.shared.boards.unload_all_but_current(today);
        let current = League::VARIANTS.iter().flat_map(|&league| {
            let weeks =
                Kind::VARIANTS.iter().map(move |&kind| BoardId::of_week(kind, today, league));
            weeks.chain([BoardId::Daily(today, league)])
        });
        for id in current {
            if let Err(cause) = self.shared.boards.load(&self.db, id) {
                self.shared.log_failure("read", &cause);
            }
        }
    }

    /// Removes players from the disk and from memory.
    pub fn forget(&mut self, gone: &BTreeSet<Name>, deadline: Instant) -> Result<(), WriteError> {
        self.write(deadline, |db| players::remove(db, gone))?;
        self.shared.pending.lock().forget(|name| gone.contains(name));
        gone.iter().for_each(|name| self.shared.boards.forget(name));
        if let Err(cause) = self.erase_old_copies() {
            warn!(%cause, "traces of the forgotten players may stay in the database's files");
        }
        self.reload()
    }

    /// Free pages and the log may hold older copies of rows that are deleted.
    fn erase_old_copies(&self) -> Result<(), WriteError> {
        // The working copy is as large as the database, so it goes to a file.
        let vacuumed = self.db.execute_batch("PRAGMA temp_store = FILE; VACUUM");
        self.db.execute_batch("PRAGMA temp_store = MEMORY").and(vacuumed)?;
        let is_blocked =
            self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if is_blocked { Err(WriteError::Locked) } else { Ok(()) }
    }

    /// Reads again all that memory holds of the database, but for the boards.
    pub fn reload(&mut self) -> Result<(), WriteError> {
        Ok(self.load().inspect_err(|cause| self.shared.log_failure("read", cause))?)
    }

    fn load(&mut self) -> Result<()> {
        let shift = self.shared.contests.read().shift;
        let contests = Contests::load(&self.db, shift)?;
        *self.shared.contests.write() = contests;
        *self.shared.controls.lock() = controls::get(&self.db)?;
        let pruner = |&league| Pruner::new(&self.db, league, self.keep_replays);
        self.pruners = League::VARIANTS.iter().map(pruner).collect::<Result<_>>()?;
        let guarded = players::guarded(&self.db)?.iter().collect();
        *self.shared.guarded.lock() = guarded;
        let wins = results::wins_of_people(&self.db, RECENT_WINS as u32)?;
        *self.shared.recent_wins.lock() = wins;
        Ok(())
    }

    /// Writes what is pending in one transaction. Returns how many changes that was.
    fn flush(&mut self) -> usize {
        let changes = {
            let (contests, mut pending) = (self.shared.contests.read(), self.shared.pending.lock());
            // A game may end just as its contest is cancelled, or its player is taken out.
            pending.drop_results(|Finished { player, game, .. }| {
                game.mode.contest().is_some_and(|id| !contests.takes_games_of(id, player))
            });
            pending.changes().clone()
        };
        if changes.len() == 0 && !self.shared.is_failing.load(Relaxed) {
            return 0;
        }
        let mut pruners = self.pruners.clone();
        match self.write(Instant::now() + LOCK_TIMEOUT, |db| self.apply(db, &changes, &mut pruners))
        {
            Ok(inserted) => {
                self.pruners = pruners;
                let results = changes.results.iter().zip(inserted);
                let recorded = results.map(|(result, row)| self.publish(result, row)).collect();
                self.shared.pending.lock().mark_written(&changes, recorded);
                return changes.len();
            }
            // A lock soon passes, so the players wait for the next try.
            Err(WriteError::Locked) => {}
            Err(WriteError::Deleted(_) | WriteError::Other(_)) => {
                self.shared.pending.lock().release_waiters();
            }
        }
        0
    }

    fn apply(
        &self,
        db: &Connection,
        changes: &Changes,
        pruners: &mut [Pruner],
    ) -> Result<Vec<Inserted>> {
        if changes.len() == 0 {
            // Anything at all, to learn whether the disk has room again.
            db.pragma_update(None, "application_id", super::open::APPLICATION_ID)?;
        }
        for ((player, slot), save) in &changes.saves {
            match save {
                Some(save) => saves::put(db, player, save)?,
                None => saves::remove(db, player, *slot)?,
            }
        }
        let mut tallies = HashMap::new();
        let inserted = changes.results.iter().map(|result| self.insert(db, result, &mut tallies));
        let inserted = inserted.collect::<Result<_>>()?;
        for pruner in pruners {
            let added = changes.results.iter().filter(|it| it.game.league == pruner.league());
            pruner.after_adding(db, added.count() as u32)?;
        }
        Ok(inserted)
    }

    /// `tallies` holds those that this transaction has changed, which the boards do not show yet.
    fn insert(
        &self,
        db: &Connection,
        finished: &Finished,
        tallies: &mut HashMap<(BoardId, Name), Tally>,
    ) -> Result<Inserted> {
        let Finished { player, game, cause, .. } = finished;
        let id = results::insert(db, finished)?;
        series::put_finished(db, id, finished)?;
        let mut inserted =
            Inserted { id, tallies: Vec::new(), entry: None, first_win_without_password: false };
        if let Some(contest) = game.mode.contest() {
            let starts = self.shared.contests.read().find(contest).and_then(|it| it.starts);
            let entry = entrants::get(db, contest, player)?.after(id, finished, starts);
            entrants::update(db, contest, player, &entry)?;
            return Ok(Inserted { entry: Some(entry), ..inserted });
        }
        for board in [game.board()].into_iter().chain(finished.week_board()) {
            let (boards, key) = (&self.shared.boards, (board, player.clone()));
            boards.load(db, board)?;
            let before = tallies.get(&key).copied().or_else(|| boards.tally(board, player));
            if before.is_none() {
                players::add(db, player)?;
            }
            let tally =
                before.unwrap_or_default().after(board, id, cause.is_win(), game.record.turns());
            totals::put(db, board, player, &tally)?;
            tallies.insert(key, tally);
            inserted.tallies.push((board, tally));
            if cause.is_win() && tally.wins == 1 {
                inserted.first_win_without_password |= players::note_win(db, player)?;
            }
        }
        Ok(inserted)
    }

    /// Puts a result that is on disk on its board.
    fn publish(&self, finished: &Finished, inserted: Inserted) -> Recorded {
        let Inserted { id, tallies, entry, first_win_without_password } = inserted;
        if finished.cause.is_win() && finished.game.league == League::People {
            let mut wins = self.shared.recent_wins.lock();
            wins.insert(0, finished.summary(id));
            wins.truncate(RECENT_WINS);
        }
        let board = finished.game.board();
        let mut change =
            entry.and_then(|entry| self.shared.contests.write().publish(finished, entry));
        for (board, tally) in tallies {
            let on_this_board = self.shared.boards.set(board, &finished.player, tally);
            change.get_or_insert(on_this_board);
        }
        let RankChange { old_rank, rank, players, new_leader } = change.unwrap_or_default();
        Recorded { id, board, old_rank, rank, players, new_leader, first_win_without_password }
    }
}
