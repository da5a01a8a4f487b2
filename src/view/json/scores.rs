//! Defines the `board`, `stats` and `history` fields.

use serde::Serialize;

use crate::game::Kind;
use crate::model::contests::{Entrant, Standing};
use crate::model::play::Summary;
use crate::model::scores::{Board, BoardId, League, Row, Stats, Tally};
use crate::model::series::DailyRecord;
use crate::view::text;

#[derive(Serialize)]
pub(super) struct WireRow<'a> {
    rank: usize,
    name: &'a str,
    #[serde(flatten)]
    counts: Counts,
    win_turns: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(flatten)]
    contest: Option<ContestFigures>,
}

#[derive(Serialize)]
struct ContestFigures {
    place: Option<usize>,
    reached_secs: Option<u32>,
}

impl<'a> WireRow<'a> {
    pub fn all_of(board: &'a Board) -> Vec<Self> {
        let score = |row: &Row| board.id.is_by_score().then(|| row.tally.score());
        board.rows.iter().map(|row| Self { score: score(row), ..Self::of(row) }).collect()
    }

    pub fn all_in(standing: &'a Standing) -> Vec<Self> {
        let wire = |&Entrant { ref row, place, reached_secs, .. }: &'a Entrant| Self {
            contest: Some(ContestFigures { place, reached_secs }),
            ..Self::of(row)
        };
        standing.rows.iter().map(wire).collect()
    }

    fn of(Row { rank, name, tally }: &'a Row) -> Self {
        Self {
            rank: *rank,
            name: name.as_str(),
            counts: tally.into(),
            win_turns: tally.win_turns,
            score: None,
            contest: None,
        }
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
    daily: WireDailyRecord,
}

#[derive(Serialize)]
struct WireDailyRecord {
    days: u32,
    streak: u32,
    best_streak: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<String>,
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
        let DailyRecord { days, streak, best_streak, ref card, .. } = stats.daily;
        let card = card.as_ref().map(text::daily_card);
        let daily = WireDailyRecord { days, streak, best_streak, card };
        Self { people: by_game(League::People), bots: by_game(League::Bots), daily }
    }
}

/// Describes one finished game. The replies to `history` and `replay` use it, and so does the
/// host's export.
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
    /// Only an export has this field. It is null for a game that was not part of a contest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contest: Option<Option<&'a str>>,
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
            contest: None,
        }
    }
}
