//! All that lasts: SQLite behind one thread, and the boards in memory in front of it.

#![warn(clippy::wildcard_enum_match_arm)]

mod boards;
mod open;
mod pending;
mod snapshot;
mod standings;
mod tables;
mod writer;

pub use open::OpenError;
pub use snapshot::Snapshot;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{io, thread};

use jiff::Timestamp;
use rusqlite::Connection;
use tokio::sync::{Mutex, mpsc, oneshot};

use crate::game::{Game, Record};
use crate::metrics::Metrics;
use crate::model::{
    Account, Board, BoardId, DailyRun, Finished, Name, PasswordHash, Progress, Recorded, Refusal,
    Sanction, Save, Stats, Summary,
};
use boards::Boards;
use tables::{daily, players, results, sanctions};
use writer::{Answer, Job, Writer};

const QUEUE_CAPACITY: usize = 4096;

/// The database could not be read or written. The log says why.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("The server cannot use its database; its log says why.")]
pub struct StoreError;

impl From<StoreError> for Refusal {
    fn from(_: StoreError) -> Self {
        Self::StorageFailed
    }
}

/// What the writer keeps up to date, and any task may read.
#[derive(Default)]
struct Shared {
    boards: Boards,
    /// The last write failed.
    failing: AtomicBool,
}

/// The way to the database for async tasks.
pub struct Store {
    queue: mpsc::Sender<Job>,
    shared: Arc<Shared>,
    /// Its sender is dropped once the thread has closed the database and unlocked the folder.
    closed: Mutex<mpsc::Receiver<()>>,
}

impl Store {
    /// Also returns the bans and mutes in force.
    pub fn open(
        folder: &Path,
        keep_replays: u32,
        metrics: Arc<Metrics>,
    ) -> Result<(Self, Vec<Sanction>), OpenError> {
        let (lock, file) = (open::lock(folder)?, open::database_in(folder));
        let db = open::writable(&file)?;
        let failed = |cause| OpenError::from_sqlite(&file, &cause);
        let sanctions = sanctions::all(&db).map_err(failed)?;
        let writer = Writer::new(db, keep_replays, metrics).map_err(failed)?;
        match Self::start(writer, Some(lock)) {
            Ok(store) => Ok((store, sanctions)),
            Err(cause) => Err(OpenError::Unusable { file, cause: cause.to_string() }),
        }
    }

    #[cfg(any(test, fuzzing))]
    pub fn in_memory(metrics: Arc<Metrics>) -> Self {
        let db = open::prepare(Connection::open_in_memory().unwrap()).unwrap();
        Self::start(Writer::new(db, 5, metrics).unwrap(), None).unwrap()
    }

    fn start(writer: Writer, lock: Option<File>) -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel(QUEUE_CAPACITY);
        let (running, closed) = mpsc::channel(1);
        let shared = writer.shared.clone();
        thread::Builder::new().name("yore-store".into()).spawn(move || {
            writer.run(jobs);
            // Closing it is not enough while a child process that is starting up shares it.
            let _ = lock.map(|lock| lock.unlock());
            drop(running);
        })?;
        Ok(Self { queue, shared, closed: Mutex::new(closed) })
    }

    /// Finishes all that is queued, and closes the database.
    pub async fn close(&self) {
        let _ = self.queue.send(Job::Stop).await;
        self.closed.lock().await.recv().await;
    }

    pub fn can_write(&self) -> bool {
        !self.shared.failing.load(Relaxed) && !self.queue.is_closed()
    }

    pub fn queued(&self) -> usize {
        QUEUE_CAPACITY - self.queue.capacity()
    }

    /// Tries the disk again after a failure, and frees memory. Call it every few seconds.
    pub async fn clean_up(&self) {
        let clean_up = |writer: &mut Writer| {
            writer.retry();
            writer.shared.boards.unload_past_days();
            Ok(())
        };
        let _ = self.task(clean_up).await;
    }

    /// Returns once the result is on disk.
    pub async fn record(&self, finished: Finished, at: Timestamp) -> Result<Recorded, StoreError> {
        self.ask(|answer| Job::Record(finished, at, answer)).await
    }

    /// Returns once the game is on disk. If that fails, it is kept in memory and tried again.
    pub async fn save(&self, player: Name, save: Save) -> Result<(), StoreError> {
        self.ask(|answer| Job::Save(player, save, answer)).await
    }

    pub async fn account(&self, name: Name) -> Result<Option<Account>, StoreError> {
        self.query(move |db| players::find(db, &name)).await
    }

    pub async fn progress(&self, name: Name) -> Result<Progress, StoreError> {
        self.task(move |writer| writer.read(|w| w.pending.progress(&w.db, &name))).await
    }

    pub async fn set_password(&self, name: Name, hash: PasswordHash) -> Result<(), StoreError> {
        self.change(move |db| players::set_password(db, &name, &hash)).await
    }

    /// Returns whether there was one.
    pub async fn remove_password(&self, name: Name) -> Result<bool, StoreError> {
        self.change(move |db| players::remove_password(db, &name)).await
    }

    pub async fn set_sanction(&self, sanction: Sanction, in_force: bool) -> Result<(), StoreError> {
        self.change(move |db| sanctions::set(db, &sanction, in_force)).await
    }

    /// The run of `fresh`'s day. If there is none yet, `fresh` becomes it.
    pub async fn daily_run(&self, fresh: DailyRun) -> Result<DailyRun, StoreError> {
        self.task(move |writer| match writer.read(|w| daily::find_run(&w.db, fresh.day))? {
            Some(run) => Ok(run),
            None => writer.write(|w| daily::insert_run(&w.db, &fresh)).map(|()| fresh),
        })
        .await
    }

    pub async fn board(
        &self,
        id: BoardId,
        rows: usize,
        asker: Option<&Name>,
    ) -> Result<Board, StoreError> {
        if let Some(board) = self.shared.boards.board(id, rows, asker) {
            return Ok(board);
        }
        let asker = asker.cloned();
        self.task(move |writer| {
            writer.read(|w| w.shared.boards.load(&w.db, id))?;
            writer.shared.boards.board(id, rows, asker.as_ref()).ok_or(StoreError)
        })
        .await
    }

    pub fn stats(&self, name: &Name) -> Stats {
        self.shared.boards.stats(name)
    }

    pub async fn history(&self, name: Name, most: u32) -> Result<Vec<Summary>, StoreError> {
        self.query(move |db| results::of_player(db, &name, most)).await
    }

    pub async fn wins_of_people(&self, most: u32) -> Result<Vec<Summary>, StoreError> {
        self.query(move |db| results::wins_of_people(db, most)).await
    }

    /// A damaged record counts as missing, so that no replay shows a game that was not played.
    pub async fn stored_game(&self, id: i64) -> Result<Option<(Summary, Record)>, StoreError> {
        let found = self.query(move |db| results::find(db, id)).await?;
        Ok(found.filter(|(summary, record)| {
            Game::replay(record).is_some_and(|mut game| {
                game.abandon();
                game.ending() == Some(summary.cause)
            })
        }))
    }

    /// Those of the stored players and of `others` whose names match a glob, each with the number
    /// of their stored results.
    pub async fn matching(
        &self,
        glob: String,
        others: Vec<Name>,
    ) -> Result<BTreeMap<Name, u32>, StoreError> {
        self.query(move |db| {
            let mut found = players::matching(db, &glob)?;
            for name in others {
                if players::glob_matches(db, &glob, &name)? {
                    found.entry(name).or_default();
                }
            }
            Ok(found)
        })
        .await
    }

    /// Removes the players whose names match a glob.
    pub async fn forget(&self, glob: String) -> Result<(), StoreError> {
        self.task(move |writer| {
            let gone = writer.read(|w| players::matching(&w.db, &glob))?;
            writer.write(|w| players::remove_matching(&w.db, &glob))?;
            for name in gone.keys() {
                writer.pending.forget(name);
                writer.shared.boards.forget(name);
            }
            writer.read(Writer::count_results)
        })
        .await
    }

    async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.task(|writer| writer.read(|w| query(&w.db))).await
    }

    async fn change<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.task(|writer| writer.write(|w| change(&w.db))).await
    }

    async fn task<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Writer) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.ask(|answer| Job::Task(Box::new(|writer| drop(answer.send(task(writer)))))).await
    }

    async fn ask<T>(&self, job: impl FnOnce(Answer<T>) -> Job) -> Result<T, StoreError> {
        let (answer, answered) = oneshot::channel();
        self.queue.reserve().await.map_err(|_| StoreError)?.send(job(answer));
        answered.await.map_err(|_| StoreError)?
    }
}
