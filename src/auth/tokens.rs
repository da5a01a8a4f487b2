//! Resume tokens, with which a browser page gets its session or its name back without keeping
//! a password. A name has at most one, and only its hash is kept.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, mem};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use super::ended_tokens::EndedTokens;
use crate::model::{Name, StoredToken};

/// How long a token outlives its connection.
const LIFETIME: SignedDuration = SignedDuration::from_mins(30);
/// How far behind the database may be on when a token was last in use.
const REFRESH_INTERVAL: SignedDuration = SignedDuration::from_mins(5);
/// Past this, a player gets none, and logs in by hand after a drop.
const MAX_TOKENS: usize = 10_000;

pub struct Tokens {
    state: Mutex<State>,
    ended: EndedTokens,
}

#[derive(Default)]
struct State {
    /// With the id of the connection that holds each, if it is still open.
    by_name: HashMap<Name, (StoredToken, Option<u64>)>,
    /// Since the store was last given them.
    has_changed: bool,
}

/// What a token gives back.
#[derive(Debug, PartialEq)]
pub enum Claim {
    /// The session of the connection with this id, which is still open.
    Session(u64),
    Name(Name),
}

impl Tokens {
    pub fn new(data_folder: &Path) -> Self {
        Self { state: Mutex::default(), ended: EndedTokens::in_data_folder(data_folder) }
    }

    pub fn load(&self, stored: Vec<StoredToken>) {
        let mut state = self.state.lock();
        for token in stored {
            if self.ended.has(&token.hash) {
                state.has_changed = true;
            } else {
                state.by_name.insert(token.player.clone(), (token, None));
            }
        }
    }

    /// The name's earlier token ends.
    pub fn issue(&self, name: &Name, connection: u64, now: Timestamp) -> Option<String> {
        self.end(name);
        let mut state = self.state.lock();
        if state.by_name.len() >= MAX_TOKENS {
            return None;
        }
        let token = format!("{:032x}", rand::random::<u128>());
        let stored = StoredToken { player: name.clone(), hash: hash(&token), last_used: now };
        state.by_name.insert(name.clone(), (stored, Some(connection)));
        state.has_changed = true;
        Some(token)
    }

    pub fn find(&self, token: &str, now: Timestamp) -> Option<Claim> {
        let (hash, state) = (hash(token), self.state.lock());
        match state.by_name.values().find(|(stored, _)| stored.hash == hash)? {
            (_, Some(connection)) => Some(Claim::Session(*connection)),
            (stored, None) if has_expired(stored, now) => None,
            (stored, None) => Some(Claim::Name(stored.player.clone())),
        }
    }

    /// Says that a connection has ended in a way after which its page may come back.
    pub fn release(&self, name: &Name, connection: u64, now: Timestamp) {
        let state = &mut *self.state.lock();
        if let Some((stored, holder)) = state.by_name.get_mut(name)
            && *holder == Some(connection)
        {
            (stored.last_used, *holder, state.has_changed) = (now, None, true);
        }
    }

    /// Returns whether the name had a token.
    pub fn end(&self, name: &Name) -> bool {
        let mut state = self.state.lock();
        let Some((stored, _)) = state.by_name.remove(name) else { return false };
        state.has_changed = true;
        self.ended.add(&stored.hash);
        true
    }

    /// Drops those that have expired, and has `write` store the rest if they have changed.
    pub async fn save(&self, now: Timestamp, write: impl AsyncFnOnce(Vec<StoredToken>) -> bool) {
        // Listed first, so that each is of a token that is missing from what is written.
        let ended = self.ended.list();
        let Some(all) = self.take_if_changed(now) else { return };
        if write(all).await {
            ended.into_iter().for_each(|file| drop(fs::remove_file(file)));
        } else {
            self.state.lock().has_changed = true;
        }
    }

    fn take_if_changed(&self, now: Timestamp) -> Option<Vec<StoredToken>> {
        let State { by_name, has_changed } = &mut *self.state.lock();
        let count = by_name.len();
        by_name.retain(|_, (stored, holder)| holder.is_some() || !has_expired(stored, now));
        let is_stale = |(stored, holder): &(StoredToken, Option<u64>)| {
            holder.is_some() && now.duration_since(stored.last_used) >= REFRESH_INTERVAL
        };
        if !mem::take(has_changed) && by_name.len() == count && !by_name.values().any(is_stale) {
            return None;
        }
        for (stored, _) in by_name.values_mut().filter(|(_, holder)| holder.is_some()) {
            stored.last_used = now;
        }
        Some(by_name.values().map(|(stored, _)| stored.clone()).collect())
    }
}

fn has_expired(token: &StoredToken, now: Timestamp) -> bool {
    now.duration_since(token.last_used) >= LIFETIME
}

fn hash(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minute(number: i64) -> Timestamp {
        Timestamp::from_second(60 * number).unwrap()
    }

    #[test]
    fn a_token_lasts_as_long_as_its_connection_and_half_an_hour_more() {
        let folder = tempfile::tempdir().unwrap();
        let (tokens, ann) = (Tokens::new(folder.path()), "ann".parse().unwrap());
        let token = tokens.issue(&ann, 7, minute(0)).unwrap();
        tokens.release(&ann, 8, minute(1));
        assert_eq!(tokens.find(&token, minute(100)), Some(Claim::Session(7)));
        tokens.release(&ann, 7, minute(100));
        assert_eq!(tokens.find(&token, minute(129)), Some(Claim::Name(ann)));
        assert_eq!(tokens.find(&token, minute(130)), None);
        assert!(tokens.take_if_changed(minute(130)).unwrap().is_empty());
        assert!(tokens.take_if_changed(minute(131)).is_none());
    }

    #[test]
    fn a_restart_brings_back_no_token_that_has_ended_or_been_unused_for_half_an_hour() {
        let (folder, ann) = (tempfile::tempdir().unwrap(), "ann".parse().unwrap());
        let tokens = Tokens::new(folder.path());
        let token = tokens.issue(&ann, 1, minute(0)).unwrap();
        tokens.take_if_changed(minute(0)).unwrap();
        let stored = tokens.take_if_changed(minute(600)).unwrap();
        let is_found_after_restart = |at| {
            let tokens = Tokens::new(folder.path());
            tokens.load(stored.clone());
            tokens.find(&token, minute(at)).is_some()
        };
        assert_eq!([629, 630].map(is_found_after_restart), [true, false]);
        tokens.end(&ann);
        assert!(!is_found_after_restart(601));
    }
}
