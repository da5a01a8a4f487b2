//! A game on its way through the server: played, saved, finished, recorded.

use jiff::Timestamp;
use jiff::civil::Date;
use strum::VariantArray;

use super::{BoardId, DailyGame, League, Name};
use crate::game::lair::{Secrets, Step};
use crate::game::{Action, Cause, Event, Game, Kind, Record, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Ranked,
    /// On the dungeon with this number.
    Practice(u64),
    Daily(DailyGame),
}

impl Mode {
    pub fn word(self) -> &'static str {
        match self {
            Self::Ranked => "ranked",
            Self::Practice(_) => "practice",
            Self::Daily(_) => "daily",
        }
    }

    /// Whether games of this mode are saved and recorded.
    pub fn is_kept(self) -> bool {
        match self {
            Self::Ranked | Self::Daily(_) => true,
            Self::Practice(_) => false,
        }
    }

    /// Whether a finished game may show where everything was: not while others can still play it.
    pub fn may_reveal(self, today: Date) -> bool {
        match self {
            Self::Ranked | Self::Practice(_) => true,
            Self::Daily(game) => game.day < today,
        }
    }

    pub fn daily(self) -> Option<DailyGame> {
        match self {
            Self::Daily(game) => Some(game),
            Self::Ranked | Self::Practice(_) => None,
        }
    }
}

/// A player has at most one unfinished game in each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray)]
pub enum Slot {
    Lair,
    Quest,
    Daily,
}

impl Slot {
    /// A practice game is never saved, so its slot is never used.
    pub fn of(kind: Kind, mode: Mode) -> Self {
        match (mode, kind) {
            (Mode::Daily(_), _) => Self::Daily,
            (Mode::Ranked | Mode::Practice(_), Kind::Lair) => Self::Lair,
            (Mode::Ranked | Mode::Practice(_), Kind::Quest) => Self::Quest,
        }
    }

    /// Also the lobby command that resumes the game in it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Lair => "lair",
            Self::Quest => "quest",
            Self::Daily => "daily",
        }
    }
}

/// A ranked or daily game, as it is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub record: Record,
    pub mode: Mode,
    pub league: League,
}

impl Save {
    pub fn slot(&self) -> Slot {
        Slot::of(self.record.kind(), self.mode)
    }

    pub fn board(&self) -> BoardId {
        match self.mode {
            Mode::Daily(daily) => BoardId::Daily(daily.day, self.league),
            Mode::Ranked | Mode::Practice(_) => BoardId::Game(self.record.kind(), self.league),
        }
    }
}

/// What became of the game in play when its player left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveStatus {
    NothingToSave,
    OnDisk,
    InMemoryOnly,
}

/// A result that is about to be recorded.
#[derive(Debug)]
pub struct Finished {
    pub player: Name,
    pub game: Save,
    pub cause: Cause,
    pub at: Timestamp,
    /// Whether a save of this game may exist, and has to go.
    pub was_saved: bool,
}

impl Finished {
    pub fn summary(&self, id: i64) -> Summary {
        let Self { player, game: Save { record, mode, league }, cause, at, .. } = self;
        Summary {
            id,
            player: player.clone(),
            kind: record.kind(),
            mode: *mode,
            league: *league,
            cause: *cause,
            turns: record.turns(),
            finished: *at,
        }
    }
}

/// What a result did, now that it is on disk.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub id: i64,
    pub board: BoardId,
    pub old_rank: Option<usize>,
    pub rank: usize,
    pub players: usize,
    pub new_leader: Option<Name>,
    pub first_win_without_password: bool,
}

/// How many of a player's results `history` shows. No flood by others prunes these.
pub const HISTORY_ROWS: u32 = 10;

/// A stored result.
#[derive(Clone, Debug)]
pub struct Summary {
    pub id: i64,
    pub player: Name,
    pub kind: Kind,
    pub mode: Mode,
    pub league: League,
    pub cause: Cause,
    pub turns: u16,
    pub finished: Timestamp,
}

/// Why a game's screen is being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Opening,
    Resumed,
    Look,
    Played(Action),
    /// A run of steps that a wrong one cut short, after this step.
    CutShort(Action),
    Abandoned,
}

impl Occasion {
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Played(action) | Self::CutShort(action) => Some(action),
            Self::Opening | Self::Resumed | Self::Look | Self::Abandoned => None,
        }
    }
}

/// One screen of a game, the same for its player, its watchers and its replay.
#[derive(Clone, Debug)]
pub struct Turn {
    pub occasion: Occasion,
    pub mode: Mode,
    pub events: Vec<Event>,
    pub view: View,
    pub ending: Option<Box<Ending>>,
}

impl Turn {
    pub fn new(occasion: Occasion, mode: Mode, events: Vec<Event>, game: &Game) -> Self {
        let ending = game.ending().map(|cause| {
            Box::new(Ending {
                cause,
                secrets: None,
                fatal_step: game.fatal_step(),
                status: RecordStatus::NotRecorded,
            })
        });
        Self { occasion, mode, events, view: game.view(), ending }
    }
}

#[derive(Clone, Debug)]
pub struct Ending {
    pub cause: Cause,
    /// Left out until [`Mode::may_reveal`] has been asked.
    pub secrets: Option<Secrets>,
    pub fatal_step: Option<Step>,
    pub status: RecordStatus,
}

#[derive(Clone, Debug)]
pub enum RecordStatus {
    /// A practice game.
    NotRecorded,
    /// It waits in memory until the database can be written.
    Pending,
    Recorded(Recorded),
    /// The end of the replay with this id.
    Past(i64),
}
