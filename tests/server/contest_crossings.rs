//! Contests when two things happen at once, the disk is tight, or the date is wrong.

use std::thread;

use serde_json::{Value, json};

use crate::contests::{enter, names, running};
use crate::support::{Bot, Calendar, Client, Page, assert_has, eventually};

/// Makes two things cross: both wait for another program's lock, and go on when it is freed.
fn cross(day: &Calendar, command: &str, meanwhile: impl FnOnce()) -> i32 {
    let other = day.database();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    thread::scope(|scope| {
        let host = scope.spawn(|| day.run(command).code);
        eventually(|| day.get("/healthz").contains("503"));
        meanwhile();
        drop(other);
        host.join().unwrap()
    })
}

fn count(day: &Calendar, rows: &str) -> u32 {
    day.database().query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
}

#[test]
fn a_disconnect_that_crosses_a_removal_leaves_no_save() {
    let (day, [mut ann, _bob]) = running("", ["ann", "bob"]);
    ann.ask("contest");
    let disconnect = || {
        drop(ann);
        eventually(|| day.wall()["online"] == 1);
    };
    assert_eq!(cross(&day, "admin contest remove ann --yes", disconnect), 0);
    assert_eq!(count(&day, "saves"), 0);
}

#[test]
fn a_leave_that_crosses_a_cancel_changes_no_other_contest() {
    let (day, [mut ann]) = running("--lairs 1 --quests 0", ["ann"]);
    ann.lose("contest");
    day.run_ok("admin contest open 7C");
    ann.ask("contest");
    assert_eq!(cross(&day, "admin contest cancel", || ann.client.send("contest leave\n")), 0);
    while ann.read().unwrap()["type"] != "reply" {}
    assert_eq!(names(&ann.ask("top contest 7B bots")), ["ann"]);
    assert_eq!((count(&day, "entrants"), count(&day, "results")), (1, 1));
}

#[test]
fn an_extension_that_waits_across_the_deadline_comes_too_late() {
    let (day, [mut ann]) = running("", ["ann"]);
    assert_eq!(cross(&day, "admin contest extend 5m", || day.pass(60)), 1);
    assert_eq!(ann.ask("contest")["contest"]["phase"], "over");
}

#[test]
fn a_long_drop_in_goes_on_with_the_next_game_after_many_daily_runs() {
    let day = Calendar::new();
    day.run_ok("admin contest open Term --drop-in --time 90d");
    let mut ann = day.bot("ann");
    ann.ask("contest");
    ann.lose("contest");
    for _ in 0..33 {
        day.pass_midnight();
        ann.lose("daily");
    }
    assert_has(&day.person("ann").ask("contest"), "(Game 2 of 6;");
}

#[test]
fn whoever_is_removed_and_admitted_while_not_reading_starts_afresh() {
    let (day, [_bob]) = running("--lairs 4 --quests 0", ["bob"]);
    day.run_ok("admin contest admit ann");
    let mut ann = Bot::over(Client::cramped(day.server.address()));
    ann.ask("ann");
    (0..2).for_each(|_| drop(ann.lose("contest")));
    ann.client.send("help\n".repeat(500));
    day.run_ok("admin contest remove ann");
    day.run_ok("admin contest admit ann");
    let replies = std::iter::repeat_with(|| ann.read().unwrap()).filter(|it| it["type"] == "reply");
    assert_eq!(replies.take(500).count(), 500);
    (0..4).for_each(|_| drop(ann.lose("contest")));
    assert_eq!(count(&day, "(SELECT DISTINCT series_number FROM results)"), 4);
    assert_has(&day.run_ok("export --contest 7B"), "ann,0,4,lost,lost,lost,lost,");
}

#[test]
fn a_stop_with_games_in_play_gives_the_host_and_every_player_one_final_table() {
    let (day, mut bots) = running("", ["ann", "bob", "cy"]);
    bots.iter_mut().for_each(|bot| drop(bot.ask("contest")));
    let table = day.run_ok("admin contest stop");
    day.run_ok("admin contest open Next");
    assert_eq!(table.matches("     0       1  ").count(), 3, "{table}");
    for bot in &mut bots {
        let notice = bot.notice();
        assert_eq!(
            [&notice["contest"]["name"], &notice["contest"]["played"]],
            [&json!("7B"), &json!(1)]
        );
        assert!(notice["result"]["id"].is_u64() && notice["contest"]["results_waiting"].is_null());
        bot.ask("look");
        assert!(bot.unasked.is_empty());
    }
    assert!(Bot::over(Client::new(day.server.address())).ask("ann")["contest"]["name"] == "Next");

    let on_the_wall = || day.wall()["contest"]["name"].clone();
    assert_eq!(on_the_wall(), "7B");
    let _dee = enter(&day, "dee");
    day.run_ok("admin contest start");
    assert_eq!(on_the_wall(), "Next");
}

#[test]
fn a_page_whose_link_is_down_at_the_end_hears_of_it_once() {
    for has_token in [true, false] {
        let (day, [_bob]) = running("", ["bob"]);
        day.run_ok("admin contest admit ann");
        let open = |token: Option<&Value>| {
            Page::resuming(Client::new(day.server.web_address().unwrap()), token)
        };
        let token = open(None).ask("ann")["token"].take();
        let mut teller = day.person("cy");
        while !teller.ask("tell ann there?").contains("link is down") {}
        day.run_ok("admin contest stop");
        let mut page = open(has_token.then_some(&token));
        if has_token {
            let mut frame = page.greeting.clone();
            while !frame.to_string().contains("is over") {
                frame = page.frame();
            }
        } else {
            assert_has(&page.ask("ann").to_string(), "ended while you were away");
        }
        // The client reads the request for a receipt in the first exchange, and sends it in the second.
        page.ask("look");
        page.ask("look");
        let welcome = Client::greeted(day.server.address()).ask("ann");
        assert!(!welcome.contains("ended while"), "{welcome}");
    }
}

#[test]
fn whoever_was_away_at_two_ends_hears_of_both() {
    let (day, [mut ann]) = running("", ["ann"]);
    ann.ask("quit");
    for command in ["stop", "open 7C --drop-in", "admit ann", "stop"] {
        day.run_ok(&format!("admin contest {command}"));
    }
    let mut ann = Bot::over(Client::new(day.server.address()));
    assert_eq!(ann.ask("ann")["contest"]["name"], "7B");
    assert_eq!(ann.notice()["contest"]["name"], "7C");
}

#[test]
fn a_restart_with_the_date_behind_keeps_the_phase_and_gains_no_time() {
    let (day, [ann]) = running("", ["ann"]);
    day.pass(20);
    drop(ann);
    let day = day.restart_after(-3600);
    let status = day.bot("ann").ask("contest")["contest"].take();
    assert_eq!([&status["phase"], &status["seconds_left"]], [&json!("running"), &json!(39)]);
}

#[test]
fn quotes_mark_the_name_of_a_contest() {
    let day = Calendar::new();
    for command in ["open Bots --drop-in", "stop", "open Later"] {
        day.run_ok(&format!("admin contest {command}"));
    }
    let mut ann = day.bot("ann");
    for (words, name) in [("bots", "Later"), ("\"Bots\"", "Bots"), ("'Bots' bots 5", "Bots")] {
        assert_eq!(ann.ask(&format!("top contest {words}"))["contest"]["name"], name);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_winner_is_named_while_a_result_waits_and_then_the_true_one_is_named_once() {
    use crate::contests::play_until_a_win;
    use crate::support::Yore;

    let yore = Yore::start();
    yore.run_ok("admin contest open 7B --lairs 300 --drop-in --time 1h");
    let [mut ann, mut bob] = ["ann", "bob"].map(|name| yore.bot(name));
    [&mut ann, &mut bob].into_iter().for_each(|bot| drop(bot.ask("contest")));
    play_until_a_win(&mut bob);
    // The database has nowhere to put ann's two wins, so the host's changes are refused too.
    let (db, hide) = (yore.database(), "ALTER TABLE series_games RENAME TO hidden");
    db.execute_batch(hide).unwrap();
    (0..2).for_each(|_| drop(play_until_a_win(&mut ann)));
    assert_has(&yore.run("admin contest stop").err, "cannot use its database");
    drop((ann, bob));
    db.execute_batch("ALTER TABLE hidden RENAME TO series_games").unwrap();
    eventually(|| yore.get("/healthz").contains("200 OK"));

    // The stop itself goes through, and only then is the disk too tight for the game that it ends.
    let mut ann = yore.bot("ann");
    ann.ask("contest");
    yore.leave_room_for(1);
    let stopped = yore.run_ok("admin contest stop");
    assert!(
        stopped.contains("results are waiting") && stopped.contains("has not taken this change")
    );
    assert_eq!(ann.notice()["contest"]["results_waiting"], true);
    assert_has(&yore.get("/healthz"), "503");
    assert!(!yore.run_ok("export --contest 7B --format json").contains(r#""place":1"#));
    let mut cy = yore.person("cy");
    assert!(!cy.ask("top contest bots").contains("winner"));

    yore.limit_files_to(None);
    let last = ann.notice()["contest"].take();
    assert_eq!([&last["place"], &last["results_waiting"]], [&json!(1), &Value::Null]);
    assert_has(&cy.ask("top contest bots"), "The winner is ann!");
    ann.ask("look");
    assert!(ann.unasked.is_empty());
}
