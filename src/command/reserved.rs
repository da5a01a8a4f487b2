//! The words that cannot be a new player's name. The database may hold names that break these
//! rules, and their players must still be able to log in, so a stored name is not checked.

use std::sync::LazyLock;

use crate::messages::Prompt;
use crate::model::names::{BadName, LookAlikes, Name};

/// In chat, these would read as the host's words or the reader's own.
const OFFICIAL: [&str; 5] = ["host", "thehost", "the_host", "the-host", "you"];

/// Refuses a name that could be taken for a command, a reserved word or the host. This holds for
/// the names that the host gives out too.
pub fn check_new_name(name: &Name) -> Result<(), BadName> {
    static TAKEN: LazyLock<LookAlikes> = LazyLock::new(|| {
        let words = Name::RESERVED.into_iter().chain(OFFICIAL);
        let names: Vec<_> = words.map(|word| Name::stored(word, word)).collect();
        names.iter().collect()
    });
    if super::entries_at(Prompt::Lobby).any(|entry| entry.name() == Some(name.key())) {
        Err(BadName::Command)
    } else if OFFICIAL.contains(&name.key()) || TAKEN.has_other_like(name) {
        Err(BadName::Official)
    } else {
        Ok(())
    }
}
