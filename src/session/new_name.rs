//! Checks a name that nobody has yet. The database may hold names that break these rules, and their
//! players must still be able to log in, so a stored name is not checked.

use std::sync::LazyLock;

use super::Context;
use crate::command;
use crate::model::{BadName, LookAlikes, Name, Prompt};

const HOST: &str = "host";

pub(super) fn check(name: &Name, cx: &Context) -> Result<(), BadName> {
    let services = &cx.services;
    if command::entries_at(Prompt::Lobby).any(|entry| entry.name() == Some(name.key())) {
        Err(BadName::Command)
    } else if looks_official(name) {
        Err(BadName::Official)
    } else if services.store.has_guarded_look_alike(name) || services.hub.has_look_alike(name) {
        Err(BadName::LookAlike)
    } else {
        Ok(())
    }
}

/// Returns whether the name could be mistaken for a reserved word or for the host.
fn looks_official(name: &Name) -> bool {
    static OFFICIAL: LazyLock<LookAlikes> = LazyLock::new(|| {
        let words = Name::RESERVED.into_iter().chain([HOST]);
        words.map(|word| Name::stored(word, word)).collect::<Vec<_>>().iter().collect()
    });
    name.key() == HOST || OFFICIAL.has_other_like(name)
}
