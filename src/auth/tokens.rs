//! Resume tokens, with which a browser page gets its session or its name back without keeping
//! a password. A name has at most one, and only its hash is kept.

use std::collections::HashMap;
use std::mem;

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use crate::model::{Name, StoredToken};

/// How long a token outlives its connection.
const LIFETIME: SignedDuration = SignedDuration::from_mins(30);
/// A token that was issued longer ago than this does not outlive a restart.
const MAX_AGE_AT_START: SignedDuration = SignedDuration::from_hours(24);
/// Past this, a player gets none, and logs in by hand after a drop.
const MAX_TOKENS: usize = 10_000;

#[derive(Default)]
pub struct Tokens(Mutex<State>);

#[derive(Default)]
struct State {
    by_name: HashMap<Name, (StoredToken, Holder)>,
    /// Since the store was last given them.
    has_changed: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Connection(u64),
    Nobody { expires: Timestamp },
}

/// What a token gives back.
#[derive(Debug, PartialEq)]
pub enum Claim {
    /// The session of the connection with this id, which is still open.
    Session(u64),
    Name(Name),
}

impl Tokens {
    pub fn load(&self, stored: Vec<StoredToken>, now: Timestamp) {
        let mut state = self.0.lock();
        for token in stored {
            if now.duration_since(token.issued) < MAX_AGE_AT_START {
                state.by_name.insert(token.player.clone(), (token, Holder::nobody_from(now)));
            } else {
                state.has_changed = true;
            }
        }
    }

    /// The name's earlier token ends.
    pub fn issue(&self, name: &Name, connection: u64, now: Timestamp) -> Option<String> {
        self.end(name);
        let mut state = self.0.lock();
        if state.by_name.len() >= MAX_TOKENS {
            return None;
        }
        let token = format!("{:032x}", rand::random::<u128>());
        let stored = StoredToken { player: name.clone(), hash: hash(&token), issued: now };
        state.by_name.insert(name.clone(), (stored, Holder::Connection(connection)));
        state.has_changed = true;
        Some(token)
    }

    pub fn find(&self, token: &str, now: Timestamp) -> Option<Claim> {
        let (hash, state) = (hash(token), self.0.lock());
        match state.by_name.values().find(|(stored, _)| stored.hash == hash)? {
            (_, Holder::Connection(id)) => Some(Claim::Session(*id)),
            (_, holder) if holder.has_expired(now) => None,
            (stored, _) => Some(Claim::Name(stored.player.clone())),
        }
    }

    /// Says that a connection has ended in a way that its player did not choose or deserve.
    pub fn release(&self, name: &Name, connection: u64, now: Timestamp) {
        if let Some((_, holder)) = self.0.lock().by_name.get_mut(name)
            && *holder == Holder::Connection(connection)
        {
            *holder = Holder::nobody_from(now);
        }
    }

    /// Returns whether the name had a token.
    pub fn end(&self, name: &Name) -> bool {
        let mut state = self.0.lock();
        let had_one = state.by_name.remove(name).is_some();
        state.has_changed |= had_one;
        had_one
    }

    /// Drops those that have expired. Returns all the rest if the store needs to be given them.
    pub fn take_if_changed(&self, now: Timestamp) -> Option<Vec<StoredToken>> {
        let mut state = self.0.lock();
        let count = state.by_name.len();
        state.by_name.retain(|_, (_, holder)| !holder.has_expired(now));
        let has_changed = mem::take(&mut state.has_changed) || state.by_name.len() < count;
        has_changed.then(|| state.by_name.values().map(|(stored, _)| stored.clone()).collect())
    }

    /// For when the store could not take them.
    pub fn mark_changed(&self) {
        self.0.lock().has_changed = true;
    }
}

impl Holder {
    fn nobody_from(now: Timestamp) -> Self {
        Self::Nobody { expires: now.checked_add(LIFETIME).unwrap_or(now) }
    }

    fn has_expired(self, now: Timestamp) -> bool {
        matches!(self, Self::Nobody { expires } if expires <= now)
    }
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
        let (tokens, ann) = (Tokens::default(), "ann".parse().unwrap());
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
    fn only_the_newest_token_of_a_name_outlives_a_restart_and_only_within_a_day() {
        let (tokens, ann) = (Tokens::default(), "ann".parse().unwrap());
        let issued = [1, 2].map(|id| tokens.issue(&ann, id, minute(0)).unwrap());
        let stored = tokens.take_if_changed(minute(0)).unwrap();
        let found_after_restart = |at| {
            let tokens = Tokens::default();
            tokens.load(stored.clone(), at);
            issued.each_ref().map(|token| tokens.find(token, at).is_some())
        };
        assert_eq!(found_after_restart(minute(600)), [false, true]);
        assert_eq!(found_after_restart(minute(1440)), [false, false]);
    }
}
