//! What became of a host's request, as data.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::config::SettingsError;
use crate::contest::ContestError;
use crate::model::{
    BadName, ContestStatus, Entrant, Group, HostControls, Name, Place, PlayerRow, Sanction,
};
use crate::session::Ports;
use crate::store::StoreError;

/// The result of a request that was carried out. `actions` returns it, and `words` turns it into
/// the text that the host reads.
pub enum Answer {
    PageLink(String),
    Stopping,
    Online(Vec<(Name, IpAddr, Place)>),
    Announced {
        heard: usize,
        online: usize,
    },
    Kicked {
        name: Name,
        was_online: bool,
    },
    /// `is_stored` and `was_online` are about the name, if the sanction is on one.
    Imposed {
        sanction: Sanction,
        is_stored: bool,
        was_online: bool,
    },
    Lifted,
    Sanctions(Vec<Sanction>),
    KickedAll(usize),
    Players(Vec<PlayerRow>),
    Renamed(Name, Name),
    Groups(Vec<(Group, usize)>),
    /// Each listed name has its temporary password, unless it is a member who stays as they are.
    MembersAdded(Group, Vec<(Name, Option<String>)>),
    /// These are the names that a list would make, each with whether it would get a password.
    ToAdd(Vec<(Name, bool)>),
    MembersMoved(Group, usize),
    GroupRemoved(Group, usize),
    /// The host has yet to agree that this finished contest is deleted.
    ToDelete(Box<ContestStatus>),
    TemporaryPassword(Name, String),
    /// These players match a `forget`. Each comes with their number of results. Nothing is deleted
    /// yet.
    ToForget(Vec<(Name, u32)>),
    /// The players are deleted. The `copies` of the database may still hold their names, and so may
    /// the database's own file unless `is_erased` is true.
    Forgotten {
        players: usize,
        copies: Vec<PathBuf>,
        is_erased: bool,
    },
    JoinCode {
        is_on: bool,
    },
    Chat {
        is_on: bool,
    },
    Status(Box<Status>),
    /// These settings have changed, but are read only at start-up.
    Reloaded {
        need_restart: Vec<&'static str>,
    },
    Contests(Vec<ContestStatus>),
    Standing(Box<Standing>),
    ResultsWaiting(bool),
    /// The change is in force. Unless `is_on_disk` is true, it would be lost if the server stopped.
    ContestChanged {
        change: Box<ContestChange>,
        is_on_disk: bool,
    },
}

pub enum ContestChange {
    Opened(ContestStatus),
    Started { countdown: u32 },
    Admitted { name: Name, is_known: bool, is_new: bool },
    Removed(Name),
    Extended(ContestStatus, u32),
    Stopped(Box<Standing>),
    Cancelled,
}

/// A contest with all its entrants, each with their address if they are online.
pub struct Standing {
    pub status: ContestStatus,
    pub rows: Vec<(Entrant, Option<IpAddr>)>,
    /// The members of its group who have yet to enter.
    pub missing: Vec<Name>,
}

pub struct Status {
    pub uptime: Duration,
    pub ports: Ports,
    pub players: usize,
    pub connections: usize,
    pub zone: String,
    pub today: Date,
    pub contest: Option<ContestStatus>,
    pub controls: HostControls,
    pub is_chat_logged: bool,
    pub can_write: bool,
    pub unwritten: usize,
}

/// What the server sends back, for the command line or the page to show.
#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done(String),
    Failed(String),
    BadSettings(String),
    /// Other programs may read the table, so the note goes to standard error.
    Table {
        table: String,
        note: String,
    },
    /// This says what would be destroyed. The host agrees by sending the request again with `number`.
    Preview {
        text: String,
        number: i64,
    },
}

/// Why a request was not carried out, in words for the host.
#[derive(Debug, thiserror::Error)]
pub enum Refused {
    #[error("That is not a name. {0}")]
    BadName(#[from] BadName),
    #[error("Nothing was changed. {0}")]
    BadSettings(#[from] SettingsError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Contest(#[from] ContestError),
    #[error("{0}")]
    Because(String),
}

pub fn refuse<T>(why: impl Into<String>) -> Result<T, Refused> {
    Err(Refused::Because(why.into()))
}
