//! Why a line was not carried out.

use super::{BadName, Name};
use crate::game::Illegal;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    LineTooLong,
    /// The line has bytes that are not UTF-8.
    NotUtf8,
    Unknown {
        nearest: Option<&'static str>,
    },
    /// A known command with the wrong words after it; holds the right form.
    Usage(&'static str),
    BadRowCount,
    OnlyInLobby,
    OnlyInGame,
    NoJsonInBrowser,
    /// The client cannot show the full screen.
    NoTerminal,
    /// It speaks telnet, but has refused to send each key at once.
    NoSingleKeys,
    StorageFailed,
    /// So much is waiting for the disk that no more is taken on.
    StorageFull,
    /// The slot holds a save that only a newer Yore can play.
    NewerSave,
    Busy,
    /// A button was pressed on a screen that has gone since.
    WrongScene,
    /// A line came from one of the page's forms, and another is being asked for.
    WrongPrompt,

    BadName(BadName),
    NameInUse,
    TooManyLogins,
    TooManyNames,
    Banned,
    WrongCode,
    WrongPassword,
    /// The page's resume token has ended or expired.
    WrongToken,
    /// A temporary password must be replaced.
    PasswordNeeded,
    TooManyGuesses,
    PasswordsDiffer,

    Illegal(Illegal),
    RunTooLong {
        most: usize,
    },
    /// A compass letter in the quest, where `w` is north.
    CompassLetter,
    NoWayBack,
    NoLastGame,
    NoLastLair,
    NotALair,
    PracticeOnly,
    BadSeed,
    DailyDone,
    /// The asker could still play or finish the daily game that they asked to see.
    DailySpoiler,
    ContestSpoiler,
    NoContest,
    UnknownContest,
    NotEntered,
    /// They cannot leave the contest any more.
    ContestBegun,
    EntryClosed,

    UnknownPlayer,
    NotOnline(Name),
    NotListening(Name),
    /// So many tells wait for them that another would push one out.
    InboxFull(Name),
    NobodyToReplyTo,
    Yourself,
    Muted,
    ChatOff,
    /// The player whom they would watch ignores them.
    Ignored,
    TooManyIgnored {
        most: usize,
    },
    TooFast,
    UnknownReplay,
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Self {
        Self::Illegal(illegal)
    }
}

impl From<BadName> for Refusal {
    fn from(why: BadName) -> Self {
        Self::BadName(why)
    }
}
