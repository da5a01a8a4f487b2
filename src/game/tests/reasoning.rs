//! Tests that what deduction promises is true in every lair.

use proptest::prelude::*;

use super::{played, seeded};
use crate::game::dice::Dice;
use crate::game::lair::{self, Cave, Deduction, Hint, Judged, Review, Room, fair_seed};
use crate::game::{Action, Cause, Game, Kind, Seed, View};

fn here(game: &Game) -> lair::View {
    let View::Lair(view) = game.view() else { unreachable!() };
    view
}

/// Where everything is, in a game that is not over.
fn layout(game: &Game) -> lair::Secrets {
    let mut copy = Game::replay(game.record()).unwrap();
    copy.cut_short(Cause::Abandoned);
    copy.secrets().unwrap()
}

/// Decides fairness from its definition and the true layout, without the module under test.
fn is_fair_by_hand(seed: Seed) -> bool {
    let (game, cave) = (Game::new(Kind::Lair, seed), Cave::dig(&mut Dice::new(seed)));
    let exits = |room| cave.exits(room);
    let (start, lair::Secrets { gold, pits, bats, .. }) = (here(&game).room, layout(&game));
    let touches = |room, pair: [Room; 2]| exits(room).iter().any(|exit| pair.contains(exit));
    let mut stood = vec![start];
    while !stood.contains(&gold) {
        let could_hold = |room, truth| {
            let mut pairs =
                Room::all().into_iter().filter(|&other| other != room).map(|it| [room, it]);
            pairs.any(|pair| {
                stood
                    .iter()
                    .all(|at| !pair.contains(at) && touches(*at, pair) == touches(*at, truth))
            })
        };
        let mut within_reach =
            stood.iter().flat_map(|&at| exits(at)).filter(|it| !stood.contains(it));
        match within_reach.find(|&room| !could_hold(room, pits) && !could_hold(room, bats)) {
            Some(room) => stood.push(room),
            None => return false,
        }
    }
    !exits(start).iter().any(|&next| next == gold || exits(next).contains(&gold))
}

#[test]
fn about_one_lair_in_five_is_fair() {
    let seeds = super::seeds(1000);
    let fair = seeds.inspect(|&it| assert_eq!(lair::is_fair(it), is_fair_by_hand(it)));
    assert!((150..250).contains(&fair.filter(|&seed| lair::is_fair(seed)).count()));
}

#[test]
fn the_choice_of_a_fair_lair_is_pinned() {
    let chosen = |number| {
        let parent = Seed::practice(number);
        parent.children().position(|child| child == fair_seed(parent)).unwrap()
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(chosen), [8, 7, 12, 0, 4, 0]);
}

#[test]
fn a_fall_is_bad_luck_only_if_no_room_within_reach_was_safer_with_bats_counted() {
    let (mut needless, mut unlucky, mut by_bats) = (0, 0, 0);
    let mut dice = super::players_dice();
    for seed in super::seeds(2000) {
        let mut game = Game::new(Kind::Lair, seed);
        let (before, action) = loop {
            let view = here(&game);
            let action = if view.dragon_here {
                lair::Action::Run
            } else {
                lair::Action::Move(dice.pick(&view.exits))
            };
            game.play(Action::Lair(action)).unwrap();
            if game.ending().is_some() {
                break (view, action);
            }
        };
        let fatal = game.fatal_turn().and_then(|turn| turn.judge());
        let (lair::Action::Move(to), Some(Cause::Pit)) = (action, game.ending()) else {
            assert!(!matches!(fatal, Some(Judged::Step(_))));
            continue;
        };
        let (fatal, known) = (fatal.unwrap(), Deduction::of(&before.chart));
        assert_eq!(Review::of(game.record()).turns.last(), Some(&fatal));
        let share = |odds: lair::Odds| f64::from(odds.cases) / f64::from(odds.of);
        let danger = |room: lair::Dangers| (share(room.pit) + share(room.bats) / 8.0).min(1.0);
        let is_safer = |room: &lair::Prospect| share(room.risk) < danger(known.dangers(to)) - 1e-6;
        let had_safer = known.within_reach(before.room).iter().any(is_safer);
        assert_eq!(fatal.verdict() == lair::Verdict::Safest, !had_safer);
        *(if had_safer { &mut needless } else { &mut unlucky }) += 1;
        by_bats += usize::from(had_safer && here(&game).room != to);
    }
    assert!(needless > 100 && unlucky > 100 && by_bats > 10, "{needless}, {unlucky}, {by_bats}");
}

#[test]
fn no_review_finds_fault_with_a_hint() {
    let mut advised = 0;
    for mut game in super::seeds(1000).map(|seed| Game::new(Kind::Lair, seed)) {
        while game.ending().is_none() {
            game.play(Action::Lair(Hint::of(&here(&game)).unwrap().action)).unwrap();
        }
        let review = Review::of(game.record());
        assert_eq!(review.last_needless_risk(), None);
        advised += review.turns.iter().filter(|it| it.verdict() == lair::Verdict::Advised).count();
    }
    assert!(advised > 0);
}

#[test]
fn no_first_step_from_a_quiet_start_meets_a_pit_or_bats() {
    for seed in super::seeds(2000).map(lair::quiet_seed) {
        let game = Game::new(Kind::Lair, seed);
        let lair::Secrets { pits, bats, .. } = layout(&game);
        assert!(here(&game).exits.iter().all(|exit| !pits.contains(exit) && !bats.contains(exit)));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_room_called_safe_never_holds_a_pit_or_bats(
        seed in any::<u64>(),
        choices in prop::collection::vec(0..3_usize, 0..25),
    ) {
        for turns in 0..=choices.len() {
            let game = played(Kind::Lair, seed, &choices[..turns]);
            if game.ending().is_some() {
                break;
            }
            let (truth, view) = (layout(&game), here(&game));
            for room in Room::all().map(|room| Deduction::of(&view.chart).dangers(room)) {
                prop_assert!(!(room.pit.is_zero() && truth.pits.contains(&room.room)));
                prop_assert!(!(room.bats.is_zero() && truth.bats.contains(&room.room)));
            }
        }
    }

    #[test]
    fn every_lair_dealt_as_fair_is_fair(secret in any::<[u8; 32]>()) {
        prop_assert!(is_fair_by_hand(fair_seed(Seed(secret))));
    }
}
