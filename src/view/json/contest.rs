//! Defines the `contest` field, and notices of that kind.

use serde::Serialize;

use super::game::WireResult;
use crate::messages::ContestNews;
use crate::model::contests::{ContestStatus, ListedContest, Phase};
use crate::model::names::Name;

#[derive(Serialize)]
pub(super) struct WireContest<'a> {
    name: &'a str,
    phase: &'static str,
    games: u16,
    played: u16,
    entrants: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    starts_in: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_left: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
    /// This is null for an entrant without a win.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<Option<usize>>,
    tiebreak: &'static str,
    entered: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    drop_in: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    results_waiting: bool,
}

impl<'a> From<&'a ContestStatus> for WireContest<'a> {
    fn from(status: &'a ContestStatus) -> Self {
        let has_started = matches!(status.phase, Phase::Running | Phase::Over);
        let own = if has_started { status.own.as_ref() } else { None };
        Self {
            name: &status.contest.name,
            phase: status.phase.word(),
            games: status.contest.series.plan.games(),
            played: status.played(),
            entrants: status.entrants,
            starts_in: if has_started { None } else { status.seconds_left },
            seconds_left: if has_started { status.seconds_left } else { None },
            rank: own.map(|own| own.row.rank),
            place: own.map(|own| own.place),
            tiebreak: status.contest.rules.tiebreak.word(),
            entered: status.own.is_some(),
            drop_in: status.contest.rules.is_drop_in,
            results_waiting: status.has_waiting_results,
        }
    }
}

#[derive(Serialize)]
pub(super) struct WireListed<'a> {
    name: &'a str,
    phase: &'static str,
    entrants: usize,
    first: Vec<&'a str>,
    place: Option<usize>,
}

impl<'a> From<&'a ListedContest> for WireListed<'a> {
    fn from(ListedContest { status, first }: &'a ListedContest) -> Self {
        Self {
            name: &status.contest.name,
            phase: status.phase.word(),
            entrants: status.entrants,
            first: first.iter().map(Name::as_str).collect(),
            place: status.own.as_ref().and_then(|own| own.place),
        }
    }
}

#[derive(Default, Serialize)]
pub(super) struct WireNews<'a> {
    phase: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    contest: Option<WireContest<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<WireResult>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cancelled: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    removed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    added_secs: Option<u32>,
}

impl<'a> From<&'a ContestNews> for WireNews<'a> {
    fn from(news: &'a ContestNews) -> Self {
        let about = |status: &'a ContestStatus, phase: Phase| Self {
            phase: phase.word(),
            contest: Some(status.into()),
            ..Self::default()
        };
        let over = Self { phase: Phase::Over.word(), ..Self::default() };
        match news {
            ContestNews::Opened(status)
            | ContestNews::EntryClosed(status)
            | ContestNews::Entered(status) => about(status, Phase::Open),
            ContestNews::Started { status, .. } => about(status, Phase::Running),
            ContestNews::Extended(status, added) => {
                Self { added_secs: Some(*added), ..about(status, status.phase) }
            }
            ContestNews::Withdrawn { .. } | ContestNews::Cancelled => {
                Self { cancelled: true, ..over }
            }
            ContestNews::Removed => Self { removed: true, ..over },
            ContestNews::Ended { standing, last_turn } => Self {
                result: last_turn.as_ref().and_then(WireResult::of),
                ..about(&standing.status, Phase::Over)
            },
        }
    }
}
