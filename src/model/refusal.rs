//! Why a line was not carried out.

use super::{BadName, Name};
use crate::game::Illegal;
use crate::game::lair::Room;

/// The reason why a player's input was refused. The parser or the session returns it, and the view
/// puts it into words or JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    LineTooLong,
    /// The line has bytes that are not UTF-8.
    NotUtf8,
    Unknown {
        nearest: Option<&'static str>,
    },
    /// A known command had the wrong arguments. This holds its correct usage.
    Usage(&'static str),
    BadRowCount,
    OnlyInLobby,
    OnlyInGame,
    NoJsonInBrowser,
    /// The client cannot show the full screen.
    NoTerminal,
    /// The client speaks telnet, but has refused to send each key as it is pressed.
    NoSingleKeys,
    StorageFailed,
    /// Too many changes are waiting for the disk to accept any more.
    StorageFull,
    /// The slot holds a save that only a newer Yore can play.
    NewerSave,
    Busy,
    /// A button was pressed on a screen that has since been replaced.
    WrongScene,
    /// A line came from one of the page's forms while the server was waiting for another.
    WrongPrompt,

    BadName(BadName),
    /// The name has no password, and belongs to another device for now.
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
    /// The temporary password was given as its own replacement.
    SamePassword,

    Illegal(Illegal),
    RunTooLong {
        most: usize,
    },
    /// The player gave a compass letter in the quest, where it is ambiguous because `w` is north.
    CompassLetter,
    NoWayBack,
    /// No way through explored rooms leads to the room that `travel` named.
    NoKnownWay,
    /// `travel` names the place where the player is.
    AlreadyThere,
    /// `travel` names an unexplored room next door, which it never enters.
    NextDoor(Room),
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
    /// The player has begun a game of the contest, and so can no longer leave it.
    ContestBegun,
    EntryClosed,
    /// The contest is for a group that the player is not in, or they have seen its dungeons.
    NotInvited,

    UnknownPlayer,
    NotOnline(Name),
    NotListening(Name),
    /// This player has so many private messages waiting that another would push one out.
    InboxFull(Name),
    NobodyToReplyTo,
    Yourself,
    Muted,
    ChatOff,
    /// The player to be watched is ignoring the one who asked.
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
