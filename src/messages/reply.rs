//! What a session answers to a line, before it is put into words or JSON.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Menu, NameQuestion, Refusal, SharedNotice};
use crate::game::lair::{Hint, Review};
use crate::game::{Kind, View, lair, quest};
use crate::model::contests::{ListedContest, Standing};
use crate::model::names::Name;
use crate::model::play::{Mode, SaveStatus, Slot, Summary, Turn};
use crate::model::scores::{Board, Stats};

/// What is known of the program at the other end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Client {
    pub is_encrypted: bool,
    /// Whether a password is known not to show as it is typed.
    pub hides_passwords: bool,
    /// Whether the client can be asked for single keys, and so may switch to the full screen.
    pub has_terminal: bool,
    /// Whether the terminal is known to draw the full screen well, so that it is offered.
    pub suits_full_screen: bool,
}

/// A session's answer to one command, as data. The handlers in `session` return it, and `view`
/// turns it into words or JSON.
#[derive(Debug)]
pub enum Message {
    Greeting {
        motd: Arc<str>,
    },
    /// There is nothing to say, so only the prompt is shown.
    Nothing,
    /// The player pressed Ctrl-C.
    Interrupted,
    Refused(Refusal),
    Protocol,
    /// A page has reconnected, and is sent the latest public chat again.
    CaughtUp(Vec<Arc<SharedNotice>>),
    /// Lists the commands of this screen, or those that start with the given word.
    Help(Option<String>),
    Rules(Kind),
    Switched(Switch, bool),
    Goodbye(SaveStatus),

    AskName,
    /// The player must give the name again, or choose another.
    ConfirmName {
        name: Name,
        question: Box<NameQuestion>,
    },
    AskPassword,
    /// The password has been set. A page also gets a new resume token.
    PasswordSet {
        token: Option<String>,
    },
    PasswordUnchanged,
    Welcome {
        name: Name,
        menu: Box<Menu>,
        /// The slots whose saves were damaged and have been dropped.
        unreadable: Vec<Slot>,
        /// The slots whose saves only a newer Yore can play. Those saves are kept.
        newer: Vec<Slot>,
        is_chat_logged: bool,
        /// The standing of a contest of the player's that ended while they were away.
        missed: Option<Box<Standing>>,
        /// A page has logged in again by itself, after its session had ended.
        is_by_token: bool,
        /// The player had to confirm the name, which a password would spare them.
        offers_password: bool,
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
    /// The wizard's notes, perhaps with a drawing of the cave.
    Notes {
        view: lair::View,
        is_drawn: bool,
    },
    /// The quest's map with its searched squares.
    Searched(quest::View),
    Hint(Hint),
    Review {
        review: Review,
        last_turn: Turn,
    },
    Described(quest::View),

    /// The player has entered the contest. A drop-in does not keep a name from other devices, so
    /// a player without a password is offered one.
    EnteredContest {
        offers_password: bool,
    },
    /// Shows the contest outside its games. It holds no standing for a player who is waiting for
    /// the start.
    Contest(Option<Box<Standing>>),
    LeftContest,
    /// The standing of any contest, past or present.
    Standing(Box<Standing>),
    Contests(Vec<ListedContest>),
    Boards(Vec<Board>),
    Stats(Stats),
    History {
        player: Name,
        results: Vec<Summary>,
        /// Some are left out, since others are still playing their dungeons.
        has_hidden: bool,
        now: Timestamp,
    },

    Who {
        listed: Vec<OnlinePlayer>,
        others: usize,
    },
    Ignoring(Name, bool),
    Said(String),
    Told {
        to: Name,
        text: String,
        /// Whether the recipient's page is disconnected, so that the message waits for it.
        is_link_down: bool,
    },
    /// A watch has begun. `turn` is the watched player's screen, if they are in a game.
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
    /// Returns the game turns that this message shows.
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

/// A setting that a player can turn on or off.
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

/// One row of `who`.
#[derive(Debug)]
pub struct OnlinePlayer {
    pub name: Name,
    pub place: Place,
}

/// Which password is being asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasswordStep {
    Login,
    Old,
    New,
    /// Asks for a new password to replace a temporary one. The player cannot skip this.
    Replacement,
    Again,
}

/// Where a session is, with what is needed to draw its prompt. [`Prompt`] is the short form, for
/// choosing among commands.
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

/// The kind of input that a session is waiting for. It decides which commands work.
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

/// One of the page's input forms. It says where a line came from, or which form to show.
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
