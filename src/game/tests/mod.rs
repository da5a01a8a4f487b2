//! Tests that cover both games, and the helpers that each game's own tests share.

mod explore;
mod odds;
mod properties;
mod reasoning;
mod records;
mod risks;

use super::dice::Dice;
use super::{Action, Game, Kind, Seed};

pub fn seeds(count: u64) -> impl Iterator<Item = Seed> {
    (0..count).map(Seed::practice)
}

/// Asserts that `trial` succeeds at the expected rate, within four standard errors.
#[track_caller]
pub fn assert_rate(expected: f64, mut trial: impl FnMut(Seed) -> bool) {
    const TRIALS: u64 = 4000;
    let rate = seeds(TRIALS).filter(|&seed| trial(seed)).count() as f64 / TRIALS as f64;
    let margin = 4.0 * (expected * (1.0 - expected) / TRIALS as f64).sqrt();
    assert!((rate - expected).abs() <= margin, "the rate is {rate}, not {expected}");
}

/// Plays a game in which each choice picks one of the actions allowed on its turn.
pub fn played(kind: Kind, seed: u64, choices: &[usize]) -> Game {
    let mut game = Game::new(kind, Seed::practice(seed));
    for choice in choices {
        if game.ending().is_some() {
            break;
        }
        let actions: Vec<Action> = game.view().actions().collect();
        game.play(actions[choice % actions.len()]).unwrap();
    }
    game
}

/// Property tests run the same cases every time.
pub fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Returns dice for a simulated player, which are independent of any game's dice.
fn players_dice() -> Dice {
    Dice::new(Seed([0xa5; 32]))
}
