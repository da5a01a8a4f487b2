//! Every chance that a hint states must come true about that often, and a chance of 0 never.

use super::{players_dice, seeds};
use crate::game::lair::{self, Deduction, Hint, Odds};
use crate::game::{Action, Cause, Game, Kind, Rules, View};

const LAIRS: u64 = 20_000;

/// For each tenth of the scale, holds how many chances were stated, their sum, and how many came
/// true.
#[derive(Default)]
struct Tenths([(f64, f64, f64); 10]);

impl Tenths {
    #[track_caller]
    fn add(&mut self, stated: Odds, has_come_true: bool) {
        assert!(!(stated.is_zero() && has_come_true), "a chance of 0 came true");
        let share = f64::from(stated.cases) / f64::from(stated.of);
        let (count, sum, hits) = &mut self.0[((10.0 * share) as usize).min(9)];
        (*count, *sum, *hits) = (*count + 1.0, *sum + share, *hits + f64::from(has_come_true));
    }

    /// Returns the widest gap between what was stated and what came true, in a tenth with 400
    /// cases.
    fn widest_gap(&self) -> f64 {
        let full = self.0.iter().filter(|(count, ..)| *count >= 400.0);
        full.map(|(count, sum, hits)| (sum - hits).abs() / count).reduce(f64::max).unwrap()
    }
}

/// Plays the lairs, checks each stated chance against what happens, and returns the share won.
fn play(mut choose: impl FnMut(&lair::View, &Hint) -> lair::Action) -> f64 {
    let [mut risks, mut runs, mut pits, mut bats]: [Tenths; 4] = Default::default();
    let mut wins = 0.0;
    for mut game in seeds(LAIRS).map(|seed| Game::new(Kind::Lair, seed)) {
        while let (None, View::Lair(view), Rules::Lair(lair)) =
            (game.ending(), game.view(), &game.rules)
        {
            let (hint, truth) = (Hint::of(&view).unwrap(), lair.secrets());
            for room in hint.odds.iter().map(|it| it.dangers) {
                pits.add(room.pit, truth.pits.contains(&room.room));
                bats.add(room.bats, truth.bats.contains(&room.room));
            }
            let action = choose(&view, &hint);
            let risk = match action {
                _ if action == hint.action => hint.risk,
                lair::Action::Move(to) => Deduction::of(&view.chart).dangers(to).risk(),
                _ => Deduction::of(&view.chart).gamble(action, &view).risk,
            };
            game.play(Action::Lair(action)).unwrap();
            let has_lost = game.ending().is_some_and(|cause| !cause.is_win());
            risks.add(risk, has_lost);
            if action == lair::Action::Run {
                runs.add(risk, has_lost);
            }
        }
        wins += f64::from(game.ending() == Some(Cause::Gold));
    }
    let gaps = [risks, runs, pits, bats].map(|tenths| tenths.widest_gap());
    println!(
        "won {:.4} of {LAIRS}; the widest gaps of risks, runs, pits and bats: {gaps:.3?}",
        wins / LAIRS as f64
    );
    assert!(gaps.iter().all(|&gap| gap <= 0.05), "{gaps:?}");
    wins / LAIRS as f64
}

#[test]
fn following_the_hints_wins_78_percent_of_lairs_and_bears_their_odds_out() {
    assert!(play(|_, hint| hint.action) >= 0.78);
}

#[test]
fn random_play_bears_the_odds_out() {
    let mut dice = players_dice();
    play(|view, _| match view.dragon_here {
        true => dice.pick(&[lair::Action::Run, lair::Action::Run, lair::Action::Hide]),
        false => lair::Action::Move(dice.pick(&view.exits)),
    });
}
