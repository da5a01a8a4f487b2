//! Keeps everything that outlasts a restart in SQLite, with one thread that writes and one that
//! reads. The leaderboards are also held in memory.
//!
//! Start with `methods`, which is what other modules call. A result or a save then goes this way:
//!
//! 1. It becomes a `Write` (`queued_write`), and waits in `pending`.
//! 2. `writer_thread` takes all that is pending into one transaction.
//! 3. `commit` applies each write with the SQL in `tables`, and then updates `boards`.
//!
//! Backups, exports and restores need no running server. They read through a `Snapshot`.

#![warn(clippy::wildcard_enum_match_arm)]

mod backup;
mod boards;
mod commit;
mod contents;
mod copies;
mod files;
mod folder_lock;
mod methods;
mod open;
mod open_error;
mod pending;
mod prune;
mod queued_write;
mod restore;
mod snapshot;
mod tables;
#[cfg(test)]
mod tests;
mod trouble;
mod writer_thread;

pub use copies::{copies_in, temporary_copy};
pub use folder_lock::{is_served, wait_for_server_to_stop};
pub use open::{Opened, database_in};
pub use open_error::OpenError;
pub use queued_write::Write;
pub use restore::{Restored, restore};
pub use snapshot::{AllResults, GroupMember, PlayedContest, Snapshot, StoredGroup};
pub use trouble::Trouble;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::{mpsc, watch};
use tracing::error;

use crate::messages::Refusal;
use crate::metrics::Metrics;
use crate::model::contests::StoredContests;
use crate::model::moderation::{HostControls, Sanction};
use crate::model::names::{Group, LookAlikes, Name};
use crate::model::play::Summary;
use crate::tools::RateLimiter;
use boards::Boards;
use files::DatabaseFiles;
use pending::PendingWrites;
use writer_thread::{Job, Writer};

const QUEUE_CAPACITY: usize = 4096;
const RECENT_WINS: usize = 6;

enum ReaderJob {
    Query(Box<dyn FnOnce(&Connection) + Send>),
    Stop,
}

/// The database could not be read or written. The log says why.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("The server cannot use its database; its log says why.")]
pub struct StoreError;

impl From<StoreError> for Refusal {
    fn from(_: StoreError) -> Self {
        Self::StorageFailed
    }
}

/// How far the writer has come, measured in the serial numbers of `PendingWrites`.
#[derive(Default)]
struct WriteProgress {
    /// The serial number of the last batch that was written.
    written: u64,
    /// The serial number of the last batch that failed to be written.
    failed: u64,
    /// A write has failed for this reason, and no batch has gone through since.
    trouble: Option<Trouble>,
}

/// The state that the store's threads and callers share. No lock here is taken while another is
/// held.
struct Shared {
    pending: Mutex<PendingWrites>,
    boards: Boards,
    controls: Mutex<HostControls>,
    /// The newest wins of people, newest first.
    recent_wins: Mutex<Vec<Summary>>,
    /// The names that have a password.
    guarded: Mutex<LookAlikes>,
    /// The group of each player who is in one.
    groups: Mutex<BTreeMap<Name, Group>>,
    /// The same players, by the bare letters of their names.
    members_by_letters: Mutex<HashMap<String, Name>>,
    progress: watch::Sender<WriteProgress>,
    metrics: Arc<Metrics>,
    log_limit: Mutex<RateLimiter>,
}

impl Shared {
    fn new(metrics: Arc<Metrics>) -> Self {
        Self {
            pending: Mutex::default(),
            boards: Boards::default(),
            controls: Mutex::default(),
            recent_wins: Mutex::default(),
            guarded: Mutex::default(),
            groups: Mutex::default(),
            members_by_letters: Mutex::default(),
            progress: watch::Sender::default(),
            metrics,
            log_limit: Mutex::new(RateLimiter::new(5, Duration::from_secs(10))),
        }
    }

    fn log_failure(&self, action: &str, cause: &dyn Display) {
        self.metrics.store_failures.inc();
        if self.log_limit.lock().take(Instant::now()) {
            error!("cannot {action} the database: {cause}");
        }
    }
}

/// The handle through which sessions, contests and the host's commands use the database. It passes
/// the work to the reader and writer threads, so async tasks never block on the disk. Most of its
/// methods are in the module `methods`.
pub struct Store {
    writer: mpsc::Sender<Job>,
    reader: mpsc::Sender<ReaderJob>,
    shared: Arc<Shared>,
    /// Its receiver is dropped once the writer has closed the database and unlocked the folder.
    is_open: watch::Sender<()>,
    host_key_seed: [u8; 32],
    /// What was found in the data folder when the store was opened.
    pub opened: Opened,
}

/// A store that has just been opened, with what is read only once and then kept by other modules.
pub struct Loaded {
    pub store: Store,
    pub sanctions: Vec<Sanction>,
    pub contests: StoredContests,
}

impl Store {
    /// Opens the database and starts both threads.
    pub fn open(
        folder: &Path,
        keep_replays: u32,
        metrics: Arc<Metrics>,
    ) -> Result<Loaded, OpenError> {
        let lock = folder_lock::take(folder)?;
        let file = database_in(folder);
        let (db, opened) = open::writable(&file)?;
        let failed = |cause| OpenError::from_sqlite(&file, &cause);
        let host_key_seed = tables::host_key::get_or_make(&db).map_err(failed)?;
        let read_db = open::reader(&file).map_err(failed)?;
        let sanctions = tables::sanctions::all(&read_db).map_err(failed)?;
        let contests = StoredContests {
            all: tables::contests::all(&read_db).map_err(failed)?,
            last_id: tables::contests::last_id(&read_db).map_err(failed)?,
            saves: tables::saves::of_contests(&read_db).map_err(failed)?,
        };
        let shared = Arc::new(Shared::new(metrics));
        let files = DatabaseFiles::of(&file);
        let worker = Writer::new(db, files, shared.clone(), keep_replays).map_err(failed)?;

        let (writer, jobs) = mpsc::channel(QUEUE_CAPACITY);
        let (reader, mut queries) = mpsc::channel(QUEUE_CAPACITY);
        let (is_open, until_closed) = watch::channel(());
        let read = move || {
            while let Some(ReaderJob::Query(query)) = queries.blocking_recv() {
                query(&read_db);
            }
            // Close the connection before the queue, because `close` waits on the queue.
            drop(read_db);
        };
        let write = move || {
            worker.run(jobs);
            // Closing the file would not unlock it while a starting child process shares it.
            let _ = lock.unlock();
            drop(until_closed);
        };
        let thread = |name: &str| thread::Builder::new().name(name.into());
        let reading = thread("yore-reader").spawn(read);
        let writing = thread("yore-writer").spawn(write);
        if let Err(cause) = reading.and(writing) {
            return Err(OpenError::Unusable { file, cause: cause.to_string() });
        }
        let store = Self { writer, reader, shared, is_open, host_key_seed, opened };
        Ok(Loaded { store, sanctions, contests })
    }

    /// Tries once more to write what is pending, and closes the database.
    pub async fn close(&self) {
        // The writer goes last, since only it can fold the log back into the database.
        let _ = self.reader.send(ReaderJob::Stop).await;
        self.reader.closed().await;
        let _ = self.writer.send(Job::Stop).await;
        self.is_open.closed().await;
    }

    /// Waits until either thread ends. Before `close` is called, that means it has panicked.
    pub async fn stopped(&self) {
        tokio::select! {
            () = self.reader.closed() => {}
            () = self.writer.closed() => {}
        }
    }

    pub fn host_key_seed(&self) -> &[u8; 32] {
        &self.host_key_seed
    }

    pub fn can_write(&self) -> bool {
        self.shared.progress.borrow().trouble.is_none() && !self.writer.is_closed()
    }

    pub fn trouble(&self) -> Option<Trouble> {
        self.shared.progress.borrow().trouble.clone()
    }

    /// How many changes are not on disk yet.
    pub fn unwritten(&self) -> usize {
        self.shared.pending.lock().len()
    }

    /// Whether so much is waiting for the disk that new ranked games are refused.
    pub fn is_full(&self) -> bool {
        self.shared.pending.lock().is_full()
    }
}
