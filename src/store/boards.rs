//! The leaderboards in memory. The all-time boards are always loaded, and daily and weekly boards
//! are loaded while they are in use.

use std::collections::HashMap;

use jiff::civil::Date;
use parking_lot::RwLock;
use rusqlite::{Connection, Result};
use strum::VariantArray;

use super::tables::totals;
use crate::game::Kind;
use crate::model::names::Name;
use crate::model::play::Recorded;
use crate::model::scores::{Board, BoardId, League, Order, RankChange, Ranking, Row, Tally};

/// The loaded rankings, which let the store show a board without a query. Any task may read them.
/// Only the writer thread changes them, and only with results that are already on disk.
#[derive(Default)]
pub struct Boards {
    rankings: RwLock<HashMap<BoardId, Ranking>>,
}

pub fn all_time() -> impl Iterator<Item = BoardId> {
    League::VARIANTS.iter().copied().flat_map(BoardId::of_each_game)
}

/// The weekly and daily boards that a game on this day counts for.
pub fn of_week_and_day(day: Date) -> impl Iterator<Item = BoardId> {
    League::VARIANTS.iter().flat_map(move |&league| {
        let weekly = Kind::VARIANTS.iter().map(move |&kind| BoardId::of_week(kind, day, league));
        weekly.chain([BoardId::Daily(day, league)])
    })
}

impl Boards {
    pub fn load(&self, db: &Connection, id: BoardId) -> Result<()> {
        if !self.rankings.read().contains_key(&id) {
            let ranking = Ranking::new(Order::of(id), totals::of_board(db, id)?);
            self.rankings.write().insert(id, ranking);
        }
        Ok(())
    }

    /// Drops the boards of other days and weeks. One is loaded again if a late result needs it.
    pub fn unload_all_but_current(&self, today: Date) {
        self.rankings.write().retain(|id, _| id.is_current(today));
    }

    /// Returns a board's top rows and the asker's own, or `None` if the board is not loaded.
    pub fn board(&self, id: BoardId, rows: usize, asker: Option<&Name>) -> Option<Board> {
        Some(self.rankings.read().get(&id)?.board(id, rows, asker))
    }

    pub fn all_time_rows(&self, name: &Name) -> Vec<(BoardId, Row)> {
        let boards = self.rankings.read();
        all_time().filter_map(|id| Some((id, boards.get(&id)?.row(name)?))).collect()
    }

    pub fn tally(&self, id: BoardId, name: &Name) -> Option<Tally> {
        self.rankings.read().get(&id)?.tally(name)
    }

    /// Sets a player's tally after the result `id`, and returns how their rank changed. The board
    /// must be loaded.
    pub fn set(&self, board: BoardId, name: &Name, tally: Tally, id: i64) -> Recorded {
        let mut boards = self.rankings.write();
        let ranking =
            boards.entry(board).or_insert_with(|| Ranking::new(Order::of(board), Vec::new()));
        let old_leader = ranking.leader().cloned();
        let RankChange { old_rank, rank } = ranking.set(name, tally);
        let new_leader =
            ranking.leader().filter(|&leader| Some(leader) != old_leader.as_ref()).cloned();
        Recorded {
            id,
            board,
            old_rank,
            rank,
            players: ranking.len(),
            new_leader,
            is_first_unguarded_win: false,
        }
    }

    pub fn rename(&self, old: &Name, new: &Name) {
        for ranking in self.rankings.write().values_mut() {
            ranking.rename(old, new);
        }
    }

    pub fn forget(&self, name: &Name) {
        for ranking in self.rankings.write().values_mut() {
            ranking.remove(name);
        }
    }
}
