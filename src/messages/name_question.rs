//! What the name prompt may ask before it lets a name without a password in.

use jiff::civil::Date;

use crate::model::names::Name;

/// A question about a name that has just been given. The player keeps the name by giving it again.
#[derive(Clone, Debug)]
pub enum NameQuestion {
    /// The line followed a refusal or a question, so it may have been a password.
    Repeat,
    /// A group has a member whose name is spelled almost the same.
    Spelling { member: Name },
    /// The name belongs to another device, or its player has logged out.
    Taken { stakes: Stakes, free: Option<Name> },
}

/// What somebody would take over by confirming that a name is theirs.
#[derive(Clone, Debug)]
pub struct Stakes {
    pub finished_games: u32,
    pub has_unfinished_game: bool,
    pub last_played: Option<Date>,
    pub is_online: bool,
}

impl NameQuestion {
    /// Returns the name that the player is offered instead of the one that they gave.
    pub fn offer(&self) -> Option<&Name> {
        match self {
            Self::Repeat => None,
            Self::Spelling { member } => Some(member),
            Self::Taken { free, .. } => free.as_ref(),
        }
    }
}
