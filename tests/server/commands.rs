//! Commands as people type them. The parser's own tests have the spellings.

use serde_json::{Value, json};

use crate::support::{Yore, assert_has};

#[test]
fn again_starts_another_game_of_the_same_kind_and_mode() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    assert_eq!(ann.refused("again"), "no_last_game");
    ann.lose("hero quest");
    let ranked = ann.lose("again");
    assert_eq!((&ranked["game"], &ranked["id"]), (&json!("quest"), &json!(2)));
    ann.lose("daily");
    assert_eq!(ann.lose("again")["daily"]["number"], 2);
    ann.lose("lair 7");
    assert_eq!(ann.ask("again"), yore.bot("bob").ask("lair 8"));
}

#[test]
fn several_rooms_are_turns_that_stop_at_an_event_smoke_or_a_wrong_room() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    let mut stops = Vec::new();
    for seed in 0..40 {
        let start = ann.ask(&format!("lair {seed}"))["state"].take();
        let (home, next) = (&start["room"], &start["exits"][0]);
        let mut single = Value::Null;
        let is_quiet = |it: &Value| {
            it["events"] == json!([]) && it["state"]["smoke"] == false && it["screen"] == "lair"
        };
        for room in [next, home, next] {
            single = ann.ask(&room.to_string());
            if !is_quiet(&single) {
                break;
            }
        }
        ["lobby", &format!("lair {seed}")].iter().for_each(|line| drop(ann.ask(line)));
        assert_eq!(ann.ask(&format!("{next} {home} {next} 99 {home}")), single);
        stops.push((is_quiet(&single), single["state"]["smoke"] == true));
        ann.ask("lobby");
    }
    assert!([(true, false), (false, true), (false, false)].iter().all(|stop| stops.contains(stop)));
}

#[test]
fn back_returns_to_the_room_just_left() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    ann.ask("lair 210");
    assert_eq!(ann.refused("back"), "no_such_exit");
    ann.ask("go to 7");
    assert_eq!(ann.ask("back")["state"]["room"], 15);
}

#[test]
fn fight_is_the_attacks_up_to_a_kill_or_a_blow_that_could_kill() {
    let yore = Yore::start();
    let (mut ann, mut bob) = (yore.bot("ann"), yore.bot("bob"));
    let mut stops = Vec::new();
    for seed in 0..12 {
        let [mut reply, _] = [&mut ann, &mut bob].map(|it| it.ask(&format!("quest {seed}")));
        while reply["screen"] == "quest" && reply["state"]["y"] != 9 {
            if reply["state"]["fight"].is_null() {
                let [x, y] = ["x", "y"].map(|axis| reply["state"][axis].as_u64().unwrap());
                let step = [["d", "w"][usize::from(x == 9)], ["a", "w"][usize::from(x == 0)]];
                [reply, _] = [&mut ann, &mut bob].map(|it| it.ask(step[y as usize % 2]));
                continue;
            }
            let mut events = Vec::new();
            let has_slain = loop {
                let blow = bob.ask("a");
                events.extend(blow["events"].as_array().unwrap().clone());
                let state = &blow["state"];
                let attack = state["fight"]["attack"].as_u64().unwrap_or(0);
                let worst = if state["armor"] == true { attack - attack / 3 } else { attack };
                let has_slain = events.contains(&json!({"kind": "monster_slain"}));
                if has_slain || state["health"].as_u64() <= Some(worst) {
                    break has_slain;
                }
            };
            reply = ann.ask("fight");
            assert_eq!(reply["events"], json!(events));
            stops.push(has_slain);
        }
        [&mut ann, &mut bob].into_iter().for_each(|it| drop(it.ask("lobby")));
    }
    assert!(stops.contains(&true) && stops.contains(&false));
}

#[test]
fn reply_answers_the_last_one_who_told() {
    let yore = Yore::start();
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| yore.bot(name).listening());
    assert_eq!(bob.refused("reply hi"), "no_tell");
    ann.ask("tell bob, hi");
    assert_eq!(bob.notice()["text"], "hi");
    bob.ask("reply Hello.");
    assert_eq!(
        ann.notice(),
        json!({"type": "notice", "kind": "tell", "from": "bob", "text": "Hello."})
    );
}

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
