//! The types that describe a contest. The `contest` module has its rules.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{League, Name, Row, Save, Series, Tally};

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
    /// When it ended. It is over from the moment that this is set, and not before.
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

/// A contest passes through these in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
            _ if self.ended.is_some() => Phase::Over,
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

/// One player's place in one contest. Whoever is removed and enters again has a new entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryId {
    pub contest: i64,
    pub serial: i64,
}

/// What is stored of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub league: League,
    pub tally: Tally,
    /// The time from the start to the last win. A format 2 database may no longer know it.
    pub reached_secs: Option<u32>,
    /// Bit `n` is set if game `n + 1` was won. Only the first [`Entry::MARKED_GAMES`] have one.
    pub marks: u16,
    /// Whether the player has been shown how the contest ended.
    pub is_told: bool,
}

impl Entry {
    /// The wall shows each game's outcome in a contest of up to this many games.
    pub const MARKED_GAMES: u16 = 12;
}

/// A contest as the database holds it. Its times are by the machine's date.
pub struct StoredContest {
    pub contest: Contest,
    /// The date when it was last written. A contest from an older format may have none.
    pub written: Option<Timestamp>,
    /// They are in order of entry.
    pub entries: Vec<(Name, Entry)>,
}

/// All that the database holds of contests.
#[derive(Default)]
pub struct StoredContests {
    pub all: Vec<StoredContest>,
    /// The highest id that a contest has had, even if it was cancelled.
    pub last_id: i64,
    pub saves: Vec<(Name, Save)>,
}

/// A contest as one player stands in it.
#[derive(Clone, Debug)]
pub struct ContestStatus {
    pub contest: Contest,
    pub phase: Phase,
    pub seconds_left: Option<u32>,
    pub entrants: usize,
    /// `None` for somebody who has not entered.
    pub own: Option<Entrant>,
    /// Some of its results are not on disk, so no winner may be named.
    pub has_waiting_results: bool,
}

impl ContestStatus {
    /// How many of its games the player has finished.
    pub fn played(&self) -> u16 {
        self.own.as_ref().map_or(0, |own| own.row.tally.games as u16)
    }

    /// The turns so far in the game that the player has begun, if it can go on.
    pub fn turns_in_game(&self) -> Option<u16> {
        self.own.as_ref()?.turns_in_game.filter(|_| self.phase == Phase::Running)
    }

    pub fn has_games_left(&self) -> bool {
        self.played() < self.contest.series.plan.games()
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
    pub entry: EntryId,
    pub league: League,
    pub row: Row,
    /// Shared by equals. Nobody has one without a win.
    pub place: Option<usize>,
    pub reached_secs: Option<u32>,
    /// As [`Entry::marks`].
    pub marks: u16,
    /// The turns in the game that they have been dealt and have not finished.
    pub turns_in_game: Option<u16>,
}

/// The best rows of one league, then the asker's own if it is further down.
#[derive(Clone, Debug)]
pub struct Standing {
    pub status: ContestStatus,
    pub league: League,
    pub rows: Vec<Entrant>,
}
