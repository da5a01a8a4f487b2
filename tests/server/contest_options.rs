//! A contest's flags, the host's corrections, and a date that is set while it runs.

use serde_json::{Value, json};

use crate::contests::{enter, names, play_until_a_win, running};
use crate::support::{Bot, Calendar, Yore, assert_has, eventually};

fn column(reply: &Value, field: &str) -> Value {
    reply["board"].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

fn copy(games: &[Vec<String>], bot: &mut Bot) {
    for moves in games {
        bot.ask("contest");
        moves.iter().for_each(|line| drop(bot.ask(line)));
    }
}

#[test]
fn the_time_left_does_not_follow_the_date_either_way_or_through_a_restart() {
    for seconds in [3 * 3600, -120] {
        let (day, [mut ann]) = running("", ["ann"]);
        let starts = |day: &Calendar| -> i64 {
            day.database().query_row("SELECT starts FROM contests", [], |row| row.get(0)).unwrap()
        };
        let before = starts(&day);
        day.pass(10);
        day.set_date_forward(seconds);
        assert_eq!(ann.ask("contest")["contest"]["seconds_left"], 50);
        eventually(|| starts(&day) == before + 1000 * seconds);
        drop(ann);
        let day = day.restart_after(5);
        assert_eq!(day.bot("ann").ask("contest")["contest"]["seconds_left"], 45);
    }
}

#[test]
fn equals_share_a_place_by_turns_and_not_by_time_and_nobody_has_one_without_a_win() {
    for (tiebreak, places) in [("turns", json!([1, 1, null])), ("time", json!([1, 2, null]))] {
        let flags = format!("--lairs 200 --tiebreak {tiebreak}");
        let (day, [idle, mut ann, mut bob]) = running(&flags, ["idle", "ann", "bob"]);
        day.pass(7);
        let games = play_until_a_win(&mut ann);
        day.pass(5);
        copy(&games, &mut bob);
        drop((idle, ann, bob));
        let day = day.restart_after(1);
        let board = day.bot("ann").ask("top contest bots");
        assert_eq!((column(&board, "place"), column(&board, "rank")), (places, json!([1, 2, 3])));
        assert_eq!(column(&board, "reached_secs"), json!([7, 12, null]));
        let turns = games.last().unwrap().len();
        assert_has(&day.run_ok("export --contest 7B"), &format!(",1,{turns},7\n"));
        let tie = if tiebreak == "time" { "0:07".into() } else { turns.to_string() };
        assert_eq!(day.wall()["contest"]["rows"][0]["tie"], tie);
        assert_has(&day.person("cy").ask("top contest bots"), &format!(" {tie}\r\n"));
    }
}

#[test]
fn nothing_shows_anothers_game_before_the_end() {
    let (day, entrants) = running("--lairs 2 --quests 0", ["ann", "gave-up", "done"]);
    drop(entrants);
    let day = day.restart_after(1);
    let [mut ann, mut gave_up, mut done, outsider] =
        ["ann", "gave-up", "done", "outsider"].map(|name| day.bot(name));
    let mut early = day.bot("early");
    early.ask("watch ann");
    let id = ann.lose("contest")["id"].take();
    assert_eq!(early.notice()["kind"], "hidden");
    ann.ask("contest");
    assert_eq!(early.notice()["kind"], "hidden");
    assert_eq!(early.refused("look"), "contest_spoiler");
    let own = gave_up.lose("contest")["id"].take();
    (0..2).for_each(|_| drop(done.lose("contest")));
    gave_up.ask(&format!("replay {own}"));
    assert_eq!(gave_up.ask("all")["result"].get("layout"), None);

    let mut viewers = [gave_up, done, outsider];
    for viewer in &mut viewers {
        for line in [format!("replay {id}"), format!("review {id}"), "watch ann".into()] {
            assert_eq!(viewer.refused(&line), "contest_spoiler");
        }
        assert_eq!(viewer.ask("history ann")["history"], json!([]));
        assert!(!viewer.ask("who").to_string().contains("room"));
    }
    day.run_ok("admin contest stop");
    assert!(viewers.iter_mut().all(|it| it.ask(&format!("replay {id}"))["state"].is_object()));
}

#[test]
fn a_contest_with_spectators_still_has_them_after_a_restart() {
    let (day, entrants) = running("--spectators", ["ann"]);
    drop(entrants);
    let day = day.restart_after(1);
    let mut ann = day.bot("ann");
    let opening = ann.ask("contest");
    assert_eq!(day.bot("spectator").ask("watch ann")["state"], opening["state"]);
}

#[test]
fn another_class_gets_the_same_dungeons_and_the_first_class_is_hidden_meanwhile() {
    let (day, [mut ann]) = running("--lairs 1 --quests 0", ["ann"]);
    let opening = ann.ask("contest")["state"].take();
    ann.ask("abandon");
    assert_eq!(ann.notice()["phase"], "over");
    ann.ask("replay 1");
    assert_has(&day.run_ok("admin contest open Week 2 --same-as 7b"), "1 lair in 1 minute");
    assert_eq!(ann.refused("all"), "contest_spoiler");
    drop(ann);
    let day = day.restart_after(1);
    let mut bob = enter(&day, "bob");
    assert_eq!(
        [bob.refused("replay 1"), day.bot("ann").refused("review 1")],
        ["contest_spoiler"; 2]
    );
    day.run_ok("admin contest start --countdown 0");
    assert_eq!(bob.ask("contest")["state"], opening);
    bob.ask("abandon");
    eventually(|| bob.notice()["phase"] == "over");
    for (line, name) in [("7B bots", "ann"), ("week 2 bots 5", "bob"), ("bots", "bob")] {
        assert_eq!(names(&bob.ask(&format!("top contest {line}"))), [name]);
    }
    assert_eq!(bob.refused("top contest 7C"), "no_contest");
    bob.ask("replay 1");
    let games = day.run_ok("export --games");
    assert!(games.contains("finished,contest\n") && games.ends_with("Z,Week 2\n"), "{games}");
}

#[test]
fn a_drop_in_contest_takes_entrants_until_its_time_is_up() {
    let day = Calendar::new();
    assert_has(
        &day.run_ok("admin contest open W1 --drop-in --time 7d --lairs 1 --quests 0"),
        "in 7 days",
    );
    assert_has(&day.run("admin contest start").err, "started already");
    let mut ann = day.bot("ann");
    assert_eq!(ann.ask("contest")["contest"]["entered"], true);
    ann.lose("contest");
    drop(ann);
    let day = day.restart_after(3 * 86_400);
    let mut bob = day.person("bob");
    assert_has(&bob.ask("look"), "Enter the contest W1: 4 days left.");
    assert_has(&bob.ask("contest"), "for your first game");
    assert_has(&bob.ask("contest"), "(Game 1 of 1; 4 days left;");
    day.pass(4 * 86_400);
    assert_has(&bob.prompt(), "Time is up");
    assert_eq!(day.bot("cy").ask("contest")["contest"]["entered"], false);
}

#[test]
fn the_host_admits_any_name_and_removes_an_entrant_from_this_contest_alone() {
    let (day, [mut ann, mut twin]) = running("", ["ann", "twin"]);
    assert_has(&day.run_ok("admin contest admit Zoë"), "Nobody has that name yet");
    twin.lose("lair");
    twin.lose("contest");
    twin.ask("contest");
    day.run_ok("admin contest remove TWIN");
    assert_eq!(twin.notice()["removed"], true);
    assert_eq!(twin.refused("contest"), "entry_closed");
    assert_eq!(names(&ann.ask("top contest bots")), ["ann"]);
    drop((ann, twin));
    let day = day.restart_after(1);
    let history = day.bot("twin").ask("history")["history"].take();
    assert!(history.as_array().unwrap().len() == 1 && history[0]["mode"] == "ranked");
    assert_has(&day.person("zoë").ask("contest"), "(Game 1 of 6;");
    assert!(!day.run_ok("admin contest show").contains("twin"));
}

#[test]
fn a_player_can_leave_until_they_have_begun_a_game() {
    let (day, [mut ann, mut bob]) = running("", ["ann", "bob"]);
    assert_eq!(ann.ask("contest leave")["contest"]["entered"], false);
    assert_eq!(ann.refused("contest leave"), "not_entered");
    ["contest", "lobby"].iter().for_each(|line| drop(bob.ask(line)));
    drop((ann, bob));
    let day = day.restart_after(1);
    assert_eq!(day.bot("bob").refused("contest leave"), "contest_begun");
    assert_eq!(day.bot("ann").refused("contest"), "entry_closed");
}

#[test]
fn an_entrant_is_told_of_added_time_a_game_that_does_not_count_and_a_stop() {
    let (day, [mut bot]) = running("", ["bot"]);
    day.run_ok("admin contest admit ann");
    let mut ann = day.person("ann");
    assert_has(&ann.ask("lair"), "(This game does not count for 7B; 1:00 left;");
    day.run_ok("admin contest extend 2m");
    assert_has(&ann.prompt(), "The host has added 2 minutes to 7B.");
    assert_eq!(bot.notice()["added_secs"], 120);
    drop((ann, bot));
    let day = day.restart_after(60);
    let mut ann = day.person("ann");
    assert_has(&ann.ask("contest"), "2:00 left");
    day.run_ok("admin contest stop");
    assert_has(&ann.prompt(), "The host has stopped the contest, so your game is lost.");
}

#[test]
fn those_who_were_offered_a_contest_are_told_that_it_is_cancelled() {
    let day = Calendar::new();
    let mut ann = day.person("ann");
    day.run_ok("admin contest open 7B");
    ann.prompt();
    day.run_ok("admin contest cancel");
    assert_has(&ann.prompt(), "cancelled the contest");
    assert!(!ann.ask("look").contains("contest"));
}

#[test]
fn last_weeks_board_can_be_asked_for() {
    let day = Calendar::new();
    day.bot("ann").lose("lair");
    let day = day.restart_after(7 * 86_400);
    let mut bob = day.bot("bob");
    assert_eq!(names(&bob.ask("top lair last week bots")), ["ann"]);
    assert!(names(&bob.ask("top lair week bots")).is_empty());
    assert!(names(&bob.ask("top quest last week bots")).is_empty());
}

#[test]
fn whoever_misses_the_start_is_told_how_to_get_in_and_whoever_finishes_is_told_so() {
    let yore = Yore::start();
    let (mut ann, mut late) = (yore.person("ann"), yore.person("late"));
    yore.run_ok("admin contest open 7B --lairs 1 --quests 0");
    yore.run_ok("admin contest admit ann");
    yore.run_ok("admin contest admit idle");
    yore.run_ok("admin contest start --countdown 0");
    late.until("* The contest 7B has begun. To join it, ask the host to admit you.");
    assert!(!ann.until("lair> ").contains("ask the host"));
    assert_has(&ann.ask("abandon"), "You are done with 7B");
    assert_has(&ann.ask("lobby"), "contest         You are done with 7B");
}
