//! What is kept about a player between visits.

use std::fmt;
use std::net::IpAddr;

use super::{DailyGame, Name, Save, Slot};

/// An argon2id hash in the PHC string format.
#[derive(Clone, PartialEq, Eq)]
pub struct PasswordHash(pub String);

/// A name as it was first spelled, and its password. A name never seen before has neither.
#[derive(Clone)]
pub struct Account {
    pub name: Name,
    pub password: Option<PasswordHash>,
}

/// Where a player left off.
#[derive(Default)]
pub struct Progress {
    pub saves: Vec<Save>,
    /// Saves that could not be read, and were dropped.
    pub unreadable: Vec<Slot>,
    /// The last daily game that they finished.
    pub last_daily: Option<DailyGame>,
}

/// A measure that the host has taken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sanction {
    BannedName(Name),
    BannedAddress(IpAddr),
    Muted(Name),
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
