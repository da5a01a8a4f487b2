//! The leaderboards.

mod board;
mod ranking;

pub use board::{Board, BoardId, ContestQuery, League, Row, Stats, Tally, TopOf};
pub use ranking::{Order, RankChange, Ranking};
