//! `board`, `stats` and `history`.

use serde::Serialize;

use crate::game::Kind;
use crate::model::{Board, BoardId, League, Row, Stats, Summary, Tally};

#[derive(Serialize)]
pub(super) struct WireRow<'a> {
    rank: usize,
    name: &'a str,
    #[serde(flatten)]
    counts: Counts,
    win_turns: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
}

impl<'a> WireRow<'a> {
    pub fn all_of(board: &'a Board) -> Vec<Self> {
        let wire = |Row { rank, name, tally }: &'a Row| Self {
            rank: *rank,
            name: name.as_str(),
            counts: tally.into(),
            win_turns: tally.win_turns,
            score: board.id.is_by_score().then(|| tally.score()),
        };
        board.rows.iter().map(wire).collect()
    }
}

#[derive(Default, Serialize)]
struct Counts {
    wins: u32,
    games: u32,
    best_streak: u32,
    best_turns: u16,
}

impl From<&Tally> for Counts {
    fn from(&Tally { wins, games, best_streak, best_turns, .. }: &Tally) -> Self {
        Self { wins, games, best_streak, best_turns }
    }
}

#[derive(Serialize)]
pub(super) struct WireStats {
    people: ByGame,
    bots: ByGame,
}

#[derive(Serialize)]
struct ByGame {
    lair: Counts,
    quest: Counts,
}

impl From<&Stats> for WireStats {
    fn from(stats: &Stats) -> Self {
        let counts = |kind, league| {
            let row = stats.rows.iter().find(|(id, _)| *id == BoardId::Game(kind, league));
            row.map(|(_, row)| Counts::from(&row.tally)).unwrap_or_default()
        };
        let by_game = |league| ByGame {
            lair: counts(Kind::Lair, league),
            quest: counts(Kind::Quest, league),
        };
        Self { people: by_game(League::People), bots: by_game(League::Bots) }
    }
}

#[derive(Serialize)]
pub struct WireSummary<'a> {
    id: i64,
    pub name: &'a str,
    game: &'static str,
    mode: &'static str,
    league: &'static str,
    outcome: &'static str,
    cause: &'static str,
    turns: u16,
    finished: String,
}

impl<'a> From<&'a Summary> for WireSummary<'a> {
    fn from(summary: &'a Summary) -> Self {
        Self {
            id: summary.id,
            name: summary.player.as_str(),
            game: summary.kind.word(),
            mode: summary.mode.word(),
            league: summary.league.word(),
            outcome: summary.cause.outcome(),
            cause: summary.cause.word(),
            turns: summary.turns,
            finished: summary.finished.to_string(),
        }
    }
}
