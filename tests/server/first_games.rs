//! Practice, quiet starts, what a login says is waiting, and the one next step.

use std::collections::HashSet;

use crate::support::{Calendar, Client, Yore, assert_has};

fn last_line(screen: &str) -> &str {
    screen.lines().rev().nth(1).unwrap()
}

#[test]
fn practice_picks_a_short_seed_and_again_picks_another() {
    let yore = Yore::start();
    let (mut ann, mut seeds) = (yore.bot("ann"), Vec::new());
    for start in ["practice", "again", "again", "again", "practice lair", "again"] {
        let first = ann.ask(start)["state"].take();
        assert!(first["draft"] == false && first["wings"] == false, "a fair lair starts quietly");
        let seed: u64 = ann.ask("abandon")["result"]["seed"].as_str().unwrap().parse().unwrap();
        assert_eq!(yore.bot("bob").ask(&format!("lair {seed}"))["state"], first);
        seeds.push(seed);
    }
    assert!(
        seeds.iter().all(|&seed| seed < 10_000) && seeds.iter().collect::<HashSet<_>>().len() > 3
    );
    assert!(seeds[..4].windows(2).any(|pair| pair[1] != pair[0] + 1), "{seeds:?}");
    assert_eq!(ann.lose("practice quest")["game"], "quest");
    assert_eq!([ann.lose("lair 7")["seed"].take(), ann.lose("again")["seed"].take()], ["7", "8"]);
    assert!(ann.lose("lair")["seed"].is_null());
    assert_eq!(ann.refused("practice chess"), "usage");
}

#[test]
fn the_last_line_is_the_one_next_step() {
    let yore = Yore::start();
    let mut ann = yore.connect();
    for (lines, step) in [
        (&["ann"][..], "'practice'"),
        (&["lair 210", "10"], "'review'"),
        (&["review"], "'again'"),
        (&["lobby"], "'lair'"),
        (&["daily", "abandon"], "'daily'"),
        (&["review"], "'daily'"),
        (&["quest", "lobby"], "'quest' resumes it"),
    ] {
        let screens: Vec<_> = lines.iter().map(|line| ann.ask(line)).collect();
        assert_has(last_line(screens.last().unwrap()), step);
    }
}

#[test]
fn a_login_says_what_is_waiting() {
    let calendar = Calendar::new();
    calendar.pass(60);
    let log_in = |calendar: &Calendar, name| Client::greeted(calendar.server.address()).ask(name);
    let mut ann = calendar.person("ann");
    ["daily", "abandon"].iter().for_each(|line| drop(ann.ask(line)));
    assert_has(&log_in(&calendar, "ann"), "Today's run: 3 games left.");
    calendar.run_ok("admin contest open 7B --time 1m");
    assert_has(last_line(&log_in(&calendar, "ann")), "'contest' to enter");
    calendar.person("ann").pipe("contest\n");
    calendar.run_ok("admin contest start --countdown 0");
    assert_has(&log_in(&calendar, "bob"), "The contest 7B has begun. To join it, ask the host");

    let calendar = calendar.restart_after(3600);
    calendar.run_ok("admin contest open 7C");
    assert_has(
        &log_in(&calendar, "ann"),
        "The contest 7B ended while you were away. You had no win.",
    );
    assert!(!log_in(&calendar.restart_after(1), "ann").contains("7B"));
}

#[test]
fn who_lists_as_many_as_it_is_asked_for() {
    let yore = Yore::start();
    let mut all: Vec<_> = (0..20).map(|number| yore.bot(&format!("p{number}"))).collect();
    let rows =
        ["who", "who 3", "who 100"].map(|line| all[0].ask(line)["who"].as_array().unwrap().len());
    assert_eq!(rows, [18, 3, 20]);
    assert_eq!(["who 0", "who 101", "who else"].map(|line| all[0].refused(line)), ["usage"; 3]);
}
