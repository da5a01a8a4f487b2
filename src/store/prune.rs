//! Deletes the results of one league that are older than its newest `keep_replays`. Each player's
//! newest few are spared, so that no flood by others empties anybody's history.

use rusqlite::{Connection, Result};

use super::tables::results;
use crate::model::{HISTORY_ROWS, League};

/// How far one commit catches up, as after `keep_replays` is lowered.
const EXTRA_ROWS_AT_ONCE: u32 = 256;

#[derive(Clone, Copy)]
pub struct Pruner {
    league: League,
    keep: u32,
    /// How many results come after the cursor.
    stored: u32,
    /// Results up to this id are too old, and those that are left were spared.
    cursor: i64,
    /// How many results the open transaction has added.
    added: u32,
}

impl Pruner {
    pub fn new(db: &Connection, league: League, keep: u32) -> Result<Self> {
        Ok(Self { league, keep, stored: results::count(db, league)?, cursor: 0, added: 0 })
    }

    pub fn note_added(&mut self) {
        (self.stored, self.added) = (self.stored + 1, self.added + 1);
    }

    pub fn note_removed(&mut self, id: i64) {
        self.stored = self.stored.saturating_sub((id > self.cursor).into());
    }

    /// Call it at the end of each transaction that adds results.
    pub fn prune(&mut self, db: &Connection) -> Result<()> {
        let added = std::mem::take(&mut self.added);
        let excess = self.stored.saturating_sub(self.keep);
        for _ in 0..excess.min(added + EXTRA_ROWS_AT_ONCE) {
            let Some((id, player)) = results::next_after(db, self.league, self.cursor)? else {
                break;
            };
            // Those of theirs that were spared before may have newer ones behind them by now.
            results::remove_up_to(db, id, &player, self.league, HISTORY_ROWS.min(self.keep))?;
            (self.cursor, self.stored) = (id, self.stored - 1);
        }
        Ok(())
    }
}
