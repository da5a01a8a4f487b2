//! Contests: each command and refusal, the clock, and what must not spoil one.

use serde_json::{Value, json};

use crate::support::{Bot, Calendar, Client, Yore, assert_has, eventually};

pub fn enter(day: &Calendar, name: &str) -> Bot {
    let mut bot = day.bot(name);
    assert_eq!(bot.ask("contest")["contest"]["phase"], "open");
    bot
}

/// A contest of a minute that has just started, with its entrants.
pub fn running<const N: usize>(flags: &str, names: [&str; N]) -> (Calendar, [Bot; N]) {
    let day = Calendar::new();
    day.run_ok(&format!("admin contest open 7B --time 60s {flags}"));
    let mut bots = names.map(|name| enter(&day, name));
    day.run_ok("admin contest start --countdown 0");
    bots.iter_mut().for_each(|bot| assert_eq!(bot.notice()["phase"], "running"));
    (day, bots)
}

/// Plays contest games at random until one is won. Returns the moves of each game.
pub fn play_until_a_win(bot: &mut Bot) -> Vec<Vec<String>> {
    let mut games = Vec::new();
    loop {
        let (mut reply, mut moves) = (bot.ask("contest"), Vec::new());
        while let Some(actions) = reply["actions"].as_array() {
            let choices = if reply["state"]["dragon_here"] == true { 1 } else { 3 };
            moves.push(actions[rand::random_range(0..choices)].as_str().unwrap().to_owned());
            reply = bot.ask(moves.last().unwrap());
        }
        games.push(moves);
        if reply["result"]["outcome"] == "won" {
            return games;
        }
    }
}

pub fn names(board: &Value) -> Vec<&str> {
    board["board"].as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap()).collect()
}

#[test]
fn a_person_is_told_enters_waits_and_is_put_into_the_first_game() {
    let day = Calendar::new();
    let mut ann = day.person("ann");
    assert!(!ann.ask("look").contains("contest"));
    assert_has(&ann.ask("contest"), "There is no contest");
    assert_has(&day.run_ok("admin contest open Year 7B"), "yore admin contest start");
    assert_has(&ann.prompt(), "The contest Year 7B is open: 5 lairs and 1 quest in 20 minutes.");
    assert_has(&ann.ask("look"), "Enter the contest Year 7B.");
    assert_has(&ann.ask("contest"), "You are in the contest Year 7B");
    day.run_ok("admin contest start");
    assert_has(&ann.prompt(), "starts in 10 seconds");
    assert_has(&ann.ask("contest"), "starts in 10 seconds");
    ann.ask("notices off");
    day.pass(10);
    let opening = ann.prompt();
    assert!(opening.ends_with("(Game 1 of 6; 20:00 left; no win yet.)\r\nlair> "), "{opening}");
    assert_has(&ann.ask("hint"), "practice lairs only");
    day.pass(1200);
    let end = ann.prompt();
    assert!(
        end.contains("Time is up") && end.ends_with("lobby> ") && !end.contains("winner"),
        "{end}"
    );
    assert!(!ann.ask("look").contains("contest"));
}

#[test]
fn everybody_gets_the_same_games_once_and_they_count_on_no_other_board() {
    let (day, mut bots) = running("--lairs 2 --quests 1", ["ann", "bob"]);
    let games = bots.each_mut().map(|bot| {
        [1, 2, 3].map(|played| {
            let (opening, end) = (bot.ask("contest"), bot.ask("abandon"));
            assert_eq!(
                (&end["result"]["mode"], &end["contest"]["played"]),
                (&json!("contest"), &json!(played))
            );
            [opening["screen"].clone(), opening["state"].clone()]
        })
    });
    assert_eq!(games[0], games[1]);
    assert_eq!(games[0].each_ref().map(|game| &game[0]), ["lair", "lair", "quest"]);
    let [mut ann, _] = bots;
    assert_eq!(ann.notice()["phase"], "over", "it ends when all are done");
    let standing = ann.ask("contest");
    let status = json!({
        "name": "7B", "phase": "over", "games": 3, "played": 3, "entrants": 2, "seconds_left": 0, "rank": 1,
        "place": null, "tiebreak": "time", "entered": true,
    });
    assert_eq!((&standing["contest"], names(&standing)), (&status, vec!["ann", "bob"]));
    for board in ["top lair bots", "top lair week bots", "top daily bots", "top contest"] {
        assert_eq!(ann.ask(board)["board"], json!([]), "{board}");
    }
    assert_eq!(day.run_ok("export --format json"), "[]\n");
    assert_has(
        &day.run_ok("export --contest 7b"),
        "played,game_1,game_2,game_3,place,win_turns,reached_secs\nbots,1,ann,0,3,lost,lost,lost,,0,\n",
    );
}

#[test]
fn of_equal_wins_the_first_to_get_there_is_ahead_whatever_they_lose_after() {
    let (day, [mut ann, mut bob, mut cy]) = running("--lairs 200", ["ann", "bob", "cy"]);
    for moves in play_until_a_win(&mut cy) {
        bob.ask("contest");
        moves.iter().for_each(|line| drop(bob.ask(line)));
    }
    cy.lose("contest");
    assert_eq!(names(&ann.ask("top contest bots")), ["cy", "bob", "ann"]);
    drop((ann, bob, cy));
    let day = day.restart_after(1);
    assert_eq!(names(&day.bot("ann").ask("top contest bots")), ["cy", "bob", "ann"]);
}

#[test]
fn no_move_counts_after_the_deadline_and_every_open_game_is_lost_on_time() {
    let (day, [mut ann, mut paused, mut away]) = running("", ["ann", "paused", "away"]);
    let opening = ann.ask("contest");
    ["contest", "lobby"].iter().for_each(|line| drop(paused.ask(line)));
    ["contest", "quit"].iter().for_each(|line| drop(away.ask(line)));
    day.pass(59);
    assert_eq!(ann.ask("look")["contest"]["seconds_left"], 1);
    day.pass(1);
    // Either the move or the notice of the end comes first.
    let (reply, notice) =
        (ann.try_ask(opening["actions"][0].as_str().unwrap()).unwrap(), ann.notice());
    let result = reply.get("result").unwrap_or(&notice["result"]);
    assert_eq!(
        [&notice["phase"], &result["cause"], &result["turns"]],
        [&json!("over"), &json!("time"), &json!(0)]
    );
    eventually(|| day.run_ok("export --games").matches("contest,bots,lost,time,0").count() == 3);
    let mut away = day.bot("away");
    assert_eq!(away.ask("lobby")["paused"], json!([]));
    away.ask(&format!("replay {}", result["id"]));
    let replayed = away.ask("all")["result"].take();
    assert!(replayed["cause"] == "time" && replayed["layout"].is_object(), "{replayed}");
}

#[test]
fn a_latecomer_is_refused_until_admitted_and_a_move_in_json_makes_a_bot() {
    let (day, [_ann]) = running("", ["ann"]);
    let mut late = day.person("late");
    assert_eq!(day.bot("other").refused("contest"), "entry_closed");
    day.pass(20);
    day.run_ok("admin contest admit LATE");
    assert_has(&late.prompt(), "(Game 1 of 6; 0:40 left;");
    assert_has(
        &day.run_ok("admin contest show"),
        "people      -  late                     0       0           -  127.0.0.1",
    );
    let mut late = Bot::over(late);
    let step = late.ask("look")["actions"][0].take();
    late.ask(step.as_str().unwrap());
    late.ask("abandon");
    assert_eq!(
        [names(&late.ask("top contest")).len(), names(&late.ask("top contest bots")).len()],
        [0, 2]
    );
}

#[test]
fn a_mistaken_command_changes_nothing_and_says_why() {
    let day = Calendar::new();
    let refused = |arguments: &str, code, why| {
        let before = day.run_ok("admin contest list");
        let ran = day.run(&format!("admin contest {arguments}"));
        assert!(ran.code == code && ran.err.contains(why), "{arguments}: {}", ran.err);
        assert_eq!(day.run_ok("admin contest list"), before);
    };
    ["start", "stop", "cancel", "extend 5m", "remove ann"]
        .iter()
        .for_each(|it| refused(it, 1, "No contest is open"));
    refused("show", 1, "No contest is open");
    refused("open a --time 20", 2, "with its unit");
    refused("open a --lairs 5000", 1, "between 1 and 5000");
    refused("open a --lairs 0 --quests 0", 1, "between 1 and 5000");
    refused(&format!("open {}", "é".repeat(41)), 1, "40 characters");
    assert_eq!(day.bot("ann").refused("top contest"), "no_contest");
    day.run_ok("admin contest open 7B --time 2h");
    refused("open 7C", 1, "7B is not over");
    refused("start", 1, "Nobody has entered");
    refused("stop", 1, "has not started");
    refused("remove nobody", 1, "is not in the contest");
    refused("extend 90d", 1, "90 days at most");
    refused("extend 5", 2, "with its unit");
    refused("open a --tiebreak luck", 2, "time, turns");
    refused("open a --same-as 7B --lairs 3", 2, "cannot be used with");
    refused("open a --same-as 7Z", 1, "no such contest");
    let mut ann = enter(&day, "ann");
    assert_has(&day.run_ok("admin contest admit ann"), "entered already");
    day.run_ok("admin contest start --countdown 0");
    refused("start", 1, "started already");
    day.run_ok("admin contest stop");
    eventually(|| ann.notice()["phase"] == "over");
    refused("open 7b", 1, "Choose another name");
    refused("cancel", 1, "No contest is open");
    day.run_ok("admin contest open 7C");
    assert_has(
        &day.run_ok("admin contest list"),
        "7B: over (5 lairs and 1 quest in 2 hours)\n7C: open",
    );
    assert_has(&day.run_ok("admin contest show 7B"), "ann");
    assert_has(&day.run("export --contest 7D").err, "No contest is called 7D");
}

#[test]
fn cancel_removes_it_with_its_games_and_frees_its_name() {
    let (day, [mut ann]) = running("", ["ann"]);
    ann.lose("contest");
    ann.ask("contest");
    day.run_ok("admin contest cancel --yes");
    assert_eq!(
        ann.notice(),
        json!({"type": "notice", "kind": "contest", "phase": "over", "cancelled": true})
    );
    assert_eq!(ann.refused("contest"), "no_contest");
    assert_eq!(ann.ask("history")["history"], json!([]));
    day.run_ok("admin contest open 7B");
    assert_eq!(ann.ask("contest")["contest"]["played"], 0);
}

#[test]
fn a_dropped_link_a_takeover_and_a_restart_keep_the_game_and_the_clock_runs_on() {
    let (day, [mut ann]) = running("", ["ann"]);
    let opening = ann.ask("contest");
    let state = ann.ask(opening["actions"][0].as_str().unwrap())["state"].take();
    assert_eq!(day.bot("ann").ask("contest")["state"], state);
    assert_eq!(ann.closing(), "replaced");
    drop(ann);
    let day = day.restart_after(45);
    let resumed = day.bot("ann").ask("contest");
    assert_eq!((&resumed["state"], &resumed["contest"]["seconds_left"]), (&state, &json!(15)));
    let day = day.restart_after(45);
    assert_eq!(day.bot("ann").ask("contest")["contest"]["phase"], "over");
    eventually(|| day.run_ok("export --games").matches("lost,time,1").count() == 1);
}

#[test]
fn a_banned_entrant_keeps_their_row_until_forgotten_and_then_is_not_waited_for() {
    let (day, [mut ann, mut rude]) = running("--lairs 1 --quests 0", ["ann", "rude"]);
    rude.ask("contest");
    ann.lose("contest");
    day.run_ok("admin ban rude");
    assert_eq!(rude.closing(), "banned");
    assert_eq!(names(&ann.ask("contest")), ["ann", "rude"]);
    day.run_ok("admin forget rude --yes");
    assert_eq!(ann.notice()["phase"], "over");
    assert_eq!(names(&ann.ask("contest")), ["ann"]);
}

#[test]
#[cfg(target_os = "linux")]
fn neither_a_full_disk_nor_sigkill_loses_a_result() {
    let yore = Yore::start();
    yore.run_ok("admin contest open 7B --lairs 300");
    let mut ann = yore.bot("ann");
    ann.ask("contest");
    yore.limit_files_to(Some(1));
    assert_eq!(yore.bot("bob").refused("contest"), "storage_failed");
    assert_has(&yore.run("admin contest start").err, "cannot use its database");
    yore.limit_files_to(None);
    yore.run_ok("admin contest start --countdown 0");
    yore.limit_files_to(Some(1));
    let mut games = play_until_a_win(&mut ann).len();
    let status = yore.bot("ann").ask("contest")["contest"].take();
    assert_eq!(status["played"], games, "no try comes back");
    assert_eq!(status["results_waiting"], true);
    assert_has(&yore.run_ok("admin contest show"), "results are waiting");
    assert_has(&yore.run("export --contest 7B").err, "results are waiting");
    assert_has(&yore.get("/board.json"), r#""results_waiting":true"#);
    yore.limit_files_to(None);
    games += play_until_a_win(&mut yore.bot("ann")).len();
    let row = yore.restart().bot("bob").ask("top contest bots")["board"][0].take();
    assert_eq!((&row["wins"], &row["games"]), (&json!(2), &json!(games)));
}

#[test]
fn the_start_reaches_an_entrant_who_has_fallen_behind_on_chat() {
    let yore = Yore::start();
    yore.run_ok("admin contest open 7B");
    let mut slow = Bot::over(Client::cramped(yore.address));
    ["slow", "contest", "notices on"].iter().for_each(|line| drop(slow.ask(line)));
    for speaker in 0..60 {
        if speaker == 30 {
            yore.run_ok("admin contest start --countdown 0");
        }
        let mut bot = yore.bot(&format!("p{speaker}"));
        (0..8).for_each(|_| drop(bot.ask(&format!("say {:x>1000}", ""))));
    }
    let before: Vec<_> = std::iter::repeat_with(|| slow.notice())
        .take_while(|it| it["phase"] != "running")
        .collect();
    assert!(before.iter().any(|it| it["kind"] == "dropped"));
}

#[test]
fn the_end_is_told_once_however_soon_the_next_contest_is_opened_or_cancelled() {
    let (day, [mut ann, mut away]) = running("", ["ann", "away"]);
    ann.ask("contest");
    ["contest", "quit"].iter().for_each(|line| drop(away.ask(line)));
    day.pass(60);
    day.run_ok("admin contest open 7C");
    let notice = ann.notice();
    assert_eq!([&notice["phase"], &notice["result"]["cause"]], ["over", "time"]);
    eventually(|| day.run_ok("export --contest 7B").matches(",lost,").count() == 2);

    let (mut ann, mut bob) = (day.bot("ann").listening(), enter(&day, "bob"));
    day.run_ok("admin contest cancel");
    assert!([bob.notice(), ann.notice()].iter().all(|it| it["cancelled"] == true));
    for line in ["one", "two"] {
        bob.ask(&format!("say {line}"));
        assert_eq!(ann.notice()["text"], line);
    }
}

#[test]
fn the_wall_goes_back_to_the_boards_three_minutes_after_the_end() {
    let (day, [_ann]) = running("", ["ann"]);
    let phases = [0, 60, 180, 1].map(|seconds| {
        day.pass(seconds);
        day.wall()["contest"]["phase"].clone()
    });
    assert_eq!(json!(phases), json!(["running", "over", "over", null]));
}

#[test]
fn a_second_heat_hides_the_first_and_invites_only_those_who_can_enter() {
    let day = Calendar::new();
    day.run_ok("admin contest open First --drop-in");
    let mut ann = day.person("ann");
    for line in ["contest", "contest", "abandon"] {
        ann.ask(line);
    }
    day.run_ok("admin contest stop");
    ann.until("is over");
    let mut bob = day.person("bob");
    day.run_ok("admin contest open Second --same-as First");
    bob.until("Second is open");
    day.run_ok("admin announce marker");
    assert!(!ann.until("marker").contains("is open"));
    assert_has(&day.person("cy").ask("history ann"), "hidden until it ends");
    let mut ann = Bot::over(ann);
    assert_eq!(ann.refused("review"), ann.refused("review 1"));
}

#[test]
fn an_entrant_hears_of_a_cancellation_once() {
    let day = Calendar::new();
    day.run_ok("admin contest open 7B");
    let mut ann = day.person("ann");
    ann.ask("contest");
    day.run_ok("admin contest cancel");
    day.run_ok("admin announce marker");
    assert_eq!(ann.until("marker").matches("cancelled").count(), 1);
}
