//! The state of a player who is setting a password.

use crate::messages::PasswordStep;
use crate::model::accounts::PasswordHash;

/// The step that `register` has reached, which says what the next line is taken as.
pub enum Registering {
    /// The player must type their current password, which has this hash.
    Old(PasswordHash),
    New,
    /// The player must type this new password a second time.
    Again(String),
}

impl Registering {
    pub fn step(&self, must_register: bool) -> PasswordStep {
        match self {
            Self::Old(_) => PasswordStep::Old,
            Self::New if must_register => PasswordStep::Replacement,
            Self::New => PasswordStep::New,
            Self::Again(_) => PasswordStep::Again,
        }
    }
}
