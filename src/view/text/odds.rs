//! Words the odds that hints, reviews and the dragon's screen give.

use std::fmt;

use crate::game::lair::{Dangers, Odds};

pub const BATS_DROP: &str = "who drop you in a pit about one time in eight";

/// Shows odds as a whole percentage, but never rounds an uncertain chance to 0% or 100%.
pub struct Percent(pub Odds);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(odds) = self;
        let rounded = (odds.per_million() + 5000) / 10_000;
        let is_certain = odds.is_zero() || odds.cases == odds.of;
        let percent = if is_certain { rounded } else { rounded.clamp(1, 99) };
        write!(f, "{percent}%")
    }
}

/// Words a room's dangers, as in "a 35% chance of a pit and 10% of bats".
pub fn chances(&Dangers { pit, bats, .. }: &Dangers) -> String {
    match (pit.is_zero(), bats.is_zero()) {
        (false, false) => {
            format!("a {} chance of a pit and {} of bats", Percent(pit), Percent(bats))
        }
        (false, true) => format!("a {} chance of a pit", Percent(pit)),
        (true, false) => format!("a {} chance of bats", Percent(bats)),
        (true, true) => "no pit and no bats".into(),
    }
}

/// Gives the risk of running from the dragon, in a sentence.
pub fn of_running(risk: Odds) -> String {
    format!("Running has a {} chance of ending in a pit, with bats counted.", Percent(risk))
}
