//! Describes a contest as the wall shows it.

use serde::Serialize;

use super::text::{self, standing};
use crate::model::contests::{ContestStatus, Entrant, Entry, Phase};

/// Holds a contest's terms, clock and standing. It is sent as part of `Wall`, and `contest.js`
/// draws it.
#[derive(Serialize)]
pub struct WallContest {
    name: String,
    terms: String,
    phase: &'static str,
    seconds: u32,
    seconds_left: Option<u32>,
    /// This is `seconds_left` as a clock shows it.
    time_left: String,
    games: u16,
    entrants: usize,
    /// Says in words how places are decided.
    order: &'static str,
    tie_heading: &'static str,
    /// A drop-in can last for days, so the wall alternates between it and the boards.
    takes_turns: bool,
    /// Tells a newcomer how to enter.
    entry: Option<String>,
    results_waiting: bool,
    rows: Vec<WallEntrant>,
}

#[derive(Serialize)]
struct WallEntrant {
    league: &'static str,
    place: Option<usize>,
    name: String,
    wins: u32,
    played: u32,
    /// This figure breaks a tie, and is ready to show.
    tie: String,
    /// Says whether each finished game was won. It is empty if there are too many games to show.
    marks: Vec<bool>,
}

impl WallContest {
    pub fn new(status: &ContestStatus, rows: impl Iterator<Item = Entrant>) -> Self {
        let contest = &status.contest;
        let has_marks = contest.series.plan.games() <= Entry::MARKED_GAMES;
        let row = |entrant: Entrant| WallEntrant {
            league: entrant.league.word(),
            place: entrant.place,
            name: entrant.row.name.to_string(),
            wins: entrant.row.tally.wins,
            played: entrant.row.tally.games,
            tie: standing::tie_cell(contest.rules.tiebreak, &entrant),
            marks: if has_marks { marks(&entrant) } else { Vec::new() },
        };
        Self {
            name: contest.name.to_string(),
            terms: text::contest_terms(contest),
            phase: if status.phase == Phase::Countdown { "countdown" } else { status.phase.word() },
            seconds: contest.seconds,
            seconds_left: status.seconds_left,
            time_left: text::TimeLeft(status.seconds_left.unwrap_or(0)).to_string(),
            games: contest.series.plan.games(),
            entrants: status.entrants,
            order: standing::order(contest.rules.tiebreak),
            tie_heading: standing::tie_heading(contest.rules.tiebreak),
            takes_turns: contest.rules.is_drop_in && status.phase != Phase::Over,
            entry: how_to_enter(status).map(String::from),
            results_waiting: status.has_waiting_results,
            rows: rows.map(row).collect(),
        }
    }

    /// Makes the results of a finished contest also say that the next one is open.
    pub fn invite_to(&mut self, next: &str) {
        self.entry = Some(format!("{next} is open. Choose Contest in the lobby."));
    }
}

/// Returns whether each of the entrant's finished games was won.
fn marks(entrant: &Entrant) -> Vec<bool> {
    let marked_games = entrant.row.tally.games.min(Entry::MARKED_GAMES.into());
    (0..marked_games).map(|game| entrant.marks & (1 << game) != 0).collect()
}

fn how_to_enter(status: &ContestStatus) -> Option<&'static str> {
    if status.phase == Phase::Over {
        None
    } else if status.contest.is_entry_open(status.phase) {
        Some("Then choose Contest in the lobby.")
    } else {
        Some("Then ask the host to admit you.")
    }
}
