//! Deletes the results of one league that are older than its newest `keep_replays`. Each player's
//! newest few are spared, so that other players' games never empty their history.

use rusqlite::{Connection, Result};

use super::tables::results;
use crate::model::play::HISTORY_ROWS;
use crate::model::scores::League;

/// One commit prunes at most this many more results than it adds. That spreads out the work after
/// `keep_replays` is lowered.
const EXTRA_ROWS_AT_ONCE: u32 = 256;

/// Tracks how far one league's results have been pruned. The writer has one for each league, and
/// runs it in each commit of pending writes.
#[derive(Clone, Copy)]
pub struct Pruner {
    league: League,
    keep: u32,
    /// How many results come after the cursor.
    stored: u32,
    /// Results up to this id have been pruned. Any that remain were spared on purpose.
    cursor: i64,
    /// How many results the open transaction has added.
    added: u32,
}

impl Pruner {
    pub fn new(db: &Connection, league: League, keep: u32) -> Result<Self> {
        Ok(Self { league, keep, stored: results::count(db, league)?, cursor: 0, added: 0 })
    }

    pub fn note_added(&mut self) {
        self.stored += 1;
        self.added += 1;
    }

    pub fn note_removed(&mut self, id: i64) {
        if id > self.cursor {
            self.stored = self.stored.saturating_sub(1);
        }
    }

    /// Deletes the oldest results over the limit. Call it at the end of each transaction that adds
    /// results.
    pub fn prune(&mut self, db: &Connection) -> Result<()> {
        let added = std::mem::take(&mut self.added);
        let excess = self.stored.saturating_sub(self.keep);
        for _ in 0..excess.min(added + EXTRA_ROWS_AT_ONCE) {
            let Some((id, player)) = results::next_after(db, self.league, self.cursor)? else {
                break;
            };
            // This also deletes results of the player's that were spared but are no longer recent.
            results::remove_up_to(db, id, &player, self.league, HISTORY_ROWS.min(self.keep))?;
            self.cursor = id;
            self.stored -= 1;
        }
        Ok(())
    }
}
