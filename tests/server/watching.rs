//! `watch`.

use serde_json::json;

use crate::support::{Bot, Client, Yore, assert_has};

#[test]
fn a_watcher_sees_what_the_player_sees_from_game_to_game_until_they_leave() {
    let yore = Yore::start();
    let (mut ann, mut fan) = (yore.bot("ann"), yore.bot("fan"));
    let opening = ann.ask("lair");
    let joined = fan.ask("watch ANN");
    assert_eq!((&joined["screen"], &joined["state"]), (&json!("watch"), &opening["state"]));
    assert_eq!(joined.get("actions"), None);

    let mut replies = ann.play_on(opening).unwrap().split_off(1);
    replies.push(ann.ask("quest 1"));
    for reply in replies {
        let notice = fan.notice();
        assert_eq!((&notice["kind"], &notice["player"]), (&json!("turn"), &json!("ann")));
        ["events", "state", "result"]
            .iter()
            .for_each(|field| assert_eq!(notice[field], reply[field]));
    }
    ["lobby", "quit"].iter().for_each(|line| drop(ann.ask(line)));
    assert_eq!([fan.notice()["kind"].take(), fan.notice()["kind"].take()], ["paused", "left"]);
    assert_eq!(fan.ask("")["screen"], "lobby");
}

#[test]
fn each_step_of_a_run_is_shown_as_a_turn() {
    let yore = Yore::start();
    let (mut ann, mut fan) = (yore.bot("ann"), yore.person("fan"));
    assert_has(&fan.ask("watch ann"), "between games");
    ["quest 2", "wsw"].iter().for_each(|line| drop(ann.ask(line)));
    let seen = fan.until("[ann, turn 3: north]") + &fan.prompt();
    assert_has(&seen, "[ann, turn 2: south]\r\n[ann, turn 3: north]\r\n----------");
    assert!(seen.ends_with("Potions: 0\r\nwatch> "), "{seen}");
}

#[test]
fn the_player_is_told_even_with_notices_off() {
    let yore = Yore::start();
    let (mut ann, mut fan) = (yore.person("ann"), yore.bot("fan"));
    ann.ask("lair 1");
    fan.ask("watch ann");
    assert_eq!(ann.prompt(), "\r\n* fan is watching you.\r\nlair> ");
    ann.ask("notices off");
    assert_has(&ann.ask("look"), "(Watched by 1 player.)");
    assert_eq!(fan.ask("lobby")["screen"], "lobby");
    assert!(!ann.ask("look").contains("Watched"));
}

#[test]
fn watch_has_its_refusals() {
    let yore = Yore::start();
    let (mut ann, _bob) = (yore.bot("ann"), yore.bot("bob"));
    for (line, code) in [("watch", "usage"), ("watch Ann", "yourself"), ("watch cy", "not_online")]
    {
        assert_eq!(ann.refused(line), code);
    }
    ann.ask("watch bob");
    assert_eq!([ann.refused("abandon"), ann.refused("lair")], ["not_here", "not_here"]);
}

#[test]
fn a_watcher_who_never_reads_does_not_hold_up_the_player() {
    let yore = Yore::with("limits.write_timeout_secs = 3600");
    let (mut ann, mut deaf) = (yore.bot("ann"), Bot::over(Client::cramped(yore.address)));
    ["deaf", "watch ann"].iter().for_each(|line| drop(deaf.ask(line)));
    ann.ask("quest 2");
    (0..300).for_each(|_| assert_eq!(ann.ask(&"ws".repeat(10))["watchers"], 1));
    let mut turns = 0;
    while turns < 6001 {
        turns += deaf.notice()["count"].as_u64().unwrap_or(1);
    }
    assert_eq!(turns, 6001);
    assert!(yore.metric("yore_dropped_notices_total") > 0);
}
