//! The types that describe a game, from its first turn to its stored result.

use jiff::Timestamp;
use jiff::civil::Date;
use strum::VariantArray;

use crate::game::lair::{FatalTurn, Secrets};
use crate::game::{Action, Cause, Event, Game, Kind, Record, View, quest};
use crate::model::names::Name;
use crate::model::scores::{BoardId, League};
use crate::model::series::{DailyCard, SeriesGame, SeriesId};

/// What a game is played for. This decides whether it is saved, and where its result counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Ranked,
    /// An unranked game on the dungeon with this number.
    Practice(u64),
    /// A game that belongs to a daily run or a contest.
    Series(SeriesGame),
}

impl Mode {
    pub const WORDS: [&str; 4] = ["ranked", "practice", "daily", "contest"];

    pub fn word(self) -> &'static str {
        match self {
            Self::Ranked => "ranked",
            Self::Practice(_) => "practice",
            Self::Series(game) => Slot::of_series(game.series).word(),
        }
    }

    /// Whether games of this mode are saved and recorded.
    pub fn is_kept(self) -> bool {
        match self {
            Self::Ranked | Self::Series(_) => true,
            Self::Practice(_) => false,
        }
    }

    pub fn series_game(self) -> Option<SeriesGame> {
        match self {
            Self::Series(game) => Some(game),
            Self::Ranked | Self::Practice(_) => None,
        }
    }

    pub fn contest(self) -> Option<i64> {
        match self.series_game()?.series {
            SeriesId::Contest(id) => Some(id),
            SeriesId::Daily(_) => None,
        }
    }
}

/// A player has at most one unfinished game in each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, VariantArray)]
pub enum Slot {
    Lair,
    Quest,
    Daily,
    Contest,
}

impl Slot {
    /// A practice game is never saved, so its slot is never used.
    pub fn of(kind: Kind, mode: Mode) -> Self {
        match (mode, kind) {
            (Mode::Series(game), _) => Self::of_series(game.series),
            (Mode::Ranked | Mode::Practice(_), Kind::Lair) => Self::Lair,
            (Mode::Ranked | Mode::Practice(_), Kind::Quest) => Self::Quest,
        }
    }

    pub fn of_series(series: SeriesId) -> Self {
        match series {
            SeriesId::Daily(_) => Self::Daily,
            SeriesId::Contest(_) => Self::Contest,
        }
    }

    /// Returns the slot's name, which is also the lobby command that resumes its game.
    pub fn word(self) -> &'static str {
        match self {
            Self::Lair => "lair",
            Self::Quest => "quest",
            Self::Daily => "daily",
            Self::Contest => "contest",
        }
    }
}

/// A ranked, daily or contest game in the form in which it is stored.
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

    /// Returns the board that this game counts on, or `None` for a contest's game.
    pub fn board(&self) -> Option<BoardId> {
        match self.mode.series_game().map(|game| game.series) {
            None => Some(BoardId::Game(self.record.kind(), self.league)),
            Some(SeriesId::Daily(day)) => Some(BoardId::Daily(day, self.league)),
            Some(SeriesId::Contest(_)) => None,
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
    /// The day on which the game ended, in the host's time zone.
    pub day: Date,
    /// Whether a save of this game may exist, and so must be deleted.
    pub was_saved: bool,
}

impl Finished {
    /// Returns the weekly board that this result also counts on. Only ranked games have one.
    pub fn week_board(&self) -> Option<BoardId> {
        let Save { record, mode, league } = &self.game;
        (*mode == Mode::Ranked).then(|| BoardId::of_week(record.kind(), self.day, *league))
    }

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

/// What a result did to its board, now that it is on disk.
#[derive(Clone, Debug)]
pub struct Recorded {
    pub id: i64,
    pub board: BoardId,
    pub old_rank: Option<usize>,
    pub rank: usize,
    pub players: usize,
    pub new_leader: Option<Name>,
    /// It is the first win of a player who has no password, so they are offered one.
    pub is_first_unguarded_win: bool,
}

/// How many of a player's results `history` shows. Pruning spares these, however many games other
/// players finish.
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

/// A stored result, with the record that replays it.
pub struct StoredGame {
    pub summary: Summary,
    pub record: Record,
}

/// Why a game's screen is being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Opening,
    Resumed,
    Look,
    Played(Action),
    /// A run of several steps stopped after this one, because the next was not allowed.
    CutShort(Action),
    Abandoned,
    /// The game's contest has ended.
    OutOfTime,
}

impl Occasion {
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Played(action) | Self::CutShort(action) => Some(action),
            Self::Opening | Self::Resumed | Self::Look | Self::Abandoned | Self::OutOfTime => None,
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
    /// The player's own copy of the last turn of `explore` or `travel` says where the walk went.
    pub walk: Option<Box<Walk>>,
    /// Whether the same command goes on to another step after this turn.
    pub is_passing: bool,
}

/// The steps that the server chose for one command, and the view from before the first.
#[derive(Clone, Debug)]
pub struct Walk {
    pub from: View,
    pub steps: Vec<Action>,
}

impl Turn {
    pub fn new(occasion: Occasion, mode: Mode, events: Vec<Event>, game: &Game) -> Self {
        let ending = game.ending().map(|cause| {
            Box::new(Ending {
                cause,
                secrets: None,
                fatal_turn: game.fatal_turn(),
                daily_card: None,
                is_after_its_day: false,
                status: RecordStatus::NotRecorded,
            })
        });
        Self { occasion, mode, events, view: game.view(), ending, walk: None, is_passing: false }
    }

    /// Whether the same key or tap would mean something else after this turn. The full screen and
    /// the page then ignore that key or spot until it has been left alone for a moment. A change of
    /// prompt, as at a fight's end, has the same effect, because both give the scene a new id.
    pub fn is_stop(&self) -> bool {
        use quest::Event::{Drank, MonsterAttacks, MonsterMet, Run};
        match &self.view {
            View::Lair(view) => {
                self.occasion.action().is_some() && (view.signs.any() || !self.events.is_empty())
            }
            View::Quest(view) => self.events.iter().any(|event| match event {
                Event::Quest(MonsterMet(_) | Drank | Run { .. }) => true,
                Event::Quest(MonsterAttacks { .. }) => view.next_blow_could_kill(),
                Event::Lair(_) | Event::Quest(_) => false,
            }),
        }
    }
}

/// What is shown when a game is over. The game's last `Turn` carries it.
#[derive(Clone, Debug)]
pub struct Ending {
    pub cause: Cause,
    /// The lair's layout. It is left out while others can still play the same game.
    pub secrets: Option<Secrets>,
    pub fatal_turn: Option<FatalTurn>,
    /// The last game of a daily run brings the run's card.
    pub daily_card: Option<DailyCard>,
    /// It is a daily game whose day ended while it was being played.
    pub is_after_its_day: bool,
    pub status: RecordStatus,
}

/// What has become of a finished game's result.
#[derive(Clone, Debug)]
pub enum RecordStatus {
    /// The result is not stored, as for a practice game.
    NotRecorded,
    /// The result waits in memory until the database can be written.
    Pending,
    /// The result will never be stored: the database refused it, or the host removed it.
    Dropped,
    /// The result is on disk.
    Recorded(Recorded),
    /// A contest's game is on disk, and its player has this rank in their league.
    InContest { id: i64, rank: usize },
    /// The ending belongs to a replay of the stored result with this id.
    Past(i64),
}

impl RecordStatus {
    /// Returns the result's id, if the result has just been stored.
    pub fn id(&self) -> Option<i64> {
        match *self {
            Self::Recorded(Recorded { id, .. }) | Self::InContest { id, .. } => Some(id),
            Self::NotRecorded | Self::Pending | Self::Dropped | Self::Past(_) => None,
        }
    }

    /// Returns the player's rank, if the result has just been stored.
    pub fn rank(&self) -> Option<usize> {
        match *self {
            Self::Recorded(Recorded { rank, .. }) | Self::InContest { rank, .. } => Some(rank),
            Self::NotRecorded | Self::Pending | Self::Dropped | Self::Past(_) => None,
        }
    }
}
