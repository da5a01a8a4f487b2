//! What one commit does with each pending write, on disk and then in memory.

use std::collections::HashMap;

use rusqlite::{Connection, Error, ErrorCode, Result};

use super::Write;
use super::boards::Boards;
use super::prune::Pruner;
use super::tables::{contests, daily, entrants, players, results, saves, series, totals};
use super::{RECENT_WINS, Shared};
use crate::model::names::Name;
use crate::model::play::{Finished, RecordStatus, Recorded};
use crate::model::scores::{BoardId, League, Tally};

/// Applies the writer's batch within one open transaction. The tallies in memory are updated only
/// after it has committed, by `publish`.
pub struct Commit<'a> {
    db: &'a Connection,
    boards: &'a Boards,
    pruners: &'a mut [Pruner],
    /// The tallies that this transaction has changed, which the boards do not show yet.
    tallies: HashMap<(BoardId, Name), Tally>,
}

/// What a write has done in the transaction.
pub enum Applied {
    Other,
    SetAside,
    Result { id: i64, tallies: Vec<(BoardId, Tally)>, is_first_unguarded_win: bool },
    RemovedResults(Vec<i64>),
}

/// Whether the database objects to the record itself, or cannot read a row that the record needs.
/// Trying again would not help in either case.
pub fn is_refusal(cause: &Error) -> bool {
    use Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType};
    use ErrorCode::{ConstraintViolation, TooBig, TypeMismatch};
    matches!(cause.sqlite_error_code(), Some(ConstraintViolation | TooBig | TypeMismatch))
        || matches!(
            cause,
            FromSqlConversionFailure(..)
                | IntegralValueOutOfRange(..)
                | InvalidColumnType(..)
                | Error::Utf8Error(..)
        )
}

impl<'a> Commit<'a> {
    pub fn new(db: &'a Connection, boards: &'a Boards, pruners: &'a mut [Pruner]) -> Self {
        Self { db, boards, pruners, tallies: HashMap::new() }
    }

    pub fn apply(&mut self, write: &Write) -> Result<Applied> {
        match write {
            Write::Save(player, _, Some(save)) => saves::put(self.db, player, save)?,
            Write::Save(player, slot, None) => saves::remove(self.db, player, *slot)?,
            Write::Result(finished) => return self.insert(finished),
            Write::Visit(player, visit) => players::note(self.db, player, *visit)?,
            Write::Contest(contest, date) => contests::put(self.db, contest, *date)?,
            Write::RemoveContest(id) => contests::remove(self.db, *id)?,
            Write::Entry(id, player, entry) => entrants::put(self.db, *id, player, entry)?,
            Write::RemoveEntry(id, player) => {
                let removed = entrants::remove(self.db, *id, player)?;
                let mut ids = Vec::new();
                for result in removed {
                    self.pruners[result.league as usize].note_removed(result.id);
                    ids.push(result.id);
                }
                return Ok(Applied::RemovedResults(ids));
            }
        }
        Ok(Applied::Other)
    }

    /// Stores a refused result in the `set_aside` table. Any other refused write is dropped.
    pub fn set_aside(&self, write: &Write, reason: &str) -> Result<Applied> {
        if let Some(finished) = write.result() {
            results::set_aside(self.db, finished, reason)?;
        }
        Ok(Applied::SetAside)
    }

    fn insert(&mut self, finished: &Finished) -> Result<Applied> {
        let db = self.db;
        let Finished { player, game, cause, .. } = finished;
        let id = results::insert(db, finished)?;
        series::put_finished(db, id, finished)?;
        self.pruners[game.league as usize].note_added();
        let mut tallies = Vec::new();
        let mut is_first_unguarded_win = false;
        for board in game.board().into_iter().chain(finished.week_board()) {
            let key = (board, player.clone());
            self.boards.load(db, board)?;
            let before =
                self.tallies.get(&key).copied().or_else(|| self.boards.tally(board, player));
            if before.is_none() {
                players::add(db, player)?;
            }
            let tally =
                before.unwrap_or_default().after(board, id, cause.is_win(), game.record.turns());
            totals::put(db, board, player, &tally)?;
            self.tallies.insert(key, tally);
            tallies.push((board, tally));
            if board.day().is_some() && tally.games == 1 {
                daily::update_record(db, player)?;
            }
            if cause.is_win() && tally.wins == 1 {
                is_first_unguarded_win |= players::note_win(db, player)?;
            }
        }
        Ok(Applied::Result { id, tallies, is_first_unguarded_win })
    }

    /// Deletes the results that have become too old. If the database refuses, they stay.
    pub fn finish(self) -> Result<()> {
        for pruner in self.pruners {
            match pruner.prune(self.db) {
                Ok(()) => {}
                Err(cause) if is_refusal(&cause) => break,
                Err(cause) => return Err(cause),
            }
        }
        Ok(())
    }
}

/// Brings memory up to date with a write that is on disk, and says what its player is to be told.
pub fn publish(write: &Write, applied: Applied, db: &Connection, shared: &Shared) -> RecordStatus {
    match (applied, write.result()) {
        (Applied::Result { id, tallies, is_first_unguarded_win }, Some(finished)) => {
            if finished.cause.is_win() && finished.game.league == League::People {
                let mut wins = shared.recent_wins.lock();
                wins.insert(0, finished.summary(id));
                wins.truncate(RECENT_WINS);
            }
            let mut own = None;
            for (board, tally) in tallies {
                let recorded = shared.boards.set(board, &finished.player, tally, id);
                // The player is told of the game's own board, which comes before the week's.
                if own.is_none() {
                    own = Some(recorded);
                }
            }
            match own {
                Some(own) => RecordStatus::Recorded(Recorded { is_first_unguarded_win, ..own }),
                None => RecordStatus::NotRecorded,
            }
        }
        (Applied::RemovedResults(ids), _) => {
            if shared.recent_wins.lock().iter().any(|win| ids.contains(&win.id)) {
                let wins = results::wins_of_people(db, RECENT_WINS as u32).unwrap_or_default();
                *shared.recent_wins.lock() = wins;
            }
            RecordStatus::NotRecorded
        }
        (Applied::SetAside, _) => RecordStatus::Dropped,
        (Applied::Other | Applied::Result { .. }, _) => RecordStatus::NotRecorded,
    }
}
