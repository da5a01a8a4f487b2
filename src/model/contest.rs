//! A contest: a series with entrants and a clock.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{League, Name, Row, Series};

/// A contest as the host has set it up. Its times are by the steady clock.
#[derive(Clone, Debug)]
pub struct Contest {
    pub id: i64,
    pub name: Arc<str>,
    pub series: Series,
    pub seconds: u32,
    pub rules: ContestRules,
    /// When the countdown ends. `None` while entry is open.
    pub starts: Option<Timestamp>,
    /// `None` until it is known to be over.
    pub ended: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug)]
pub struct ContestRules {
    pub tiebreak: Tiebreak,
    /// It starts at once, anybody may enter until its end, and it does not end early by itself.
    pub is_drop_in: bool,
    /// Whoever cannot play one of its games may see it before the end.
    pub has_spectators: bool,
}

/// What orders entrants with as many wins.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray, clap::ValueEnum,
)]
pub enum Tiebreak {
    /// Whoever got there first
    Time,
    /// Fewer turns in the wins; equals share a place
    Turns,
}

impl Tiebreak {
    pub fn word(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Turns => "turns",
        }
    }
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
    pub const MAX_DAYS: u32 = 90;
    pub const MAX_SECONDS: u32 = Self::MAX_DAYS * 24 * 3600;

    pub fn is_called(&self, name: &str) -> bool {
        Name::fold(&self.name) == Name::fold(name.trim())
    }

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

    pub fn is_entry_open(&self, phase: Phase) -> bool {
        phase == Phase::Open || (self.rules.is_drop_in && phase != Phase::Over)
    }

    /// Whether it ended before its time was up.
    pub fn has_ended_early(&self) -> bool {
        self.ended.zip(self.deadline()).is_some_and(|(ended, deadline)| ended < deadline)
    }

    /// The same contest, on a clock that is ahead by so much.
    pub fn shifted(&self, by: SignedDuration) -> Self {
        let [starts, ended] =
            [self.starts, self.ended].map(|time| time.map(|at| at.checked_add(by).unwrap_or(at)));
        Self { starts, ended, ..self.clone() }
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
    pub own: Option<Entrant>,
    /// How many of its games the player has finished.
    pub played: u16,
    /// The disk is failing, so the standing lacks some finished games.
    pub has_waiting_results: bool,
}

impl ContestStatus {
    pub fn has_games_left(&self) -> bool {
        self.played < self.contest.series.plan.games()
    }

    /// Whether the player can enter it, or is in it.
    pub fn is_on_offer(&self) -> bool {
        self.contest.is_entry_open(self.phase) || (self.own.is_some() && self.phase != Phase::Over)
    }

    /// Whether the player's clock is running, with games still to play.
    pub fn is_losing_time(&self) -> bool {
        self.own.is_some() && self.phase == Phase::Running && self.has_games_left()
    }
}

/// One row of a contest's standing.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub league: League,
    pub row: Row,
    /// Shared by equals. Nobody has one without a win.
    pub place: Option<usize>,
    /// From the start to the last win. A format 2 database may no longer know it.
    pub reached_secs: Option<u32>,
}

/// The best rows of one league, then the asker's own if it is further down.
#[derive(Clone, Debug)]
pub struct Standing {
    pub status: ContestStatus,
    pub league: League,
    pub rows: Vec<Entrant>,
}
