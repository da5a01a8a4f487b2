//! `hint`, `review`, the maps, and what a lair's end gives away.

use serde_json::{Value, json};

use crate::support::{Bot, Yore, assert_has};

/// Follows the hints to the end of a practice lair, and returns the last reply.
fn follow_hints(bot: &mut Bot, seed: u32) -> Value {
    let mut reply = bot.ask(&format!("lair {seed}"));
    while reply["screen"] == "lair" {
        let hint = bot.ask("hint");
        assert_eq!(hint["state"], reply["state"], "a hint costs no turn");
        reply = bot.ask(hint["hint"]["command"].as_str().unwrap());
    }
    reply
}

#[test]
fn a_hint_gives_the_odds_of_the_rooms_within_reach_and_only_in_a_practice_lair() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    ann.ask("lair 210");
    // A draft and no wings: 51 of the pairs without this room touch its exits, and 18 hold each.
    let row = |room| json!({"room": room, "pit": 18.0 / 51.0, "bats": 0.0});
    let hint =
        json!({"command": "move 7", "risk": 18.0 / 51.0, "odds": [row(7), row(10), row(17)]});
    assert_eq!(ann.ask("hint")["hint"], hint);
    for game in ["lair", "daily", "quest 1"] {
        ["lobby", game].iter().for_each(|line| drop(ann.ask(line)));
        assert_eq!(ann.refused("hint"), "practice_only");
    }
}

#[test]
fn the_layout_comes_with_the_result_and_bears_the_review_out() {
    let yore = Yore::start();
    let (mut ann, mut falls) = (yore.bot("ann"), 0);
    assert_eq!(ann.refused("review"), "no_last_game");
    for seed in 0..40 {
        let end = follow_hints(&mut ann, seed);
        let (layout, room) = (&end["result"]["layout"], &end["state"]["room"]);
        let pits = layout["pits"].as_array().unwrap();
        assert_eq!(end["result"]["cause"] == "pit", pits.contains(room));
        assert!(end["result"]["cause"] != "gold" || layout["gold"] == *room);
        falls += usize::from(pits.contains(room));
        for step in ann.ask("review")["review"].as_array().unwrap() {
            assert!(step["safest"]["pit"].as_f64() <= step["pit"].as_f64());
            assert!(step["pit"] != 0.0 || !pits.contains(&step["room"]));
        }
    }
    assert!(falls > 0);
}

#[test]
fn a_stored_lair_has_the_same_review_and_a_quest_has_none() {
    let yore = Yore::start();
    let (mut ann, mut bob) = (yore.bot("ann"), yore.bot("bob"));
    let id = ann.win_lair()["id"].take();
    let quest = ann.lose("quest")["id"].take();
    assert_eq!(bob.ask(&format!("review {id}"))["review"], ann.ask("review")["review"]);
    assert_eq!(bob.refused(&format!("review {quest}")), "not_a_lair");
    let daily = ann.lose("daily")["id"].take();
    assert_eq!(bob.refused(&format!("review {daily}")), "daily_spoiler");
}

#[test]
fn the_plan_has_the_known_rooms_at_corners_that_join_as_the_docs_say() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    ["lair 210", "7"].iter().for_each(|line| drop(ann.ask(line)));
    let reply = ann.ask("map");
    let plan = reply["plan"].as_array().unwrap();
    assert_eq!((plan.len(), plan.iter().filter(|room| room.is_u64()).count()), (20, 6));
    for note in reply["notes"].as_array().unwrap() {
        let corner = plan.iter().position(|room| *room == note["room"]).unwrap();
        let joined = match corner {
            0..10 => [(corner + 1) % 10, (corner + 9) % 10, corner + 10],
            _ => [10 + (corner + 2) % 10, 10 + (corner + 8) % 10, corner - 10],
        };
        assert!(joined.iter().all(|&next| note["exits"].as_array().unwrap().contains(&plan[next])));
    }
}

#[test]
fn a_quests_map_marks_what_is_searched_and_describe_finds_what_is_not() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    ["quest 2", "w"].iter().for_each(|line| drop(ann.ask(line)));
    assert_has(&ann.ask("map"), ".#########\r\nH.########\r\n..########\r\nSearched: 5 of 100");
    assert_has(&ann.ask("describe"), "The nearest unsearched square: 2 east.");
    let rows = [["##########"; 7].as_slice(), &[".#########", "..########", "..########"]].concat();
    assert_eq!(Bot::over(ann).ask("map")["searched"], json!(rows));
}

/// Returns the last reply to these lines, with its rows joined.
fn text_after(yore: &Yore, lines: &[&str]) -> String {
    let mut ann = yore.person("ann");
    lines.iter().map(|line| ann.ask(line)).last().unwrap().replace("\r\n", " ")
}

#[test]
fn the_risk_of_running_counts_bats_and_practice_shows_it_at_the_dragon() {
    let yore = Yore::start();
    let mut bot = yore.bot("bot");
    ["lair 42", "6"].iter().for_each(|line| drop(bot.ask(line)));
    let hint = bot.ask("hint")["hint"].take();
    let percent = (100.0 * hint["risk"].as_f64().unwrap()).round();
    assert!(hint["command"] == "run" && percent > 0.0);
    let words = format!("Running has a {percent}% chance of ending in a pit");
    assert_has(&text_after(&yore, &["lair 42", "6"]), &words);
    assert_has(&text_after(&yore, &["lair 42", "6", "hint"]), &words);
}

#[test]
fn a_room_where_bats_seized_you_has_no_pit_and_no_gold() {
    let yore = Yore::start();
    let hint = text_after(&yore, &["lair 1086", "5", "hint"]);
    assert_has(&hint, "Bats seized you in room 5, so it has no pit and no gold");
    let mut bot = yore.bot("bot");
    ["lair 439", "1", "6", "1", "abandon"].iter().for_each(|line| drop(bot.ask(line)));
    let last = bot.ask("review")["review"][2].take();
    assert_eq!((&last["room"], &last["pit"]), (&json!(1), &json!(0.0)));
}

#[test]
fn a_review_weighs_each_choice_at_the_dragon_and_says_what_bats_did() {
    let yore = Yore::start();
    let review = text_after(&yore, &["lair 64", "9", "hide", "abandon", "review"]);
    assert_has(&review, "At turn 2, hiding had a 50% risk, and running had only 34%.");
    let mut bot = yore.bot("bot");
    ["lair 64", "9", "hide", "abandon"].iter().for_each(|line| drop(bot.try_ask(line)));
    let choice = bot.ask("review")["choices"][0].take();
    let safest = json!({"command": "run", "risk": choice["safest"]["risk"]});
    assert_eq!(choice, json!({"turn": 2, "command": "hide", "risk": 0.5, "safest": safest}));
    assert!((0.335..0.345).contains(&safest["risk"].as_f64().unwrap()));
    let review = text_after(&yore, &["lair 156", "10", "review"]);
    assert_has(&review, "they dropped you into the pit in room 12");
    assert_has(&text_after(&yore, &["lair 156", "hint"]), "It has a 35% chance of bats");
}

#[test]
fn a_room_is_not_called_safe_if_the_way_there_may_have_bats() {
    let lines = ["lair 441", "1", "4", "15", "6", "8", "run", "7", "11", "abandon", "review"];
    let review = text_after(&Yore::start(), &lines);
    assert!(review.contains("Review of a lair") && !review.contains("9 was safe"), "{review}");
}
