//! Why a line was not carried out.

use crate::game::Illegal;
use crate::game::lair::Room;
use crate::model::names::{BadName, Name};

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
    /// The page sent a step of `register` to a session that is not registering, as after a restart.
    StrayPassword,

    BadName(BadName),
    /// The line at the name prompt is no name. The login looks for a member who may be meant.
    NotAName {
        why: BadName,
        bare_letters: String,
    },
    /// The line cannot be a new name, but it is nearly that of a group's member.
    Misspelled {
        why: BadName,
        member: Name,
    },
    /// The name has no password, and belongs to another device for now.
    NameInUse {
        why: InUse,
        free: Option<Name>,
    },
    /// The host renamed or forgot the player while their password was being asked for.
    NameGone,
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
    /// The player has typed `explore` in a lair.
    NoExploring,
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

/// Why a name is kept from other devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InUse {
    Contest,
    Online,
}

impl Refusal {
    /// Lists every word that `login_reason` can return.
    pub const LOGIN_REASONS: [&str; 10] = [
        "bad_name",
        "banned",
        "in_contest",
        "name_gone",
        "online",
        "too_many_guesses",
        "too_many_logins",
        "wrong_code",
        "wrong_password",
        "wrong_token",
    ];

    /// Returns the word by which the log and the metrics name this refusal of a login.
    #[expect(clippy::wildcard_enum_match_arm, reason = "most refusals are not about a login")]
    pub fn login_reason(&self) -> Option<&'static str> {
        Some(match self {
            Self::BadName(_) | Self::Misspelled { .. } => "bad_name",
            Self::Banned => "banned",
            Self::NameInUse { why: InUse::Contest, .. } => "in_contest",
            Self::NameGone => "name_gone",
            Self::NameInUse { why: InUse::Online, .. } => "online",
            Self::TooManyGuesses => "too_many_guesses",
            Self::TooManyLogins => "too_many_logins",
            Self::WrongCode => "wrong_code",
            Self::WrongPassword => "wrong_password",
            Self::WrongToken => "wrong_token",
            _ => return None,
        })
    }

    /// Returns the name that the player is offered instead of the one that was refused.
    #[expect(clippy::wildcard_enum_match_arm, reason = "most refusals are not about a name")]
    pub fn offer(&self) -> Option<&Name> {
        match self {
            Self::Misspelled { member, .. } => Some(member),
            Self::NameInUse { free, .. } => free.as_ref(),
            _ => None,
        }
    }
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
