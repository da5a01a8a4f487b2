//! Spaces out the guesses that one address makes at one name.
//!
//! Each address has turns of its own, so a guesser elsewhere costs the owner nothing. An owner at
//! the guesser's address waits in the same line, which is never over a minute long.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::model::names::Name;

/// These are the waits after the first guesses. Every later guess gets the last of them.
const GAPS_IN_SECONDS: [u64; 4] = [0, 0, 1, 2];
const MAX_WAIT: Duration = Duration::from_secs(60);
const FORGET_AFTER: Duration = Duration::from_secs(15 * 60);
const MAX_GUESSERS: usize = 10_000;

pub type Guesser = (IpAddr, Name);

/// Remembers when each address may next guess at each name. `Auth` asks it before it checks a
/// password or the join code.
#[derive(Default)]
pub struct Guesses {
    turns: HashMap<Guesser, Turns>,
}

struct Turns {
    taken: usize,
    next: Instant,
}

impl Guesses {
    /// Books a turn and returns how long to wait for it, or `None` if too many are waiting.
    /// A guess counts before it is checked, so that many at once gain nothing.
    pub fn reserve(&mut self, guesser: &Guesser, now: Instant) -> Option<Duration> {
        if self.turns.len() >= MAX_GUESSERS && !self.turns.contains_key(guesser) {
            let (oldest, _) = self.turns.iter().min_by_key(|(_, turns)| turns.next)?;
            let oldest = oldest.clone();
            self.turns.remove(&oldest);
        }
        let turns = self.turns.entry(guesser.clone()).or_insert(Turns { taken: 0, next: now });
        if turns.next + FORGET_AFTER < now {
            turns.taken = 0;
        }
        let wait = turns.next.saturating_duration_since(now);
        if wait > MAX_WAIT {
            return None;
        }
        turns.next = now + wait + Duration::from_secs(GAPS_IN_SECONDS[turns.taken]);
        turns.taken = (turns.taken + 1).min(GAPS_IN_SECONDS.len() - 1);
        Some(wait)
    }

    /// Returns the wait that `reserve` would give, without taking the turn.
    pub fn wait(&self, guesser: &Guesser, now: Instant) -> Option<Duration> {
        let Some(turns) = self.turns.get(guesser) else { return Some(Duration::ZERO) };
        let wait = turns.next.saturating_duration_since(now);
        if wait > MAX_WAIT {
            return None;
        }
        Some(wait)
    }

    pub fn clear(&mut self, guesser: &Guesser) {
        self.turns.remove(guesser);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guesser(host: u8, name: &str) -> Guesser {
        (IpAddr::from([127, 0, 0, host]), name.parse().unwrap())
    }

    #[test]
    fn guesses_made_at_once_are_spaced_out_and_then_refused() {
        let (mut guesses, now) = (Guesses::default(), Instant::now());
        let waits = std::iter::from_fn(|| guesses.reserve(&guesser(2, "ann"), now));
        let waits: Vec<_> = waits.map(|wait| wait.as_secs()).collect();
        assert_eq!(waits, [0, 0, 0].into_iter().chain((1..=59).step_by(2)).collect::<Vec<_>>());
        assert_eq!(guesses.reserve(&guesser(3, "ann"), now), Some(Duration::ZERO));
        assert_eq!(guesses.reserve(&guesser(2, "bob"), now), Some(Duration::ZERO));
    }

    #[test]
    fn the_right_password_or_a_long_pause_clears_the_count() {
        let (mut guesses, now, ann) = (Guesses::default(), Instant::now(), guesser(2, "ann"));
        let four_at = |guesses: &mut Guesses, at| [(); 4].map(|()| guesses.reserve(&ann, at));
        let fresh = four_at(&mut guesses, now);
        guesses.clear(&ann);
        assert_eq!(four_at(&mut guesses, now), fresh);
        assert_eq!(four_at(&mut guesses, now + 2 * FORGET_AFTER), fresh);
    }
}
