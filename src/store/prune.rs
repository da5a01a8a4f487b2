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
}

impl Pruner {
    pub fn new(db: &Connection, league: League, keep: u32) -> Result<Self> {
        Ok(Self { league, keep, stored: results::count(db, league)?, cursor: 0 })
    }

    pub fn league(&self) -> League {
        self.league
    }

    /// Call it in the transaction that has added these results.
    pub fn after_adding(&mut self, db: &Connection, added: u32) -> Result<()> {
        self.stored += added;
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
