//! Commands as people type them. The parser's own tests have the spellings.

use crate::support::{Yore, assert_has};

#[test]
fn help_takes_a_word_and_top_a_number_of_rows() {
    let yore = Yore::start();
    (1..=12).for_each(|number| drop(yore.bot(&format!("p{number}")).lose("lair")));
    let mut ann = yore.bot("ann");
    let mut rows = |line| ann.ask(line)["board"].as_array().unwrap().len();
    assert_eq!([rows("top bots 3"), rows("top lair bots 100")], [3, 12]);
    let mut ann = yore.person("ann");
    assert_has(&ann.ask("top 101"), "from 1 to 100 rows");
    assert!(ann.ask("help tell").starts_with("  tell NAME TEXT  Speak to one player."));
    assert_has(&ann.ask("help fight"), "That does not work here");
    assert_has(&ann.ask("help lair"), "Find the gold to win");
    assert_has(&ann.ask("help xyzzy"), "That is no command");
}

#[test]
fn the_lairs_story_is_told_once_and_new_tunnels_are_marked() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    assert_has(&ann.ask("lair 1"), "You are a wizard");
    ann.ask("lobby");
    let second = ann.ask("lair 210");
    assert!(!second.contains("wizard") && second.contains("New: 7, 10, 17."), "{second}");
    assert_has(&ann.ask("7"), "Tunnels lead to 13, 15 and 18. Spells: 5. New: 13, 18.");
}

#[test]
fn a_watcher_reads_the_third_person_and_the_results_id() {
    let yore = Yore::start();
    let (mut ann, mut fan) = (yore.bot("Ann"), yore.person("fan"));
    fan.ask("watch ann");
    (0..20).for_each(|_| drop(ann.play("lair")));
    let seen = fan.until("That is result 20.");
    assert_has(&seen, "Ann is in room");
    assert!(!seen.to_lowercase().contains("you"), "{seen}");
}
