//! Chooses seeds for fair lairs, which reasoning can win, and for lairs with a safe first step. The
//! rules are the same as in any other lair.

use super::deduce::Deduction;
use super::{Lair, Signs};
use crate::game::Seed;

/// The first fair lair among a seed's children. About one in five is fair.
///
/// A day's run stores only its secret, so this must give the same answer for good.
pub fn fair_seed(parent: Seed) -> Seed {
    parent.children().find(|&seed| is_fair(seed)).unwrap_or(parent)
}

/// Returns the first of a seed's children whose starting room has no draft and no wings, so that
/// the first step cannot lose. Nearly half of all seeds qualify.
pub fn quiet_seed(parent: Seed) -> Seed {
    let is_quiet =
        |&seed: &Seed| matches!(Lair::new(seed).signs(), Signs { draft: false, wings: false, .. });
    parent.children().find(is_quiet).unwrap_or(parent)
}

/// Whether the gold is three or more tunnels away, and can be reached by entering only rooms that
/// are proved free of pits and bats. The dragon is ignored.
pub fn is_fair(seed: Seed) -> bool {
    let mut lair = Lair::new(seed);
    let start = lair.wizard;
    let cave = &lair.cave;
    let is_near = |exit| exit == lair.gold || cave.exits(exit).contains(&lair.gold);
    if cave.exits(start).into_iter().any(is_near) {
        return false;
    }
    while lair.wizard != lair.gold {
        let choices = Deduction::of(&lair.chart).within_reach(start);
        let Some(safe) = choices.iter().find(|choice| choice.dangers.risk().is_zero()) else {
            return false;
        };
        lair.wizard = safe.route.to;
        lair.take_note();
    }
    true
}
