//! What a session answers to a line, before it is put into words or JSON.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Board, Menu, Mode, Name, Refusal, SaveStatus, SharedNotice, Slot, Standing, Stats, Summary,
    Turn,
};
use crate::game::lair::{Chart, Hint, Note, Room, Step};
use crate::game::{Kind, View, quest};

/// What is known of the program at the other end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Client {
    pub is_encrypted: bool,
    /// Whether a password is known not to show as it is typed.
    pub hides_passwords: bool,
    /// It can be asked for single keys, and so may switch to the full screen.
    pub has_terminal: bool,
    /// That terminal is known to draw it well, so the full screen is offered.
    pub suits_full_screen: bool,
}

#[derive(Debug)]
pub enum Message {
    Greeting {
        motd: Arc<str>,
    },
    /// Only the prompt again.
    Nothing,
    /// The player pressed Ctrl-C.
    Interrupted,
    Refused(Refusal),
    Protocol,
    /// A page has come back after a drop. It is given the latest public chat again.
    CaughtUp(Vec<Arc<SharedNotice>>),
    /// The commands of this screen, or those that one word starts.
    Help(Option<String>),
    Rules(Kind),
    Switched(Switch, bool),
    Goodbye(SaveStatus),

    AskName,
    AskPassword,
    /// A page gets a new resume token with it.
    PasswordSet {
        token: Option<String>,
    },
    PasswordUnchanged,
    Welcome {
        name: Name,
        menu: Box<Menu>,
        /// Saves that were damaged, and are dropped.
        unreadable: Vec<Slot>,
        /// Saves that are kept for a newer Yore.
        newer: Vec<Slot>,
        is_chat_logged: bool,
        /// A contest of theirs that ended while they were away, with its best rows.
        missed: Option<Box<Standing>>,
        /// A page has logged in again by itself, after its session had ended.
        is_by_token: bool,
        /// A page gets a resume token, unless it has yet to replace a temporary password.
        token: Option<String>,
    },
    /// The lobby, and what became of the game just left, if any.
    Lobby {
        menu: Box<Menu>,
        left: Option<SaveStatus>,
    },

    /// The start of a game. A lair's story is told only once in a connection.
    Opening {
        turn: Turn,
        is_familiar: bool,
    },
    Turn(Turn),
    Notes {
        here: Room,
        notes: Vec<Note>,
        /// `None` leaves out the drawing.
        chart: Option<Chart>,
    },
    /// The quest's map with its searched squares.
    Searched(quest::View),
    Hint(Hint),
    Review {
        steps: Vec<Step>,
        last_turn: Turn,
    },
    Described(quest::View),

    /// The contest outside its games, with its standing once it has one.
    Contest(Option<Box<Standing>>),
    LeftContest,
    /// Of any contest.
    Standing(Box<Standing>),
    Boards(Vec<Board>),
    Stats(Stats),
    History {
        player: Name,
        results: Vec<Summary>,
        now: Timestamp,
    },

    Who {
        listed: Vec<(Name, Place)>,
        others: usize,
    },
    Ignoring(Name, bool),
    Said(String),
    Told {
        to: Name,
        text: String,
        /// It waits for their page to come back.
        is_link_down: bool,
    },
    /// The player's current screen, if they are in a game.
    Watching {
        player: Name,
        turn: Option<Turn>,
    },
    Replayed {
        of: Summary,
        turns: Vec<Turn>,
    },
}

impl Message {
    /// The turns of a game that it shows.
    #[expect(clippy::wildcard_enum_match_arm, reason = "most messages are not about a game")]
    pub fn turns(&self) -> &[Turn] {
        match self {
            Self::Opening { turn, .. } | Self::Turn(turn) => std::slice::from_ref(turn),
            Self::Watching { turn, .. } => turn.as_slice(),
            Self::Replayed { turns, .. } => turns,
            _ => &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Notices,
    Color,
}

/// Where a player is, as others may know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Lobby,
    Playing(Mode, View),
    Watching(Name),
    Replaying,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasswordStep {
    Login,
    Old,
    New,
    /// A new one in place of a temporary one, with no way back.
    Replacement,
    Again,
}

#[derive(Clone, Debug)]
pub enum Screen {
    Code,
    Name,
    Password(PasswordStep),
    Lobby,
    Playing { mode: Mode, view: View, watchers: usize },
    Watching,
    Replaying,
}

/// The situations that each have commands of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray)]
pub enum Prompt {
    Code,
    Name,
    Password,
    Lobby,
    Lair,
    Dragon,
    Quest,
    Fight,
    Watch,
    Replay,
}

impl Prompt {
    /// The kind of game that the player is in.
    pub fn game(self) -> Option<Kind> {
        match self {
            Self::Lair | Self::Dragon => Some(Kind::Lair),
            Self::Quest | Self::Fight => Some(Kind::Quest),
            Self::Code | Self::Name | Self::Password | Self::Lobby | Self::Watch | Self::Replay => {
                None
            }
        }
    }
}

/// Which of the page's forms a line is from, or is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Code,
    Name,
    Password,
    Command,
}

impl Form {
    pub fn of(prompt: Prompt) -> Self {
        use Prompt::{Code, Dragon, Fight, Lair, Lobby, Name, Password, Quest, Replay, Watch};
        match prompt {
            Code => Self::Code,
            Name => Self::Name,
            Password => Self::Password,
            Lobby | Lair | Dragon | Quest | Fight | Watch | Replay => Self::Command,
        }
    }
}

impl Screen {
    /// Whether it asks for a password that was chosen earlier.
    pub fn asks_for_stored_password(&self) -> bool {
        matches!(self, Self::Password(PasswordStep::Login | PasswordStep::Old))
    }

    pub fn prompt(&self) -> Prompt {
        match self {
            Self::Code => Prompt::Code,
            Self::Name => Prompt::Name,
            Self::Password(_) => Prompt::Password,
            Self::Lobby => Prompt::Lobby,
            Self::Playing { view: View::Lair(view), .. } if view.dragon_here => Prompt::Dragon,
            Self::Playing { view: View::Lair(_), .. } => Prompt::Lair,
            Self::Playing { view: View::Quest(view), .. } if view.fight.is_some() => Prompt::Fight,
            Self::Playing { view: View::Quest(_), .. } => Prompt::Quest,
            Self::Watching => Prompt::Watch,
            Self::Replaying => Prompt::Replay,
        }
    }
}
