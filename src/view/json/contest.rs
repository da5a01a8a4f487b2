//! The `contest` field, and notices of that kind.

use serde::Serialize;

use super::game::WireResult;
use crate::model::{ContestNews, ContestStatus, Phase};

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
}

impl<'a> From<&'a ContestStatus> for WireContest<'a> {
    fn from(status: &'a ContestStatus) -> Self {
        let has_started = matches!(status.phase, Phase::Running | Phase::Over);
        Self {
            name: &status.contest.name,
            phase: status.phase.word(),
            games: status.contest.series.plan.games(),
            played: status.played,
            entrants: status.entrants,
            starts_in: status.seconds_left.filter(|_| !has_started),
            seconds_left: status.seconds_left.filter(|_| has_started),
            rank: status.own.as_ref().filter(|_| has_started).map(|(_, row)| row.rank),
        }
    }
}

#[derive(Serialize)]
pub(super) struct WireNews<'a> {
    phase: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    contest: Option<WireContest<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<WireResult>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cancelled: bool,
}

impl<'a> From<&'a ContestNews> for WireNews<'a> {
    fn from(news: &'a ContestNews) -> Self {
        let about = |status: &'a ContestStatus, phase: Phase| Self {
            phase: phase.word(),
            contest: Some(status.into()),
            result: None,
            cancelled: false,
        };
        match news {
            ContestNews::Opened(status) | ContestNews::Entered(status) => {
                about(status, Phase::Open)
            }
            ContestNews::Started { status, .. } => about(status, Phase::Running),
            ContestNews::Ended { status, last_turn, .. } => Self {
                result: last_turn.as_ref().and_then(WireResult::of),
                ..about(status, Phase::Over)
            },
            ContestNews::Gone { was_cancelled, last_turn } => Self {
                phase: Phase::Over.word(),
                contest: None,
                result: last_turn.as_ref().and_then(WireResult::of),
                cancelled: *was_cancelled,
            },
        }
    }
}
