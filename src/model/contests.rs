//! The types that describe a contest. The `contest` module has its rules.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::model::names::{Group, Name};
use crate::model::play::Save;
use crate::model::scores::{League, Row, Tally};
use crate::model::series::Series;

/// A contest as the host has set it up. Its times are by the steady clock. `contest::State` changes
/// it, and sessions and views read copies of it.
#[derive(Clone, Debug)]
pub struct Contest {
    pub id: i64,
    pub name: Arc<str>,
    pub series: Series,
    pub seconds: u32,
    pub rules: ContestRules,
    /// If it is for a group, only the members may enter by themselves.
    pub group: Option<Group>,
    /// The time when the countdown ends and play begins. It is `None` until the host starts it.
    pub starts: Option<Timestamp>,
    /// The time when the contest ended. A contest is over only once this is set.
    pub ended: Option<Timestamp>,
    /// This is set while another round is to follow this one.
    pub repeat: Option<Repeat>,
}

/// What a contest that repeats hands on from round to round.
#[derive(Clone, Debug)]
pub struct Repeat {
    /// The first round has this name, and the later ones add their number.
    pub name: Arc<str>,
    pub number: u32,
    /// Each round is this long, unless the host extends it.
    pub seconds: u32,
}

impl Repeat {
    /// A contest's name must leave this much room for a space and the number.
    pub const NUMBER_CHARS: usize = 6;

    pub fn next(self) -> Self {
        Self { number: self.number.saturating_add(1), ..self }
    }

    pub fn round_name(&self) -> String {
        format!("{} {}", self.name, self.number)
    }
}

/// The choices that the host makes about how a contest is played.
#[derive(Clone, Copy, Debug)]
pub struct ContestRules {
    pub tiebreak: Tiebreak,
    /// A drop-in contest starts at once, takes entries until its end, and never ends early by
    /// itself.
    pub is_drop_in: bool,
    /// Whether people who cannot play one of the games may see it before the contest ends.
    pub has_spectators: bool,
}

/// How entrants with the same number of wins are ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Tiebreak {
    /// Whoever got there first is ahead.
    Time,
    /// Fewer turns in the wins are ahead, and equals share a place.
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
    /// Returns the name that scripts see. The countdown is reported as `open`.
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
        if self.ended.is_some() {
            return Phase::Over;
        }
        match self.starts {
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

    /// Returns a copy whose start and end times are moved later by `by`.
    pub fn shifted(&self, by: SignedDuration) -> Self {
        let shift = |time: Timestamp| time.checked_add(by).unwrap_or(time);
        Self { starts: self.starts.map(shift), ended: self.ended.map(shift), ..self.clone() }
    }

    /// Returns the seconds until the start during the countdown, and until the deadline during
    /// play, rounded up. Returns `None` before the countdown, and 0 after the end.
    pub fn seconds_left(&self, now: Timestamp) -> Option<u32> {
        let until = match self.phase(now) {
            Phase::Open => return None,
            Phase::Countdown => self.starts?,
            Phase::Running => self.deadline()?,
            Phase::Over => now,
        };
        let milliseconds = until.as_millisecond() - now.as_millisecond();
        Some(milliseconds.unsigned_abs().div_ceil(1000) as u32)
    }
}

/// Identifies one player's entry in one contest. A player who is removed and enters again gets a
/// new id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryId {
    pub contest: i64,
    pub serial: i64,
}

/// The part of a contest entry that is stored in the database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub league: League,
    pub tally: Tally,
    /// The seconds from the start to the last win. Entries that were stored in format 2 may lack
    /// this even if they have a win.
    pub reached_secs: Option<u32>,
    /// Bit `n` is set if game `n + 1` was won. Only the first `MARKED_GAMES` games have a bit.
    pub marks: u16,
    /// Whether the player has been shown how the contest ended.
    pub is_told: bool,
    /// The host lets the player's next login from another device through.
    pub is_admitted: bool,
}

impl Entry {
    /// The wall shows each game's outcome in a contest of up to this many games.
    pub const MARKED_GAMES: u16 = 12;
}

/// A contest as the database holds it. Its times are by the machine's date.
pub struct StoredContest {
    pub contest: Contest,
    /// The machine's time when the contest was last written. A stored contest may lack it.
    pub written: Option<Timestamp>,
    /// The entries, in the order in which the players entered.
    pub entries: Vec<(Name, Entry)>,
}

/// Everything that the database holds about contests.
#[derive(Default)]
pub struct StoredContests {
    pub all: Vec<StoredContest>,
    /// The highest id that a contest has had, even if it was cancelled.
    pub last_id: i64,
    pub saves: Vec<(Name, Save)>,
}

/// A contest's current state, as one player sees it.
#[derive(Clone, Debug)]
pub struct ContestStatus {
    pub contest: Contest,
    pub phase: Phase,
    pub seconds_left: Option<u32>,
    pub entrants: usize,
    /// The player's own row, or `None` if they have not entered.
    pub own: Option<Entrant>,
    /// Whether the player may enter by themselves while entry is open.
    pub is_invited: bool,
    /// Some of its results are not on disk, so no winner may be named.
    pub has_waiting_results: bool,
}

impl ContestStatus {
    /// How many of its games the player has finished.
    pub fn played(&self) -> u16 {
        self.own.as_ref().map_or(0, |own| own.row.tally.games as u16)
    }

    /// Returns the turns taken in the player's unfinished game, while the contest is running.
    pub fn turns_in_game(&self) -> Option<u16> {
        if self.phase != Phase::Running {
            return None;
        }
        self.own.as_ref()?.turns_in_game
    }

    pub fn has_games_left(&self) -> bool {
        self.played() < self.contest.series.plan.games()
    }

    /// Whether the player can enter it, or is in it.
    pub fn is_on_offer(&self) -> bool {
        (self.is_invited && self.contest.is_entry_open(self.phase))
            || (self.own.is_some() && self.phase != Phase::Over)
    }

    /// Whether the contest is running and the player still has games to play in it.
    pub fn is_losing_time(&self) -> bool {
        self.own.is_some() && self.phase == Phase::Running && self.has_games_left()
    }
}

/// One row of the list of contests.
#[derive(Clone, Debug)]
pub struct ListedContest {
    pub status: ContestStatus,
    /// These people are in first place.
    pub first: Vec<Name>,
}

/// One row of a contest's standing.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub entry: EntryId,
    pub league: League,
    pub row: Row,
    /// Tied entrants share a place. An entrant without a win has none.
    pub place: Option<usize>,
    pub reached_secs: Option<u32>,
    /// The entrant above reached as many wins in the same second, but sooner.
    pub is_just_after: bool,
    /// Has a bit for each game that was won, as `Entry::marks` does.
    pub marks: u16,
    /// The turns taken in the entrant's unfinished game, if they have one.
    pub turns_in_game: Option<u16>,
}

/// The top rows of one league, followed by the asking player's row if it is further down.
#[derive(Clone, Debug)]
pub struct Standing {
    pub status: ContestStatus,
    pub league: League,
    pub rows: Vec<Entrant>,
}
