//! The one thread that writes to the database. It commits all that is pending at once, so that
//! many results share one wait for the disk.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jiff::civil::Date;
use rusqlite::{Connection, ErrorCode, Result, Transaction, TransactionBehavior};
use strum::VariantArray;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tracing::{error, info};

use super::commit::{self, Applied, Commit};
use super::files::DatabaseFiles;
use super::pending::Batch;
use super::prune::Pruner;
use super::tables::{controls, players, results};
use super::{QUEUE_CAPACITY, RECENT_WINS, Shared, StoreError, Trouble, boards, open};
use crate::model::names::Name;
use crate::model::scores::League;

/// After a batch with this many results, the next gets a moment to fill, so that more share its
/// commit.
const BUSY_BATCH: usize = 4;
const BATCH_DELAY: Duration = Duration::from_millis(10);
/// How long one try at the pending writes waits for another program's lock.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);
/// How long a commit may stay only in SQLite's log. Hosts may copy `yore.db` without the log, so
/// that file must not lag far behind.
const CHECKPOINT_AFTER: Duration = Duration::from_secs(5);

/// What `Store` asks of the writer thread.
pub enum Job {
    /// Only wakes the writer, which writes what is pending before any job.
    Flush,
    /// Runs a function, after the writer has tried the writes that were pending before it.
    Task(Box<dyn FnOnce(&mut Writer) + Send>),
    Stop,
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error(transparent)]
    Trouble(#[from] Trouble),
    #[error("it refuses the record: {0}")]
    Refused(rusqlite::Error),
    #[error("Yore is stopping")]
    Interrupted,
}

impl From<rusqlite::Error> for WriteError {
    fn from(cause: rusqlite::Error) -> Self {
        if cause.sqlite_error_code() == Some(ErrorCode::OperationInterrupted) {
            Self::Interrupted
        } else if commit::is_refusal(&cause) {
            Self::Refused(cause)
        } else {
            Self::Trouble(Trouble::from(&cause))
        }
    }
}

impl From<WriteError> for StoreError {
    fn from(_: WriteError) -> Self {
        Self
    }
}

/// The state of the writer thread, which owns the server's only writable connection. `Store` sends
/// it jobs. It commits the pending writes and then updates the boards in memory.
pub struct Writer {
    db: Connection,
    files: DatabaseFiles,
    pub shared: Arc<Shared>,
    keep_replays: u32,
    /// There is one for each league.
    pruners: Vec<Pruner>,
    /// The time of the oldest commit that is still only in SQLite's log.
    logged_since: Option<Instant>,
}

impl Writer {
    pub fn new(
        db: Connection,
        files: DatabaseFiles,
        shared: Arc<Shared>,
        keep_replays: u32,
    ) -> Result<Self> {
        let mut writer = Self {
            db,
            files,
            shared,
            keep_replays,
            pruners: Vec::new(),
            logged_since: Some(Instant::now()),
        };
        for id in boards::all_time() {
            writer.shared.boards.load(&writer.db, id)?;
        }
        writer.load()?;
        Ok(writer)
    }

    pub fn run(mut self, mut queue: mpsc::Receiver<Job>) {
        let mut jobs = Vec::new();
        while queue.blocking_recv_many(&mut jobs, QUEUE_CAPACITY) > 0 {
            let results = self.flush();
            for job in jobs.drain(..) {
                match job {
                    Job::Flush => {}
                    Job::Task(task) => task(&mut self),
                    Job::Stop => queue.close(),
                }
            }
            if results >= BUSY_BATCH {
                thread::sleep(BATCH_DELAY);
            }
        }
    }

    /// Runs `change` in a transaction. It waits for another program's lock until `deadline`.
    pub fn write<T>(
        &mut self,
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
                return Err(Trouble::Deleted(file.to_owned()).into());
            }
            transaction.commit()?;
            Ok(value)
        };
        let outcome = try_change();
        self.shared.metrics.store_commit_seconds.observe(started.elapsed().as_secs_f64());
        match &outcome {
            Ok(_) => self.logged_since = self.logged_since.or(Some(started)),
            Err(WriteError::Refused(_) | WriteError::Interrupted) => {}
            Err(WriteError::Trouble(trouble)) => self.note_failure(trouble.clone()),
        }
        outcome
    }

    /// Logs a failure and marks the store as failing, until a later `flush` succeeds.
    fn note_failure(&self, trouble: Trouble) {
        self.shared.log_failure("write to", &trouble);
        self.shared.progress.send_modify(|progress| progress.trouble = Some(trouble));
    }

    /// Checks that the files are there, empties SQLite's log, and keeps only the current boards
    /// in memory.
    pub fn clean_up(&mut self, today: Date) {
        if let Some(file) = self.files.missing() {
            self.note_failure(Trouble::Deleted(file.to_owned()));
        } else if self.logged_since.is_some_and(|since| since.elapsed() >= CHECKPOINT_AFTER) {
            // If a reader is in the way, the next call tries again.
            let _ = self.checkpoint(Duration::ZERO);
        }
        self.shared.boards.unload_all_but_current(today);
        for id in boards::of_week_and_day(today) {
            if let Err(cause) = self.shared.boards.load(&self.db, id) {
                self.shared.log_failure("read", &cause);
            }
        }
    }

    /// Runs work that can take many seconds. If the server begins to stop, SQLite undoes the work,
    /// so that the players' last saves get their turn.
    pub fn unless_stopping<T>(
        &mut self,
        stopping: CancellationToken,
        work: impl FnOnce(&mut Self) -> Result<T, WriteError>,
    ) -> Result<T, WriteError> {
        if stopping.is_cancelled() {
            return Err(WriteError::Interrupted);
        }
        open::give_up_on(&mut self.db, stopping)?;
        let outcome = work(self);
        self.db.progress_handler(0, None::<fn() -> bool>)?;
        outcome
    }

    /// Rebuilds the database and empties its log, since both may hold copies of deleted rows.
    pub fn erase_traces(&mut self, stopping: CancellationToken) -> Result<(), WriteError> {
        // The working copy is as large as the database, so it goes to a file.
        self.db.execute_batch("PRAGMA temp_store = FILE")?;
        let vacuumed =
            self.unless_stopping(stopping, |writer| Ok(writer.db.execute_batch("VACUUM")?));
        self.db.execute_batch("PRAGMA temp_store = MEMORY")?;
        // This also frees the room that a failed VACUUM has taken in the log.
        let emptied = self.checkpoint(LOCK_TIMEOUT);
        vacuumed.and(emptied)
    }

    /// Moves all that is in SQLite's log into the database, and empties the log.
    fn checkpoint(&mut self, wait: Duration) -> Result<(), WriteError> {
        self.db.busy_timeout(wait)?;
        let is_blocked =
            self.db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if is_blocked {
            return Err(Trouble::Locked.into());
        }
        self.logged_since = None;
        Ok(())
    }

    /// Reloads everything that is cached from the database, except the boards and the contests.
    pub fn load(&mut self) -> Result<()> {
        *self.shared.controls.lock() = controls::get(&self.db)?;
        let pruner = |&league| Pruner::new(&self.db, league, self.keep_replays);
        self.pruners = League::VARIANTS.iter().map(pruner).collect::<Result<_>>()?;
        let groups = players::groups(&self.db)?;
        let with_letters = |name: &Name| (Name::bare_letters(name.as_str()), name.clone());
        let members_by_letters = groups.keys().map(with_letters).collect();
        *self.shared.members_by_letters.lock() = members_by_letters;
        *self.shared.groups.lock() = groups;
        let guarded = players::guarded(&self.db)?.iter().collect();
        *self.shared.guarded.lock() = guarded;
        let wins = results::wins_of_people(&self.db, RECENT_WINS as u32)?;
        *self.shared.recent_wins.lock() = wins;
        Ok(())
    }

    /// Writes what is pending in one transaction. Returns how many results that was.
    fn flush(&mut self) -> usize {
        let batch = self.shared.pending.lock().batch();
        let was_failing = self.shared.progress.borrow().trouble.is_some();
        let has_work = !batch.writes.is_empty() || batch.wants_check || was_failing;
        let outcome = if has_work { self.commit(&batch) } else { Ok(Vec::new()) };
        match outcome {
            Ok(applied) => {
                self.publish(&batch, applied);
                if was_failing {
                    info!("the database can be written again");
                }
                batch.writes.iter().filter_map(|write| write.result()).count()
            }
            // A lock soon passes, so the players wait for the next try.
            Err(WriteError::Trouble(Trouble::Locked)) => 0,
            Err(_) => {
                self.shared.pending.lock().release_recorders();
                self.shared.progress.send_modify(|progress| progress.failed = batch.serial);
                0
            }
        }
    }

    /// Brings memory up to date with a batch that is on disk, and answers those who wait for it.
    fn publish(&self, batch: &Batch, applied: Vec<Applied>) {
        let mut statuses = Vec::with_capacity(applied.len());
        for (write, applied) in batch.writes.iter().zip(applied) {
            statuses.push(commit::publish(write, applied, &self.db, &self.shared));
        }
        self.shared.pending.lock().mark_written(batch, statuses);
        self.shared.progress.send_modify(|progress| {
            progress.written = batch.serial;
            progress.trouble = None;
        });
    }

    /// Commits a batch. A write that the database refuses is set aside, and the rest are tried
    /// again.
    fn commit(&mut self, batch: &Batch) -> Result<Vec<Applied>, WriteError> {
        let shared = self.shared.clone();
        // The reason for each refusal, by the index of its write in the batch.
        let mut refused = HashMap::<usize, String>::new();
        loop {
            // A transaction that fails must leave the pruners as they were.
            let mut pruners = self.pruners.clone();
            let mut applied = Vec::new();
            let outcome = self.write(Instant::now() + LOCK_TIMEOUT, |db| {
                if batch.writes.is_empty() {
                    // Any write will do to find out whether the disk has room.
                    db.pragma_update(None, "application_id", open::APPLICATION_ID)?;
                }
                let mut commit = Commit::new(db, &shared.boards, &mut pruners);
                for (index, write) in batch.writes.iter().enumerate() {
                    applied.push(match refused.get(&index) {
                        Some(reason) => commit.set_aside(write, reason)?,
                        None => commit.apply(write)?,
                    });
                }
                commit.finish()
            });
            // If a write has failed, it is the one after those that were applied.
            let index = applied.len();
            match outcome {
                Err(WriteError::Refused(cause))
                    if index < batch.writes.len() && !refused.contains_key(&index) =>
                {
                    refused.insert(index, cause.to_string());
                }
                Err(WriteError::Refused(cause)) => {
                    self.note_failure(Trouble::from(&cause));
                    return Err(WriteError::Refused(cause));
                }
                Err(cause) => return Err(cause),
                Ok(()) => {
                    for (index, reason) in refused {
                        let player = batch.writes[index].player().map(Name::as_str);
                        error!(
                            player,
                            reason, "the database has refused a record, which is set aside"
                        );
                        shared.metrics.store_failures.inc();
                    }
                    self.pruners = pruners;
                    return Ok(applied);
                }
            }
        }
    }
}
