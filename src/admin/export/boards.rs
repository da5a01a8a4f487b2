//! The sheet that has every row of every leaderboard.

use anyhow::Result;
use serde::Serialize;

use super::Format;
use super::column::Column;
use crate::model::scores::{BoardId, Row};
use crate::store::Snapshot;

#[derive(Serialize)]
struct BoardRow<'a> {
    board: &'static str,
    league: &'static str,
    day: Option<String>,
    rank: usize,
    name: &'a str,
    wins: u32,
    games: u32,
    best_streak: u32,
    best_turns: u16,
    win_turns: u32,
}

pub fn sheet(snapshot: &Snapshot, format: Format) -> Result<Vec<u8>> {
    let columns =
        Column::of_fields("board league day rank name wins games best_streak best_turns win_turns");
    format.check_room(&columns, snapshot.count_board_rows()?)?;
    let boards = snapshot.boards()?;
    let rows =
        boards.iter().flat_map(|board| board.rows.iter().map(|row| board_row(board.id, row)));
    format.encode(&columns, rows)
}

fn board_row(id: BoardId, Row { rank, name, tally }: &Row) -> BoardRow<'_> {
    BoardRow {
        board: id.word(),
        league: id.league().word(),
        day: id.day().map(|day| day.to_string()),
        rank: *rank,
        name: name.as_str(),
        wins: tally.wins,
        games: tally.games,
        best_streak: tally.best_streak,
        best_turns: tally.best_turns,
        win_turns: tally.win_turns,
    }
}
