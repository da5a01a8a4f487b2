//! `explore`, `travel`, and taps on the map.

use serde_json::{Value, json};

use crate::support::{Bot, Client, Page, Yore, assert_has};

/// Plays a ranked quest by `explore`, `fight` and potions, and returns the last reply.
fn explore(bot: &mut Bot) -> Value {
    let mut reply = bot.ask("quest");
    while reply["screen"] == "quest" {
        let state = &reply["state"];
        let command = match state["fight"]["attack"].as_u64() {
            None => "explore",
            blow if state["health"].as_u64() <= blow && state["potions"] != 0 => "potion",
            Some(_) => "fight",
        };
        reply = bot.ask(command);
    }
    reply
}

#[test]
fn each_step_of_a_walk_is_an_ordinary_turn_for_the_record_and_for_watchers() {
    let yore = Yore::start();
    let (mut ann, mut bob) = (yore.bot("ann"), yore.bot("bob"));
    ann.ask("quest 2");
    bob.ask("watch ann");
    let walked = ann.ask("x");
    let steps = walked["steps"].as_array().unwrap();
    assert!(steps.len() > 1 && walked["state"]["turns"] == steps.len());
    steps.iter().for_each(|step| assert_eq!(bob.notice()["command"], *step));
    ["lobby", "quest 2"].iter().for_each(|line| drop(ann.ask(line)));
    let by_hand = steps.iter().map(|step| ann.ask(step.as_str().unwrap())).last().unwrap();
    assert_eq!((&by_hand["state"], &by_hand["events"]), (&walked["state"], &walked["events"]));

    ann.ask("lobby");
    let end = explore(&mut ann);
    ann.ask(&format!("replay {}", end["result"]["id"]));
    let replayed = ann.ask("all");
    assert_eq!(replayed["state"], end["state"]);
    assert_eq!(end["result"]["turns"], replayed["turns"].as_array().unwrap().len());
}

#[test]
fn a_walk_to_a_square_stops_at_an_event_and_is_refused_in_a_fight() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    ann.ask("quest 4");
    for (line, code) in
        [("travel 0 0", "already_there"), ("travel 10 0", "map_edge"), ("travel 3", "usage")]
    {
        assert_eq!(ann.refused(line), code);
    }
    let met = ann.ask("travel 9 0");
    assert_eq!(
        (&met["steps"], &met["events"][1]["kind"]),
        (&json!(["d", "d"]), &json!("monster_met"))
    );
    assert_eq!([ann.refused("explore"), ann.refused("travel 0 0")], ["in_fight", "in_fight"]);
}

#[test]
fn travel_goes_through_explored_rooms_and_stops_before_an_unexplored_one() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    ["lair 439", "1", "6", "1"].iter().for_each(|line| drop(ann.ask(line)));
    assert_has(&ann.ask("travel 20"), "No way through explored rooms");
    assert_has(&ann.ask("travel 10"), "Room 10 is next door, and unexplored.");
    assert_has(&ann.ask("travel 12"), "You walk to room 6, then 17.\r\nYou are in room 17.");
    assert_eq!(Bot::over(ann).ask("travel to room 6")["steps"], json!(["move 6"]));
}

#[test]
fn a_tap_on_the_picture_walks_there_and_the_scene_shows_the_way() {
    let yore = Yore::start();
    let mut page = Page::open(&yore);
    page.ask("ann");
    let scene = page.ask("quest 2")["scene"]["id"].take();
    let mut tap = |line: &str| page.send(&json!({"line": line, "scene": scene}));
    assert_eq!(tap("travel 0 2")["scene"]["picture"]["trail"], json!([[0, 9], [0, 8], [0, 7]]));
    assert_eq!(tap("travel 0 2")["footer"], "You are there already.");
    assert_eq!(tap("abandon")["ok"], false);
}

#[test]
fn a_mud_client_with_a_screen_reader_gets_the_map_in_words() {
    let yore = Yore::start();
    let mut ann = Client::greeted(yore.address);
    ann.send(b"\xff\xfb\x18");
    for name in ["MUDLET", "ANSI-TRUECOLOR", "MTTS 68"] {
        ann.until_bytes(b"\xff\xfa\x18\x01\xff\xf0");
        ann.send([b"\xff\xfa\x18\0", name.as_bytes(), b"\xff\xf0"].concat());
    }
    ann.send("ann\nquest 2\nw\nmap\nquit\n");
    let text = String::from_utf8_lossy(&ann.until_bytes(b"Farewell")).into_owned();
    assert_has(&text, "Hero is 1 north of the south-west corner");
    assert!(!text.contains("-----") && !text.contains("#####"), "{text}");
}

#[test]
fn the_story_says_when_a_gift_is_due_and_when_to_drink() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    let mut story = String::new();
    for seed in [42, 5] {
        let mut reply = ann.ask(&format!("quest {seed}"));
        while !reply.ends_with("lobby> ") {
            let is_in_fight = reply.ends_with("potion): ");
            reply = ann.ask(if is_in_fight { "fight" } else { "x" });
            story += &reply;
        }
    }
    for words in ["Hero has earned the sword", "unwraps", "'p' drinks a potion", "where he began"] {
        assert_has(&story, words);
    }
    ann.ask("lair 1");
    for line in ["explore", "x"] {
        assert_has(&ann.ask(line), "Only the quest");
    }
}

#[test]
fn a_farmer_who_repeats_himself_ends_no_walk() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    ann.ask("quest 6");
    let replies = [(); 3].map(|()| ann.ask("x"));
    assert_eq!(replies.iter().filter(|reply| reply.contains("come back for")).count(), 1);
}

#[test]
fn a_watcher_in_lines_gets_one_map_for_a_walk() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    ann.ask("quest 2");
    let mut bob = yore.person("bob");
    bob.ask("watch ann");
    assert!(ann.ask("explore")["steps"].as_array().unwrap().len() > 2);
    assert_eq!(bob.until("Potions:").matches("Health:").count(), 1);
}
