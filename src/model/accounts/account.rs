//! What is kept about a player between visits.

use jiff::civil::Date;

use super::Device;
use crate::model::names::{Group, Name};
use crate::model::play::{Save, Slot};
use crate::model::series::DailyProgress;

/// An argon2id hash in the PHC string format.
#[derive(Clone, PartialEq, Eq)]
pub struct PasswordHash(pub String);

/// A player's name as it was first spelled, and their password if they have set one. The store
/// looks it up at login.
#[derive(Clone)]
pub struct Account {
    pub name: Name,
    pub password: Option<PasswordHash>,
    /// The host has issued the password, and it must be replaced at the next login.
    pub is_temporary: bool,
    /// The device of the last login. A name with a password has none, and any other name that has
    /// none takes that of its next login.
    pub device: Option<Device>,
    /// Its player has pressed the page's Log out, so the device may be somebody else's by now.
    pub is_logged_out: bool,
    /// The host's day on which it last played a game that is kept.
    pub last_played: Option<Date>,
}

/// Something that a player does, and that their account remembers.
#[derive(Clone, Copy, Debug)]
pub enum Visit {
    LoggedIn(Device),
    Played(Date),
    LoggedOut,
}

impl Account {
    pub fn unguarded(name: Name) -> Self {
        Self {
            name,
            password: None,
            is_temporary: false,
            device: None,
            is_logged_out: false,
            last_played: None,
        }
    }

    pub fn note(&mut self, visit: Visit) {
        match visit {
            Visit::Played(day) => self.last_played = Some(day),
            // A password works from anywhere, so there is no reason to keep an address.
            Visit::LoggedIn(_) | Visit::LoggedOut if self.password.is_some() => {}
            Visit::LoggedIn(device) => {
                self.device = Some(device);
                self.is_logged_out = false;
            }
            Visit::LoggedOut => self.is_logged_out = true,
        }
    }
}

/// A stored player, as the host's list shows them.
pub struct PlayerRow {
    pub account: Account,
    pub group: Option<Group>,
    /// Counts their ranked, daily and contest games.
    pub games: u32,
}

/// A player's unfinished games and their progress in daily runs, which a login reads.
pub struct Progress {
    pub saves: Vec<(Slot, StoredSave)>,
    pub daily: DailyProgress,
}

#[derive(Debug, PartialEq)]
pub enum StoredSave {
    /// The save's bytes could be decoded. Its turns have not been checked against the rules yet.
    Readable(Save),
    Damaged,
    /// A newer Yore wrote it, under rules that this one lacks.
    Newer,
}
