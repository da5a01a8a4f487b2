//! The store's methods for reading. None of them waits for a write.

use jiff::civil::Date;
use rusqlite::Connection;
use strum::VariantArray;
use tokio::sync::oneshot;

use crate::model::accounts::{Progress, StoredSave};
use crate::model::moderation::HostControls;
use crate::model::names::Name;
use crate::model::play::{HISTORY_ROWS, Slot, StoredGame, Summary};
use crate::model::scores::{Board, BoardId, Order, Ranking, Stats};
use crate::model::series::{DailyProgress, DailyRecord, Series, SeriesGame};
use crate::store::tables::{daily, results, saves, series, totals};
use crate::store::{ReaderJob, Store, StoreError};

impl Store {
    /// Returns a player's saves and daily progress. Pending writes are read before the database, so
    /// a write that commits in between is not missed.
    pub async fn progress(&self, name: Name, today: Date) -> Result<Progress, StoreError> {
        let (unwritten, mut games) = {
            let pending = self.shared.pending.lock();
            let saves: Vec<_> =
                Slot::VARIANTS.iter().map(|&slot| (slot, pending.save_of(&name, slot))).collect();
            (saves, pending.daily_games_of(&name))
        };
        self.query(move |db| {
            let mut saves = Vec::new();
            for (slot, unwritten) in unwritten {
                let save = match unwritten {
                    Some(save) => save.map(StoredSave::Readable),
                    None => saves::find(db, &name, slot)?,
                };
                if let Some(save) = save {
                    saves.push((slot, save));
                }
            }
            let yesterday = today.yesterday().unwrap_or(today);
            games.extend(daily::last_games(db, &name, yesterday)?);
            let record = daily::record_with_card(db, &name, today)?;
            Ok(Progress { saves, daily: DailyProgress { record, games } })
        })
        .await
    }

    /// The id of a player's result in a game of a series, if it is on disk.
    pub async fn result_id(&self, name: Name, game: SeriesGame) -> Result<Option<i64>, StoreError> {
        self.query(move |db| series::result_id(db, &name, game)).await
    }

    pub fn has_unwritten_results(&self, contest: i64) -> bool {
        let pending = self.shared.pending.lock();
        pending.results().any(|result| result.game.mode.contest() == Some(contest))
    }

    pub(super) async fn find_daily_run(&self, day: Date) -> Result<Option<Series>, StoreError> {
        self.query(move |db| series::find_daily_run(db, day)).await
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
        let tallies = self.query(move |db| totals::of_board(db, id)).await?;
        Ok(Ranking::new(Order::of(id), tallies).board(id, rows, asker))
    }

    /// Returns a player's record of daily runs, with this day's card if they have one.
    pub async fn daily_record(&self, name: Name, day: Date) -> Result<DailyRecord, StoreError> {
        self.query(move |db| daily::record_with_card(db, &name, day)).await
    }

    pub fn controls(&self) -> HostControls {
        self.shared.controls.lock().clone()
    }

    pub fn stats(&self, name: &Name, daily: DailyRecord) -> Stats {
        Stats { name: name.clone(), rows: self.shared.boards.all_time_rows(name), daily }
    }

    pub async fn history(&self, name: Name) -> Result<Vec<Summary>, StoreError> {
        self.query(move |db| results::of_player(db, &name, HISTORY_ROWS)).await
    }

    /// The newest wins of people, newest first.
    pub fn recent_wins(&self) -> Vec<Summary> {
        self.shared.recent_wins.lock().clone()
    }

    pub async fn stored_game(&self, id: i64) -> Result<Option<StoredGame>, StoreError> {
        self.query(move |db| results::find(db, id)).await
    }

    /// Runs a query on the reader thread, and logs any failure.
    pub(super) async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (answer, answered) = oneshot::channel();
        let job = Box::new(|db: &Connection| {
            let found = query(db);
            let _ = answer.send(found);
        });
        self.reader.send(ReaderJob::Query(job)).await.map_err(|_| StoreError)?;
        let found = answered.await.map_err(|_| StoreError)?;
        found.map_err(|cause| {
            self.shared.log_failure("read", &cause);
            StoreError
        })
    }
}
