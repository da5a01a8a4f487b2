//! What the host can ask for. The command line and the page both send these, as JSON.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::name_list::Choices;
use crate::model::contests::Tiebreak;

/// A request, with what the host has agreed to.
#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub request: Request,
    /// The `mark` of the question that the host has answered with a yes.
    pub agreed: Option<String>,
    /// The command as it was typed, less any secret, for the log. The page has none.
    pub typed: Option<String>,
}

impl Call {
    /// This has room for the longest list of names. In JSON, each of a list's bytes takes up to
    /// four characters.
    pub const MAX_BYTES: usize = 5 * MemberList::MAX_BYTES;
}

/// One thing that the host can ask for. A new one needs an arm in `actions::act`, its words in
/// `cli/admin/arguments.rs`, its mapping in `cli/admin/requests.rs` and a `requestButton` on the
/// page. If it carries a password or takes `--yes`, list it in `Command::secret` or
/// `Command::has_yes`, which the compiler will not ask for.
///
/// Names are as the host typed them. The actions check them, so the command line and the page get
/// the same refusals.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    PageLink,
    Who,
    Status,
    Reload,
    Stop,
    Announce {
        text: String,
    },
    JoinCode {
        code: Secret,
    },
    Chat {
        is_on: bool,
    },

    Kick {
        name: String,
    },
    KickAll,
    Mute {
        name: String,
    },
    Unmute {
        name: String,
    },
    Ban {
        name_or_address: String,
    },
    Unban {
        name_or_address: String,
    },
    Bans,

    Players {
        pattern: Option<String>,
        group: Option<String>,
    },
    /// Without a `password`, Yore makes one up.
    ResetPassword {
        name: String,
        password: Option<Secret>,
    },
    Slips(Whose),
    NewSlips(Whose),
    Rename {
        old: String,
        new: String,
    },
    Forget {
        pattern: Option<String>,
        group: Option<String>,
    },

    Group(GroupRequest),
    Contest(ContestRequest),
}

/// A request about a group of players, such as a class.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GroupRequest {
    /// For the page: the answer shows any faults, each at its row.
    Preview(MemberList),
    DryRun(MemberList),
    Add(MemberList),
    Move {
        group: String,
        names: Vec<String>,
    },
    List,
    Dissolve {
        group: String,
    },
}

/// A request about contests.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ContestRequest {
    Open(Opening),
    Start {
        contest: Which,
        countdown: u32,
    },
    Admit {
        contest: Which,
        name: String,
    },
    Remove {
        contest: Which,
        name: String,
    },
    Extend {
        contest: Which,
        seconds: u32,
    },
    Stop {
        contest: Which,
    },
    StopRepeating {
        contest: Which,
    },
    Cancel {
        contest: Which,
    },
    List,
    /// Says who could not enter a contest on the same dungeons as this one.
    WhoHasSeen {
        contest: Which,
        group: Option<String>,
    },
    Show {
        contest: Which,
    },
    /// For `yore export`: the answer is a warning if results are waiting, and else empty.
    CheckWritten {
        contest: Which,
    },
}

/// The contest that a request is for. The page always gives the id of the one that it is showing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Which {
    Latest,
    Named(String),
    Id(i64),
}

/// A new contest, as the host has described it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Opening {
    pub name: String,
    pub lairs: u16,
    pub quests: u16,
    pub has_any_lairs: bool,
    /// An earlier contest, whose dungeons are dealt in place of new ones. Its time and tiebreak
    /// become the defaults.
    pub same_as: Option<Which>,
    pub seconds: Option<u32>,
    pub tiebreak: Option<Tiebreak>,
    pub is_drop_in: bool,
    pub is_repeated: bool,
    pub has_spectators: bool,
    pub group: Option<String>,
}

/// A list of names for a group, with what the host has chosen in its preview.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MemberList {
    pub group: String,
    /// This is the file as it was saved. Only the server makes text of it.
    pub bytes: Vec<u8>,
    pub choices: Choices,
    /// These stored players move to the group, if the list has them.
    pub moved: Vec<String>,
}

impl MemberList {
    /// Five hundred names fit many times over.
    pub const MAX_BYTES: usize = 128 * 1024;
}

/// The list may hold addresses and birthdays, so it stays out of the log.
impl fmt::Debug for MemberList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MemberList").field("group", &self.group).finish_non_exhaustive()
    }
}

/// The players whose slips a request is for.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whose {
    Group(String),
    Players(Vec<String>),
}

/// Text that must stay out of the log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Secret(pub String);

impl Secret {
    /// The log has this in a secret's place.
    pub const HIDDEN: &str = "(not logged)";
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::HIDDEN)
    }
}
