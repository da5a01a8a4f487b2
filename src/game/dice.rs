//! The only source of chance in a game.
//!
//! Saved games are replayed from their seed, so every draw must stay the same for good. `rand`
//! changes its ranges and shuffles between versions; only its raw ChaCha8 words are used here.

use std::fmt;
use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// The 256 bits that decide a whole game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// The seed of the practice game with this number.
    pub fn practice(number: u64) -> Self {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        Self(bytes)
    }

    /// Derives an endless sequence of seeds. None of them reveals another, or this one.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let mut words = ChaCha8Rng::from_seed(self.0);
        std::iter::repeat_with(move || {
            let mut bytes = [0; 32];
            words.fill_bytes(&mut bytes);
            Self(bytes)
        })
    }

    pub fn child(self, index: u16) -> Self {
        self.children().nth(index.into()).unwrap_or(self)
    }
}

// A ranked seed gives the map away, so it must never reach a log.
impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

/// A game's random number generator. Each lair and quest owns one, and the same seed always gives
/// the same draws.
#[derive(Debug, PartialEq)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: Seed) -> Self {
        Self(ChaCha8Rng::from_seed(seed.0))
    }

    /// Returns a uniformly random number in `0..bound`.
    pub fn below(&mut self, bound: u8) -> u8 {
        let bound = u32::from(bound);
        // Words past the last whole multiple of `bound` would favour the small results.
        let fair = u32::MAX - u32::MAX % bound;
        loop {
            let word = self.0.next_u32();
            if word < fair {
                return (word % bound) as u8;
            }
        }
    }

    pub fn roll(&mut self, range: RangeInclusive<u8>) -> u8 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// Returns true with a probability of `times` in `out_of`.
    pub fn chance(&mut self, times: u8, out_of: u8) -> bool {
        self.below(out_of) < times
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.below(choices.len() as u8))]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let other = self.below(last as u8 + 1);
            items.swap(last, usize::from(other));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_are_chacha8() {
        // The published ChaCha8 keystream for a zero key and nonce starts with these bytes.
        let stream = Seed([0; 32]).child(0).0;
        assert_eq!(stream[..8], [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn draws_are_pinned() {
        let mut dice = Dice::new(Seed::practice(7));
        let draws = [2, 3, 4, 19, 20, 97, 255].map(|bound| dice.below(bound));
        let mut deck = [0, 1, 2, 3, 4, 5, 6, 7];
        dice.shuffle(&mut deck);
        assert_eq!(draws, [1, 1, 1, 0, 2, 21, 3]);
        assert_eq!(deck, [1, 6, 2, 5, 3, 4, 7, 0]);
    }

    #[test]
    fn children_of_a_seed_differ() {
        let parent = Seed::practice(1);
        assert_eq!(parent.child(2), parent.child(2));
        assert_ne!(parent.child(0), parent.child(1));
        assert_ne!(parent.child(0), Seed::practice(2).child(0));
    }

    #[test]
    fn a_seed_never_prints() {
        assert_eq!(format!("{:?}", Seed([9; 32])), "Seed(..)");
    }
}
