//! What holds at every point of every game.

use proptest::prelude::*;

use super::{played, seeded};
use crate::game::lair::Room;
use crate::game::quest::Direction;
use crate::game::{Command, Game, Kind, Record, lair, quest};

fn every_command() -> Vec<Command> {
    let tunnels = Room::all().map(|room| [lair::Command::Move(room), lair::Command::Aim(room)]);
    let lair = [lair::Command::Run, lair::Command::Cast, lair::Command::Hide];
    let walks = Direction::ALL.map(quest::Command::Walk);
    let quest = [quest::Command::Drink, quest::Command::Attack, quest::Command::Run];
    let lair = tunnels.into_iter().flatten().chain(lair).map(Command::Lair);
    lair.chain(walks.into_iter().chain(quest).map(Command::Quest)).collect()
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
        for command in every_command() {
            let listed = game.ending().is_none() && game.view().actions().any(|a| a == command);
            prop_assert_eq!(played(kind, seed, &choices).play(command).is_ok(), listed);
        }
    }

    #[test]
    fn a_refused_command_changes_nothing((kind, seed, choices) in any_play()) {
        let untouched = played(kind, seed, &choices);
        let mut game = played(kind, seed, &choices);
        for command in every_command() {
            if game.ending().is_some() || !game.view().actions().any(|open| open == command) {
                prop_assert!(game.play(command).is_err());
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
    fn a_damaged_record_is_refused_or_is_another_game(
        (kind, seed, choices) in any_play(),
        place in any::<prop::sample::Index>(),
        flip in 1..=255_u8,
    ) {
        let game = played(kind, seed, &choices);
        let mut bytes = game.record().to_bytes();
        *place.get_mut(&mut bytes) ^= flip;
        let rebuilt = Record::from_bytes(&bytes).and_then(|record| Game::replay(&record));
        prop_assert_ne!(rebuilt, Some(game));
    }
}
