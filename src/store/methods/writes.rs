//! The store's methods for writing. A `Write` waits in memory until it can be committed. Any other
//! change is made at once or fails.

use std::time::{Duration, Instant};

use jiff::civil::Date;
use rusqlite::Connection;
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::game::Seed;
use crate::model::moderation::{HostControls, Sanction};
use crate::model::names::Name;
use crate::model::play::{Finished, RecordStatus, Save, Slot};
use crate::model::series::{Series, SeriesId, SeriesPlan};
use crate::store::tables::{controls, sanctions, series};
use crate::store::writer_thread::{Job, WriteError, Writer};
use crate::store::{Store, StoreError, Write};

/// How long a player waits for a database that is locked or slow.
pub(super) const WRITE_TIMEOUT: Duration = Duration::from_secs(4);

impl Store {
    /// Queues a result and waits until it is on disk. Returns `Pending` if the write fails or takes
    /// too long.
    pub async fn record(&self, finished: Finished) -> RecordStatus {
        let (answer, answered) = oneshot::channel();
        self.shared.pending.lock().push(Write::Result(finished), Some(answer));
        self.wake_writer();
        match timeout(WRITE_TIMEOUT, answered).await {
            Ok(Ok(status)) => status,
            Ok(Err(_)) | Err(_) => RecordStatus::Pending,
        }
    }

    /// Queues changes that reach the disk together. Logins see them at once.
    pub fn write(&self, writes: Vec<Write>) {
        if !writes.is_empty() {
            let mut pending = self.shared.pending.lock();
            for write in writes {
                pending.push(write, None);
            }
            self.wake_writer();
        }
    }

    /// Queues a new save for the slot, or the removal of its save if `save` is `None`.
    pub fn set_save(&self, player: Name, slot: Slot, save: Option<Save>) {
        self.write(vec![Write::Save(player, slot, save)]);
    }

    /// Returns once the player's newest save in that slot is on disk.
    pub async fn saved(&self, player: Name, slot: Slot) -> Result<(), StoreError> {
        let is_pending = self.shared.pending.lock().save_of(&player, slot).is_some();
        if is_pending { self.flush().await } else { Ok(()) }
    }

    /// Waits until everything queued so far is on disk. After an error the writes stay queued, and
    /// are tried again.
    pub async fn flush(&self) -> Result<(), StoreError> {
        self.wait_for_batch(false).await
    }

    /// Works like `flush`, but tests the disk even if nothing is queued.
    pub async fn check_disk(&self) -> Result<(), StoreError> {
        self.wait_for_batch(true).await
    }

    pub async fn set_sanction(&self, sanction: Sanction, in_force: bool) -> Result<(), StoreError> {
        self.change(move |db| sanctions::set(db, &sanction, in_force)).await
    }

    pub async fn set_controls(&self, new: HostControls) -> Result<(), StoreError> {
        let stored = new.clone();
        self.change(move |db| controls::set(db, &stored)).await?;
        *self.shared.controls.lock() = new;
        Ok(())
    }

    /// Returns that day's run, first creating it with this plan and a new secret if there is none.
    pub async fn daily_run(&self, day: Date, plan: SeriesPlan) -> Result<Series, StoreError> {
        if let Some(run) = self.find_daily_run(day).await? {
            return Ok(run);
        }
        let fresh = Series::new(SeriesId::Daily(day), plan, Seed(rand::random()));
        let find_or_insert = move |db: &Connection| {
            // Another player may have begun the day's run meanwhile.
            if let Some(run) = series::find_daily_run(db, day)? {
                return Ok(run);
            }
            series::insert_daily_run(db, &fresh)?;
            Ok(fresh)
        };
        self.change(find_or_insert).await
    }

    /// Tries the disk again after a failure, and frees memory. Call it every second.
    pub fn clean_up(&self, today: Date) {
        let _ = self.writer.try_send(Job::Task(Box::new(move |writer| writer.clean_up(today))));
    }

    fn wake_writer(&self) {
        // With its queue full, the writer is about to run anyway.
        let _ = self.writer.try_send(Job::Flush);
    }

    async fn wait_for_batch(&self, wants_check: bool) -> Result<(), StoreError> {
        let serial = self.shared.pending.lock().next_serial(wants_check);
        self.wake_writer();
        let mut progress = self.shared.progress.subscribe();
        let tried = progress.wait_for(|reached| reached.written.max(reached.failed) >= serial);
        match timeout(WRITE_TIMEOUT, tried).await {
            Ok(Ok(progress)) if progress.written >= serial => Ok(()),
            _ => Err(StoreError),
        }
    }

    /// Commits a change in a transaction of its own. If that fails, it is not tried again.
    pub(super) async fn change<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let deadline = Instant::now() + WRITE_TIMEOUT;
        let written = self.task(move |writer| writer.write(deadline, change)).await?;
        self.log_if_refused(written)
    }

    /// The writer thread logs a failing disk by itself, but not a change that the database refuses.
    pub(super) fn log_if_refused<T>(
        &self,
        written: Result<T, WriteError>,
    ) -> Result<T, StoreError> {
        if let Err(cause @ WriteError::Refused(_)) = &written {
            self.shared.log_failure("write to", cause);
        }
        Ok(written?)
    }

    /// Runs a function on the writer thread, and returns its value.
    pub(in crate::store) async fn task<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Writer) -> T + Send + 'static,
    ) -> Result<T, StoreError> {
        let (answer, answered) = oneshot::channel();
        let job = Job::Task(Box::new(|writer| {
            let value = task(writer);
            let _ = answer.send(value);
        }));
        self.writer.send(job).await.map_err(|_| StoreError)?;
        answered.await.map_err(|_| StoreError)
    }
}
