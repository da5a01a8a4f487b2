//! What the host has decided about who may come in and who may speak.

use std::fmt;
use std::net::IpAddr;

use crate::model::names::Name;

/// The settings that the host can change for the whole server while it runs.
#[derive(Clone, Default)]
pub struct HostControls {
    pub join_code: Option<String>,
    pub is_chat_off: bool,
}

/// A ban or a mute that the host has imposed.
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
