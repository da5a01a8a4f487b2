//! What is kept about a player between visits.

use std::fmt;
use std::net::IpAddr;

use super::{Name, Save, SeriesGame, Slot};

/// An argon2id hash in the PHC string format.
#[derive(Clone, PartialEq, Eq)]
pub struct PasswordHash(pub String);

/// A name as it was first spelled, and its password. A name never seen before has neither.
#[derive(Clone)]
pub struct Account {
    pub name: Name,
    pub password: Option<PasswordHash>,
    /// The host has issued the password, and it must be replaced at the next login.
    pub is_temporary: bool,
}

impl Account {
    pub fn unguarded(name: Name) -> Self {
        Self { name, password: None, is_temporary: false }
    }
}

/// What the host has switched for the whole server.
#[derive(Clone, Default)]
pub struct HostControls {
    pub join_code: Option<String>,
    pub is_chat_off: bool,
}

/// Where a player left off.
pub struct Progress {
    pub saves: Vec<(Slot, StoredSave)>,
    /// At least the last game that they finished in each daily run from yesterday on.
    pub daily_games: Vec<SeriesGame>,
}

#[derive(Debug, PartialEq)]
pub enum StoredSave {
    /// Its layout is right. Whether the rules accept its turns is yet to be seen.
    Readable(Save),
    Damaged,
    /// A newer Yore wrote it, under rules that this one lacks.
    Newer,
}

/// A measure that the host has taken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sanction {
    BannedName(Name),
    BannedAddress(IpAddr),
    Muted(Name),
}

impl Sanction {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::BannedName(name) | Self::Muted(name) => Some(name),
            Self::BannedAddress(_) => None,
        }
    }
}

impl fmt::Display for Sanction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BannedName(name) => write!(f, "{name} is banned"),
            Self::BannedAddress(address) => write!(f, "{address} is banned"),
            Self::Muted(name) => write!(f, "{name} is muted"),
        }
    }
}
