//! A contest: a series with entrants and a clock.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{League, Outcome, Row, Series};

/// A contest as the host has set it up.
#[derive(Clone, Debug)]
pub struct Contest {
    pub id: i64,
    pub name: Arc<str>,
    pub series: Series,
    pub seconds: u32,
    /// When the countdown ends. `None` while entry is open.
    pub starts: Option<Timestamp>,
    /// `None` until it is known to be over.
    pub ended: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Open,
    Countdown,
    Running,
    Over,
}

impl Phase {
    /// To a script, a contest is open until it runs.
    pub fn word(self) -> &'static str {
        match self {
            Self::Open | Self::Countdown => "open",
            Self::Running => "running",
            Self::Over => "over",
        }
    }
}

impl Contest {
    pub fn deadline(&self) -> Option<Timestamp> {
        self.starts?.checked_add(SignedDuration::from_secs(self.seconds.into())).ok()
    }

    pub fn phase(&self, now: Timestamp) -> Phase {
        match self.starts {
            _ if self.ended.is_some() || self.deadline().is_some_and(|at| at <= now) => Phase::Over,
            None => Phase::Open,
            Some(starts) if now < starts => Phase::Countdown,
            Some(_) => Phase::Running,
        }
    }

    /// To the start during the countdown, and to the deadline after it. Rounded up.
    pub fn seconds_left(&self, now: Timestamp) -> Option<u32> {
        let until = match self.phase(now) {
            Phase::Open => return None,
            Phase::Countdown => self.starts?,
            Phase::Running => self.deadline()?,
            Phase::Over => now,
        };
        Some((until.as_millisecond() - now.as_millisecond()).unsigned_abs().div_ceil(1000) as u32)
    }
}

/// The latest contest, as one player stands in it.
#[derive(Clone, Debug)]
pub struct ContestStatus {
    pub contest: Contest,
    pub phase: Phase,
    pub seconds_left: Option<u32>,
    pub entrants: usize,
    /// `None` for somebody who has not entered.
    pub own: Option<(League, Row)>,
    /// How many of its games the player has finished.
    pub played: u16,
}

impl ContestStatus {
    pub fn has_games_left(&self) -> bool {
        self.played < self.contest.series.plan.games()
    }

    /// Whether the player can enter it, or is in it.
    pub fn is_on_offer(&self) -> bool {
        self.phase == Phase::Open || (self.own.is_some() && self.phase != Phase::Over)
    }
}

/// One row of a contest's standing.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub league: League,
    pub row: Row,
    pub outcomes: Vec<Outcome>,
}
