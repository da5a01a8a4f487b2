//! Keeps the unused temporary passwords, so that their slips can be printed again.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;

use crate::model::accounts::{Account, PasswordHash};

/// The temporary passwords that were made since the start, in memory only.
///
/// Each is found by its hash, which is salted and so belongs to one account. A slip therefore
/// follows a rename, and is never found again once its account has another password or is gone.
#[derive(Default)]
pub struct Slips {
    by_hash: Mutex<HashMap<String, String>>,
}

impl Slips {
    pub fn keep(&self, hash: &PasswordHash, password: &str) {
        self.by_hash.lock().insert(hash.0.clone(), password.into());
    }

    /// Returns the password that opens this account now, if it is one of these.
    pub fn of(&self, account: &Account) -> Option<String> {
        let hash = account.password.as_ref()?;
        self.by_hash.lock().get(&hash.0).cloned()
    }

    /// Frees the slips whose hashes no account has any longer.
    pub fn keep_only(&self, in_use: &HashSet<String>) {
        self.by_hash.lock().retain(|hash, _| in_use.contains(hash));
    }
}
