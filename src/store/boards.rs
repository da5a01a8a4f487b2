//! The boards that are in memory: the all-time ones always, today's and this week's while they are in use.

use std::collections::HashMap;

use jiff::civil::Date;
use parking_lot::RwLock;
use rusqlite::{Connection, Result};
use strum::VariantArray;

use super::standings::Standings;
use super::tables::totals;
use crate::model::{Board, BoardId, League, Name, Stats, Tally};

/// Anyone may read. Only the writer writes, and only what is already on disk.
#[derive(Default)]
pub struct Boards(RwLock<HashMap<BoardId, Standings>>);

/// What a new tally did to a board.
#[derive(Default)]
pub struct RankChange {
    pub old_rank: Option<usize>,
    pub rank: usize,
    pub players: usize,
    pub new_leader: Option<Name>,
}

pub fn all_time() -> impl Iterator<Item = BoardId> {
    League::VARIANTS.iter().copied().flat_map(BoardId::of_each_game)
}

impl Boards {
    pub fn load(&self, db: &Connection, id: BoardId) -> Result<()> {
        if !self.0.read().contains_key(&id) {
            let standings = Standings::new(id, totals::of_board(db, id)?);
            self.0.write().insert(id, standings);
        }
        Ok(())
    }

    /// They load again if a late game ends.
    pub fn unload_all_but_current(&self, today: Date) {
        self.0.write().retain(|id, _| id.is_current(today));
    }

    /// `None` if the board is not loaded.
    pub fn board(&self, id: BoardId, rows: usize, asker: Option<&Name>) -> Option<Board> {
        Some(self.0.read().get(&id)?.board(rows, asker))
    }

    pub fn stats(&self, name: &Name) -> Stats {
        let boards = self.0.read();
        let rows = all_time().filter_map(|id| Some((id, boards.get(&id)?.row(name)?))).collect();
        Stats { name: name.clone(), rows }
    }

    pub fn tally(&self, id: BoardId, name: &Name) -> Option<Tally> {
        self.0.read().get(&id)?.tally(name)
    }

    /// The board must be loaded.
    pub fn set(&self, id: BoardId, name: &Name, tally: Tally) -> RankChange {
        let mut boards = self.0.write();
        let standings = boards.entry(id).or_insert_with(|| Standings::new(id, Vec::new()));
        let old_leader = standings.leader().cloned();
        let (old_rank, rank) = standings.set(name, tally);
        let new_leader =
            standings.leader().filter(|&now| Some(now) != old_leader.as_ref()).cloned();
        RankChange { old_rank, rank, players: standings.len(), new_leader }
    }

    pub fn forget(&self, name: &Name) {
        self.0.write().values_mut().for_each(|standings| standings.remove(name));
    }
}
