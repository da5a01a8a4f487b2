//! Makes a backup each day, and deletes the oldest.

mod folder;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use tokio::sync::{MutexGuard, Notify};
use tokio::task::spawn_blocking;
use tokio::time::sleep;
use tracing::{error, info, warn};

use crate::services::Services;
use crate::store::database_in;
use folder::Folder;

const LOOK_INTERVAL: Duration = Duration::from_secs(1);
const RETRY_INTERVAL: SignedDuration = SignedDuration::from_hours(1);

/// The daily backups. The server runs [`keep_making`](Self::keep_making) as a task, and the host's
/// requests read how it is going. A backup reads the database on a thread and a connection of its
/// own, so nobody waits for it.
pub struct Backups {
    services: Arc<Services>,
    /// This is `None` if the host has named no folder.
    folder: Option<Folder>,
    history: Mutex<History>,
    /// A backup holds this while it reads the database.
    reading: tokio::sync::Mutex<()>,
    /// `pause` uses this to end the backup that is under way.
    give_way: Notify,
}

#[derive(Default)]
struct History {
    last_good: Option<GoodBackup>,
    /// This is the cause, if the latest attempt failed.
    failure: Option<String>,
}

struct GoodBackup {
    file: PathBuf,
    at: Timestamp,
}

/// How the backups are going, for the host.
#[derive(serde::Serialize)]
pub struct Report {
    pub text: String,
    pub is_failing: bool,
}

enum Attempt {
    Done,
    Failed,
    /// A pause or a stop ended it, which is no failure.
    GaveWay,
}

impl Backups {
    pub fn new(services: Arc<Services>) -> Self {
        let path = &services.settings.storage.backup_folder;
        let mut folder = None;
        if !path.as_os_str().is_empty() {
            folder = Some(Folder::new(path, services.store.host_key_seed().as_slice()));
        }
        Self {
            services,
            folder,
            history: Mutex::default(),
            reading: tokio::sync::Mutex::default(),
            give_way: Notify::new(),
        }
    }

    /// Runs until it is dropped, unless there is no folder.
    pub async fn keep_making(&self) {
        let Some(folder) = &self.folder else { return };
        let mut tried_day = None;
        let mut failed_at = None;
        loop {
            let now = self.services.clock.read();
            let is_retry_due =
                failed_at.is_some_and(|at| now.steady.duration_since(at) >= RETRY_INTERVAL);
            if tried_day != Some(now.day) || is_retry_due {
                tried_day = Some(now.day);
                failed_at = None;
                match self.attempt(folder, now.day).await {
                    Attempt::Done => {}
                    Attempt::Failed => failed_at = Some(now.steady),
                    Attempt::GaveWay => tried_day = None,
                }
            }
            sleep(LOOK_INTERVAL).await;
        }
    }

    /// Ends any backup that is under way, and keeps the next from starting until the guard is
    /// dropped. Nothing can be erased from a database that is being read.
    pub async fn pause(&self) -> MutexGuard<'_, ()> {
        if let Ok(guard) = self.reading.try_lock() {
            return guard;
        }
        self.give_way.notify_one();
        self.reading.lock().await
    }

    pub async fn files(&self) -> Vec<PathBuf> {
        let Some(folder) = self.folder.clone() else { return Vec::new() };
        spawn_blocking(move || folder.list().unwrap_or_default()).await.unwrap_or_default()
    }

    pub fn report(&self) -> Report {
        let history = self.history.lock();
        let mut text = match (&self.folder, &history.last_good) {
            (None, _) => "Daily backups are off. Name a backup_folder in the settings.".into(),
            (Some(_), None) => "There is no daily backup yet.".into(),
            (Some(_), Some(GoodBackup { file, at })) => {
                let when = self.services.clock.local(*at).strftime("%Y-%m-%d at %H:%M");
                format!("The last daily backup was made on {when}: {}", file.display())
            }
        };
        if let Some(failure) = &history.failure {
            text = format!("{failure} {text}");
        }
        Report { text, is_failing: history.failure.is_some() }
    }

    async fn attempt(&self, folder: &Folder, day: Date) -> Attempt {
        // With a failing disk, a backup of what the database does hold is wanted all the more.
        let _ = self.services.store.flush().await;
        let _reading = self.reading.lock().await;
        let cancel = self.services.stopping.child_token();
        let mut writing = spawn_blocking({
            let folder = folder.clone();
            let database = database_in(&self.services.settings.server.data);
            let cancel = cancel.clone();
            move || folder.back_up(&database, day, cancel)
        });
        let joined = tokio::select! {
            joined = &mut writing => joined,
            () = self.give_way.notified() => {
                cancel.cancel();
                writing.await
            }
        };
        let written: Result<bool> = joined.unwrap_or_else(|stopped| Err(stopped.into()));
        let file = folder.file_of(day);
        match written {
            Ok(true) => {
                self.prune(folder, day).await;
                info!(file = %file.display(), "made the daily backup");
                self.note_good(file, self.services.clock.now());
            }
            Ok(false) => self.note_found(file).await,
            Err(_) if cancel.is_cancelled() => return Attempt::GaveWay,
            Err(cause) => {
                self.note_failure(folder, &cause).await;
                return Attempt::Failed;
            }
        }
        self.history.lock().failure = None;
        Attempt::Done
    }

    async fn prune(&self, folder: &Folder, day: Date) {
        let folder = folder.clone();
        let keep = self.services.settings.storage.keep_backups.0 as usize;
        if let Ok(Err(cause)) = spawn_blocking(move || folder.prune(day, keep)).await {
            warn!(%cause, "cannot delete an old backup");
        }
    }

    async fn note_failure(&self, folder: &Folder, cause: &anyhow::Error) {
        let failure = format!(
            "The daily backup into {} failed: {}. Yore tries again each hour.",
            folder.path().display(),
            format!("{cause:#}").trim_end_matches('.')
        );
        error!("{failure}");
        let knows_last_good = self.history.lock().last_good.is_some();
        if !knows_last_good && let Some(newest) = self.files().await.into_iter().next() {
            self.note_found(newest).await;
        }
        self.history.lock().failure = Some(failure);
    }

    /// Notes a backup from before this start, which is dated by its file.
    async fn note_found(&self, file: PathBuf) {
        let modified = tokio::fs::metadata(&file).await.and_then(|metadata| metadata.modified());
        if let Some(at) = modified.ok().and_then(|time| time.try_into().ok()) {
            self.note_good(file, at);
        }
    }

    fn note_good(&self, file: PathBuf, at: Timestamp) {
        self.services.metrics.last_backup.set(at.as_second());
        self.history.lock().last_good = Some(GoodBackup { file, at });
    }
}
