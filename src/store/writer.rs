//! The one thread that touches the database. It commits all that is queued at once, so that
//! many results share one wait for the disk.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use rusqlite::{Connection, Result};
use strum::VariantArray;
use tokio::sync::{mpsc, oneshot};
use tracing::{error, info};

use super::boards::{self, RankChange};
use super::pending::PendingSaves;
use super::tables::{players, results, totals};
use super::{Shared, StoreError};
use crate::metrics::Metrics;
use crate::model::{Finished, League, Name, RateLimiter, Recorded, Save, Tally};

const MAX_IN_BATCH: usize = 2048;
/// After a batch this large, the next gets a moment to fill, so that more share its commit.
const BUSY_BATCH: usize = 4;
const BATCH_DELAY: Duration = Duration::from_millis(3);
/// After `keep_replays` is lowered, the excess goes a little at a time.
const MAX_PRUNED_AT_ONCE: u32 = 4096;

pub type Answer<T> = oneshot::Sender<Result<T, StoreError>>;
type Task = Box<dyn FnOnce(&mut Writer) + Send>;

pub enum Job {
    Record(Finished, Timestamp, Answer<Recorded>),
    Save(Name, Save, Answer<()>),
    /// Runs after the results and saves that were queued before it.
    Task(Task),
    Stop,
}

pub struct Writer {
    pub db: Connection,
    pub pending: PendingSaves,
    pub shared: Arc<Shared>,
    metrics: Arc<Metrics>,
    keep_replays: u32,
    /// How many results of each league are stored.
    stored: HashMap<League, u32>,
    log_limit: RateLimiter,
}

/// A result that is in the open transaction.
struct Written {
    id: i64,
    tally: Tally,
    first_win_without_password: bool,
}

impl Writer {
    pub fn new(db: Connection, keep_replays: u32, metrics: Arc<Metrics>) -> Result<Self> {
        let mut writer = Self {
            db,
            pending: PendingSaves::default(),
            shared: Arc::default(),
            metrics,
            keep_replays,
            stored: HashMap::new(),
            log_limit: RateLimiter::new(5, Duration::from_secs(10)),
        };
        writer.count_results()?;
        boards::all_time().try_for_each(|id| writer.shared.boards.load(&writer.db, id))?;
        Ok(writer)
    }

    pub fn run(mut self, mut queue: mpsc::Receiver<Job>) {
        let mut jobs = Vec::new();
        while queue.blocking_recv_many(&mut jobs, MAX_IN_BATCH) > 0 {
            let (mut results, mut savers, mut tasks) = (Vec::new(), Vec::new(), Vec::new());
            for job in jobs.drain(..) {
                match job {
                    Job::Record(finished, at, answer) => {
                        self.drop_save(&finished);
                        results.push(((finished, at), answer));
                    }
                    Job::Save(player, save, answer) => {
                        self.pending.set_save(player, save.slot(), Some(save));
                        savers.push(answer);
                    }
                    Job::Task(task) => tasks.push(task),
                    Job::Stop => queue.close(),
                }
            }
            let writes = results.len() + savers.len();
            if writes > 0 {
                self.commit_and_answer(results, savers);
            }
            tasks.into_iter().for_each(|task| task(&mut self));
            if writes >= BUSY_BATCH && queue.len() < MAX_IN_BATCH {
                thread::sleep(BATCH_DELAY);
            }
        }
        self.retry();
    }

    /// Runs `change` in a transaction, and keeps track of whether writing works.
    pub fn write<T>(&mut self, change: impl FnOnce(&Self) -> Result<T>) -> Result<T, StoreError> {
        let started = Instant::now();
        let outcome = self.db.unchecked_transaction().and_then(|transaction| {
            let value = change(self)?;
            transaction.commit().map(|()| value)
        });
        self.metrics.store_commit_seconds.observe(started.elapsed().as_secs_f64());
        let was_failing = self.shared.failing.swap(outcome.is_err(), Relaxed);
        if was_failing && outcome.is_ok() {
            info!("the database can be written again");
        }
        outcome.map_err(|cause| self.log_failure("write to", &cause))
    }

    pub fn read<T>(&mut self, query: impl FnOnce(&mut Self) -> Result<T>) -> Result<T, StoreError> {
        query(self).map_err(|cause| self.log_failure("read", &cause))
    }

    /// Writes the pending saves, or else anything at all, to learn whether the disk has room again.
    pub fn retry(&mut self) {
        if self.shared.failing.load(Relaxed) || !self.pending.is_empty() {
            let caught_up = self.write(|writer| {
                writer.db.pragma_update(None, "application_id", super::open::APPLICATION_ID)?;
                writer.pending.write(&writer.db)
            });
            if caught_up.is_ok() {
                self.pending = PendingSaves::default();
            }
        }
    }

    pub fn count_results(&mut self) -> Result<()> {
        for &league in League::VARIANTS {
            self.stored.insert(league, results::count(&self.db, league)?);
        }
        Ok(())
    }

    /// A finished game is over even if its result cannot be written.
    fn drop_save(&mut self, Finished { player, game, was_saved, .. }: &Finished) {
        if *was_saved {
            self.pending.set_save(player.clone(), game.slot(), None);
        }
        if let Some(daily) = game.mode.daily() {
            self.pending.set_last_daily(player.clone(), daily);
        }
    }

    fn commit_and_answer(
        &mut self,
        results: Vec<((Finished, Timestamp), Answer<Recorded>)>,
        savers: Vec<Answer<()>>,
    ) {
        let (results, recorders): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let committed = self.commit(&results);
        // An answer fails to send only if its connection is gone.
        for saver in savers {
            let _ = saver.send(committed.as_ref().map(drop).map_err(|_| StoreError));
        }
        let mut recorded = committed.unwrap_or_default().into_iter();
        for recorder in recorders {
            let _ = recorder.send(recorded.next().ok_or(StoreError));
        }
    }

    /// One transaction stores the results, updates the totals and removes the saves.
    fn commit(&mut self, results: &[(Finished, Timestamp)]) -> Result<Vec<Recorded>, StoreError> {
        let mut stored = self.stored.clone();
        let written = self.write(|writer| {
            let written = writer.insert(results, &mut stored)?;
            writer.pending.write(&writer.db)?;
            writer.prune(&mut stored)?;
            Ok(written)
        })?;
        self.stored = stored;
        self.pending = PendingSaves::default();
        let publish = |((finished, _), written): (&(Finished, _), Written)| {
            let Written { id, tally, first_win_without_password } = written;
            let board = finished.game.board();
            let RankChange { old_rank, rank, players, new_leader } =
                self.shared.boards.set(board, &finished.player, tally);
            Recorded { id, board, old_rank, rank, players, new_leader, first_win_without_password }
        };
        Ok(results.iter().zip(written).map(publish).collect())
    }

    /// A batch holds at most one result of each player, who has one connection and waits for it.
    fn insert(
        &self,
        results: &[(Finished, Timestamp)],
        stored: &mut HashMap<League, u32>,
    ) -> Result<Vec<Written>> {
        let (db, boards) = (&self.db, &self.shared.boards);
        let insert = |(finished, at): &(Finished, Timestamp)| {
            let Finished { player, game, cause, .. } = finished;
            boards.load(db, game.board())?;
            let before = boards.tally(game.board(), player);
            if before.is_none() {
                players::add(db, player)?;
            }
            let id = results::insert(db, finished, *at)?;
            *stored.entry(game.league).or_default() += 1;
            let tally = before.unwrap_or_default().after(id, cause.is_win(), game.record.turns());
            totals::put(db, game.board(), player, &tally)?;
            let first_win_without_password =
                cause.is_win() && tally.wins == 1 && players::note_win(db, player)?;
            Ok(Written { id, tally, first_win_without_password })
        };
        results.iter().map(insert).collect()
    }

    fn prune(&self, stored: &mut HashMap<League, u32>) -> Result<()> {
        for (&league, count) in stored {
            let excess = count.saturating_sub(self.keep_replays).min(MAX_PRUNED_AT_ONCE);
            if excess > 0 {
                results::remove_oldest(&self.db, league, excess)?;
                *count -= excess;
            }
        }
        Ok(())
    }

    fn log_failure(&mut self, action: &str, cause: &rusqlite::Error) -> StoreError {
        self.metrics.store_failures.inc();
        if self.log_limit.take(Instant::now()) {
            error!(%cause, "cannot {action} the database; is the disk full or failing?");
        }
        StoreError
    }
}
