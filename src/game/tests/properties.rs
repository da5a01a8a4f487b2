//! Tests the properties that hold at every point of every game.

use proptest::prelude::*;

use super::{played, seeded};
use crate::game::lair::Room;
use crate::game::quest::Direction;
use crate::game::{Action, Game, Kind, Record, lair, quest};

fn every_action() -> Vec<Action> {
    let tunnels = Room::all().map(|room| [lair::Action::Move(room), lair::Action::Aim(room)]);
    let lair = [lair::Action::Run, lair::Action::Cast, lair::Action::Hide];
    let walks = Direction::ALL.map(quest::Action::Walk);
    let quest = [quest::Action::Drink, quest::Action::Attack, quest::Action::Run];
    let lair = tunnels.into_iter().flatten().chain(lair).map(Action::Lair);
    lair.chain(walks.into_iter().chain(quest).map(Action::Quest)).collect()
}

fn any_play() -> impl Strategy<Value = (Kind, u64, Vec<usize>)> {
    let choices = |most| prop::collection::vec(0..60_usize, 0..most);
    prop_oneof![
        (Just(Kind::Lair), any::<u64>(), choices(16)),
        (Just(Kind::Quest), any::<u64>(), choices(150)),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_actions_listed_are_exactly_those_accepted((kind, seed, choices) in any_play()) {
        let game = played(kind, seed, &choices);
        for action in every_action() {
            let listed = game.ending().is_none() && game.view().actions().any(|a| a == action);
            prop_assert_eq!(played(kind, seed, &choices).play(action).is_ok(), listed);
        }
    }

    #[test]
    fn a_refused_command_changes_nothing((kind, seed, choices) in any_play()) {
        let untouched = played(kind, seed, &choices);
        let mut game = played(kind, seed, &choices);
        for action in every_action() {
            if game.ending().is_some() || !game.view().actions().any(|open| open == action) {
                prop_assert!(game.play(action).is_err());
                prop_assert_eq!(&game, &untouched);
            }
        }
    }

    #[test]
    fn a_record_replays_to_the_same_game((kind, seed, choices) in any_play()) {
        let game = played(kind, seed, &choices);
        let record = Record::from_bytes(&game.record().to_bytes()).unwrap();
        prop_assert_eq!(Game::replay(&record), Some(game));
    }

    #[test]
    fn a_damaged_record_replays_only_if_each_of_its_actions_was_open(
        (kind, seed, choices) in any_play(),
        place in any::<prop::sample::Index>(),
        flip in 1..=255_u8,
    ) {
        let game = played(kind, seed, &choices);
        let mut bytes = game.record().to_bytes();
        *place.get_mut(&mut bytes) ^= flip;
        let Some(record) = Record::from_bytes(&bytes) else { return Ok(()) };
        let mut followed = Game::new(record.kind(), record.seed());
        let were_all_open = (0..record.turns()).all(|turn| {
            let open = followed.view().actions().find(|&open| Some(open) == record.action(turn));
            open.filter(|_| followed.ending().is_none()).map(|it| followed.play(it).unwrap()).is_some()
        });
        prop_assert_eq!(Game::replay(&record), were_all_open.then_some(followed));
    }
}
