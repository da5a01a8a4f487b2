//! Tests the steps that `explore` and `travel` choose in a quest.

use super::{players_dice, seeds};
use crate::game::quest::{self, Mark, Square};
use crate::game::{Action, Cause, Game, Kind, View};

fn view(game: &Game) -> quest::View {
    let View::Quest(view) = game.view() else { unreachable!() };
    view
}

fn play(game: &mut Game, action: quest::Action) {
    game.play(Action::Quest(action)).unwrap();
}

#[test]
fn exploring_ends_every_quest_even_for_a_hero_who_runs() {
    let mut dice = players_dice();
    for mut game in seeds(500).map(|seed| Game::new(Kind::Quest, seed)) {
        while game.ending().is_none() {
            let action = match view(&game).fight {
                Some(_) => dice.pick(&[quest::Action::Attack, quest::Action::Run]),
                None => quest::Action::Walk(view(&game).step_to_explore().unwrap()),
            };
            play(&mut game, action);
        }
        assert_ne!(game.ending(), Some(Cause::Exhausted));
        assert!(game.record().turns() < 300);
    }
}

#[test]
fn a_walk_goes_round_a_monster_that_the_hero_has_run_from() {
    let mut checked = 0;
    for mut game in seeds(200).map(|seed| Game::new(Kind::Quest, seed)) {
        while view(&game).fight.is_none() {
            let step = view(&game).step_to_explore().unwrap();
            play(&mut game, quest::Action::Walk(step));
        }
        play(&mut game, quest::Action::Run);
        let now = view(&game);
        let monsters: Vec<_> = now.marks().filter(|it| it.1 == Mark::Monster).collect();
        if let (None, [(monster, _)]) = (now.fight, &monsters[..]) {
            let after = |step: Option<_>| now.hero.square.step(step.unwrap()).unwrap();
            assert!(!after(now.step_to_explore()).touches(*monster));
            assert_eq!(now.step_towards(now.hero.square), None);
            let far: Square = Square::all().max_by_key(|it| it.distance(*monster)).unwrap();
            assert!(!after(now.step_towards(far)).touches(*monster));
            checked += 1;
        }
    }
    assert!(checked > 30, "{checked}");
}
