//! Stored records must always replay the same way.

use crate::game::quest::Direction;
use crate::game::{Action, Cause, Game, Illegal, Kind, MAX_TURNS, Record, Seed, quest};

/// Each line holds one game: its cause, its turns and its record in hex. Only add to this file.
const CORPUS: &str = include_str!("records.txt");

#[test]
fn every_record_in_the_corpus_ends_as_it_did() {
    assert!(CORPUS.lines().count() >= 40);
    for line in CORPUS.lines() {
        let [cause, turns, hex] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();
        let game = Game::replay(&Record::from_bytes(&bytes).unwrap()).unwrap();
        assert_eq!(game.ending().map(Cause::word), Some(cause), "{line}");
        assert_eq!(game.view().turns().to_string(), turns, "{line}");
        assert_eq!(game.record().to_bytes(), bytes);
    }
}

#[test]
fn a_record_of_another_logic_version_is_refused() {
    let mut bytes = Game::new(Kind::Lair, Seed::practice(1)).record().to_bytes();
    bytes[0] = 2;
    assert_eq!(Record::from_bytes(&bytes), None);
}

#[test]
fn ten_thousand_turns_exhaust_the_player() {
    // Nothing stands near the start of this map.
    let mut game = Game::new(Kind::Quest, Seed::practice(2));
    let walk = |turn: u16| {
        let way = [Direction::North, Direction::South][usize::from(turn % 2)];
        Action::Quest(quest::Action::Walk(way))
    };
    for turn in 0..MAX_TURNS {
        assert_eq!(game.ending(), None);
        game.play(walk(turn)).unwrap();
    }
    assert_eq!(game.ending(), Some(Cause::Exhausted));
    assert_eq!(game.play(walk(0)), Err(Illegal::NotThisGame));
}

#[test]
fn abandoning_is_a_loss_and_not_a_turn() {
    let mut game = Game::new(Kind::Lair, Seed::practice(1));
    assert_eq!(game.secrets(), None);
    game.cut_short(Cause::Abandoned);
    assert_eq!(game.ending().map(Cause::outcome), Some("lost"));
    assert_eq!(game.view().turns(), 0);
    assert!(game.secrets().is_some());
}
