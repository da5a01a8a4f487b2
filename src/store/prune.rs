//! Keeps the stored results of one league within `keep_replays`. The oldest go first, but never
//! a player's newest few, so that no flood by others empties anybody's history.

use rusqlite::{Connection, Result};

use super::tables::results;
use crate::model::{HISTORY_ROWS, League};

/// How far one commit catches up, as after `keep_replays` is lowered.
const EXTRA_ROWS_AT_ONCE: u32 = 256;

#[derive(Clone, Copy)]
pub struct Pruner {
    league: League,
    keep: u32,
    stored: u32,
    /// Results up to this id have been looked at. Those that are left were spared.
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
        let mut excess = self.stored.saturating_sub(self.keep);
        if added == 0 || excess == 0 {
            return Ok(());
        }
        let spared = HISTORY_ROWS.min(self.keep);
        for _ in 0..added + EXTRA_ROWS_AT_ONCE {
            let Some(id) = results::next_after(db, self.league, self.cursor)? else {
                // Some of the spared ones may have newer results behind them by now.
                self.cursor = 0;
                break;
            };
            self.cursor = id;
            if results::remove_unless_among_newest(db, id, spared)? {
                self.stored -= 1;
                excess -= 1;
            }
            if excess == 0 {
                break;
            }
        }
        Ok(())
    }
}
