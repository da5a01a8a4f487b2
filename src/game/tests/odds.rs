//! Simple players must win as often as they do in an independent model of the rules.

use strum::VariantArray;

use super::{players_dice, seeds};
use crate::game::lair::{Deduction, Prospect, fair_seed, quiet_seed};
use crate::game::quest::{Direction, Mark, Square};
use crate::game::{Action, Cause, Game, Kind, Seed, View, lair, quest};

struct Odds<'a> {
    endings: &'a [(Cause, f64)],
    mean_turns: f64,
    turns_deviation: f64,
}

/// Allows four standard errors, plus 0.3 percentage points and 0.3% of the turns for the model's
/// own error.
#[track_caller]
fn assert_odds(games: &[(Cause, u16)], odds: &Odds) {
    let count = games.len() as f64;
    for &cause in Cause::VARIANTS {
        let share = games.iter().filter(|game| game.0 == cause).count() as f64 / count;
        match odds.endings.iter().find(|ending| ending.0 == cause) {
            Some(&(_, expected)) => {
                let margin = 4.0 * (expected * (1.0 - expected) / count).sqrt() + 0.003;
                assert!((share - expected).abs() <= margin, "{cause:?}: {share}, not {expected}");
            }
            None => assert_eq!(share, 0.0, "{cause:?}"),
        }
    }
    let mean = games.iter().map(|game| f64::from(game.1)).sum::<f64>() / count;
    let margin = 4.0 * odds.turns_deviation / count.sqrt() + 0.003 * odds.mean_turns;
    assert!((mean - odds.mean_turns).abs() <= margin, "{mean} turns, not {}", odds.mean_turns);
}

fn play_out(mut game: Game, mut choose: impl FnMut(View) -> Action) -> (Cause, u16) {
    loop {
        if let Some(cause) = game.ending() {
            return (cause, game.record().turns());
        }
        game.play(choose(game.view())).unwrap();
    }
}

fn wander(at_dragon: lair::Action) -> Vec<(Cause, u16)> {
    let mut dice = players_dice();
    let mut choose = |view| match view {
        View::Lair(view) if view.dragon_here => Action::Lair(at_dragon),
        View::Lair(view) => Action::Lair(lair::Action::Move(dice.pick(&view.exits))),
        View::Quest(_) => unreachable!(),
    };
    seeds(50_000).map(|seed| play_out(Game::new(Kind::Lair, seed), &mut choose)).collect()
}

#[test]
fn a_wizard_who_always_runs() {
    let endings = &[(Cause::Gold, 0.326), (Cause::Pit, 0.674)];
    let odds = Odds { endings, mean_turns: 8.26, turns_deviation: 8.9 };
    assert_odds(&wander(lair::Action::Run), &odds);
}

#[test]
fn a_wizard_who_always_hides() {
    let endings = &[(Cause::Gold, 0.261), (Cause::Pit, 0.532), (Cause::Dragon, 0.207)];
    let odds = Odds { endings, mean_turns: 6.72, turns_deviation: 6.7 };
    assert_odds(&wander(lair::Action::Hide), &odds);
}

/// Plays the lairs, and returns the share that were won and the mean number of turns.
fn play_lairs(
    seeds: impl Iterator<Item = Seed>,
    mut choose: impl FnMut(lair::View) -> lair::Action,
) -> (f64, f64) {
    let (mut games, mut wins, mut turns) = (0.0, 0.0, 0.0);
    for mut game in seeds.map(|seed| Game::new(Kind::Lair, seed)) {
        while let (None, View::Lair(view)) = (game.ending(), game.view()) {
            game.play(Action::Lair(choose(view))).unwrap();
        }
        games += 1.0;
        wins += f64::from(game.ending() == Some(Cause::Gold));
        turns += f64::from(game.record().turns());
    }
    (wins / games, turns / games)
}

/// Compares the win rate with the model's over 40,000 games, allowing four standard errors plus 0.9
/// percentage points. The model's number of turns is only a rough guide.
#[track_caller]
fn assert_wins(
    games: u64,
    deal: fn(Seed) -> Seed,
    choose: impl FnMut(lair::View) -> lair::Action,
    expected: (f64, f64),
) {
    let (won, turns) = play_lairs(seeds(games).map(deal), choose);
    let margin = 4.0 * (expected.0 * (1.0 - expected.0) / games as f64).sqrt() + 0.009;
    println!("won {won:.4} of {games}, in {turns:.1} turns");
    assert!((won - expected.0).abs() <= margin, "{won}, not {}", expected.0);
    assert!((turns / expected.1 - 1.0).abs() < 0.1, "{turns} turns, not {}", expected.1);
}

/// Heads for the room with the least pit odds + 0.12 x bat odds + 0.002 x distance. Rooms are
/// numbered at random, so taking the first of a tie is a random choice.
fn reasoner(view: lair::View) -> lair::Action {
    let known = Deduction::of(&view.chart);
    if view.dragon_here {
        let pits: u32 = view.exits.iter().map(|&exit| known.dangers(exit).pit.per_million()).sum();
        return if pits < 1_499_990 { lair::Action::Run } else { lair::Action::Hide };
    }
    let risk = |Prospect { dangers, route, .. }: &Prospect| {
        dangers.pit.per_million() + dangers.bats.per_million() * 12 / 100 + 2000 * route.distance
    };
    let goal = known.within_reach(view.room).into_iter().min_by_key(risk).unwrap();
    lair::Action::Move(goal.route.first_step)
}

#[test]
fn a_wizard_who_reasons() {
    assert_wins(10_000, |seed| seed, reasoner, (0.773, 10.4));
}

#[test]
fn a_wizard_who_reasons_in_fair_lairs() {
    assert_wins(4000, fair_seed, reasoner, (0.894, 15.2));
}

#[test]
fn a_wizard_who_reasons_from_a_quiet_start() {
    assert_wins(10_000, quiet_seed, reasoner, (0.908, 12.2));
}

#[test]
fn a_wizard_who_always_runs_in_fair_lairs_or_from_a_quiet_start() {
    let mut dice = players_dice();
    let mut choose = |view: lair::View| match view.dragon_here {
        true => lair::Action::Run,
        false => lair::Action::Move(dice.pick(&view.exits)),
    };
    assert_wins(4000, fair_seed, &mut choose, (0.276, 11.3));
    assert_wins(20_000, quiet_seed, &mut choose, (0.372, 9.5));
}

/// Walks every row in turn and then to each farmer who still has a gift. Always attacks, but
/// drinks when the next blow could kill.
fn sweeper() -> impl FnMut(View) -> Action {
    let mut swept = false;
    move |view| {
        let View::Quest(view) = view else { unreachable!() };
        let (hero, Square { x, y }) = (view.hero, view.hero.square);
        swept |= (x, y) == (0, 9);
        Action::Quest(match view.fight {
            Some(foe) if hero.potions > 0 && hero.health <= foe.attack => quest::Action::Drink,
            Some(_) => quest::Action::Attack,
            None if swept => {
                let (farmer, _) = view.marks().find(|mark| mark.1 == Mark::Farmer).unwrap();
                quest::Action::Walk(match farmer {
                    Square { y: row, .. } if row < y => Direction::South,
                    Square { y: row, .. } if row > y => Direction::North,
                    Square { x: column, .. } if column < x || x == 9 => Direction::West,
                    _ => Direction::East,
                })
            }
            None => quest::Action::Walk(match (y % 2, x) {
                (0, 9) | (1, 0) => Direction::North,
                (0, _) => Direction::East,
                _ => Direction::West,
            }),
        })
    }
}

#[test]
fn a_hero_who_sweeps_the_map() {
    let games: Vec<_> =
        seeds(10_000).map(|seed| play_out(Game::new(Kind::Quest, seed), sweeper())).collect();
    let endings = &[(Cause::Complete, 0.763), (Cause::Monster, 0.237)];
    assert_odds(&games, &Odds { endings, mean_turns: 96.3, turns_deviation: 32.7 });
}
