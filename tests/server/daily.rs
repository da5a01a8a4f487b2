//! The daily run and the week's boards, on a server in this process whose clock the test sets.

use serde_json::{Value, json};

use crate::support::{Bot, Calendar, Client, Page, assert_has};

/// Gives up each of the games left in the run, and returns how each began.
fn openings(mut bot: Bot) -> Vec<Value> {
    let mut openings = Vec::new();
    while let Some(opening) = bot.try_ask("daily").filter(|reply| reply["ok"] == true) {
        bot.ask("abandon");
        openings.push(opening);
    }
    assert_eq!(bot.refused("daily"), "daily_done");
    openings
}

#[test]
fn the_run_is_three_lairs_and_a_quest_the_same_for_all_and_only_once() {
    let day = Calendar::new();
    let run = openings(day.bot("ann"));
    assert_eq!(
        run.iter().map(|it| &it["screen"]).collect::<Vec<_>>(),
        ["lair", "lair", "lair", "quest"]
    );
    assert!(run[0] != run[1] || run[1] != run[2]);
    let day = day.restart("daily = { lairs = 1, quests = 0 }");
    assert_eq!(openings(day.bot("bob")), run, "a day keeps its seeds and its length");
    assert!(openings(day.bot("ann")).is_empty());
    day.pass_midnight();
    assert_eq!(openings(day.bot("ann")).len(), 1);
}

#[test]
fn a_daily_game_counts_only_on_the_daily_board() {
    let day = Calendar::new();
    let mut ann = Client::greeted(day.server.address());
    ann.ask("ann");
    assert_has(&ann.ask("daily"), "The daily run of 2030-06-01, game 1 of 4.");
    assert_has(&ann.ask("abandon"), "rank 1 of 1 on the daily board");
    let mut ann = Bot::over(ann);
    assert_eq!(ann.ask("top daily")["board"][0]["games"], 1);
    assert_eq!(ann.ask("top lair")["board"], json!([]));
    assert_eq!(ann.ask("stats")["stats"]["people"]["lair"]["games"], 0);
    assert_eq!(day.bot("bob").lose("daily")["rank"], 1);
}

#[test]
fn a_game_begun_before_midnight_counts_for_the_day_it_began() {
    let day = Calendar::new();
    let mut ann = day.bot("ann");
    ann.lose("daily");
    let opening = ann.ask("daily");
    ann.ask("lobby");
    day.pass_midnight();
    assert_eq!(ann.ask("daily")["state"], opening["state"]);
    assert_eq!(
        ann.ask("abandon")["result"]["daily"],
        json!({"day": "2030-06-01", "number": 2, "of": 4})
    );
    assert_eq!(ann.ask("top daily bots")["board"], json!([]));
    assert_eq!(ann.lose("daily")["daily"], json!({"day": "2030-06-02", "number": 1, "of": 4}));
    assert_eq!(ann.ask("top daily bots")["board"][0]["games"], 1);
    drop(ann);
    assert_eq!(day.restart("").bot("bob").ask("top daily bots")["board"][0]["games"], 2);
}

#[test]
fn nobody_can_watch_a_daily_game_that_they_could_still_play() {
    let day = Calendar::new();
    let (mut ann, mut bob) = (day.bot("ann"), day.bot("bob"));
    ann.ask("daily");
    assert_eq!(bob.refused("watch ann"), "daily_spoiler");
    bob.lose("daily");
    assert!(bob.ask("watch ann")["state"].is_object());
    ann.ask("abandon");
    assert_eq!(bob.notice()["result"]["cause"], "abandoned");

    let second = ann.ask("daily");
    assert_eq!(bob.notice(), json!({"type": "notice", "kind": "hidden", "player": "ann"}));
    assert_eq!(bob.refused("look"), "daily_spoiler");
    ann.play_on(second);
    let practice = ann.ask("quest 1");
    assert_eq!(bob.notice()["state"], practice["state"], "nothing of the hidden game came first");
}

#[test]
fn a_game_played_while_the_clock_was_a_year_ahead_blocks_no_other_day() {
    let day = Calendar::new();
    day.bot("ann").lose("daily");
    *day.now.lock().unwrap() = jiff::civil::datetime(2031, 6, 1, 12, 0, 0, 0);
    day.bot("ann").lose("daily");
    let second = json!({"day": "2030-06-01", "number": 2, "of": 4});
    assert_eq!(day.restart("").bot("ann").lose("daily")["daily"], second);
}

#[test]
fn a_daily_lairs_layout_shows_nowhere_until_the_day_is_over() {
    let day = Calendar::new();
    let (mut ann, mut fan) = (day.bot("ann"), day.bot("fan"));
    fan.lose("daily");
    fan.ask("watch ann");
    let replayed =
        |bot: &mut Bot| ["replay 1", "all"].map(|line| bot.ask(line))[1]["result"].clone();
    let results =
        [ann.lose("daily"), [fan.notice(), fan.notice()][1]["result"].clone(), replayed(&mut ann)];
    assert!(results.iter().all(|it| it["cause"] == "abandoned" && it.get("layout").is_none()));
    let text = Client::new(day.server.address()).pipe("spare\ndaily\nabandon\nreplay 1\nall\n");
    assert!(text.matches("stays secret").count() == 2 && !text.contains("gold was"), "{text}");
    day.pass_midnight();
    assert!(replayed(&mut ann)["layout"]["gold"].is_u64());
}

#[test]
fn a_day_that_format_1_began_keeps_its_dungeons() {
    let folder = tempfile::tempdir().unwrap();
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1.db");
    std::fs::copy(fixture, folder.path().join("yore.db")).unwrap();
    let day = Calendar::open(folder, "");
    *day.now.lock().unwrap() = jiff::civil::datetime(2026, 12, 25, 12, 0, 0, 0);
    let mut zoe = day.bot("zoë");
    zoe.ask("open sesame");
    let [first, _, second] =
        ["replay 2", "lobby", "daily"].map(|line| zoe.ask(line)["state"].take());
    let run = openings(day.bot("ann"));
    assert_eq!([&run[0]["state"], &run[1]["state"]], [&first, &second]);
}

#[test]
fn earlier_days_keep_their_boards_and_the_run_ends_in_a_card_to_share() {
    let day = Calendar::new();
    let mut ann = day.bot("ann");
    let cards = [(); 4].map(|()| ann.lose("daily")["daily"]["card"].take());
    assert_eq!(cards[2..], [Value::Null, json!("Yore 2030-06-01: 0/4 L0 L0 L0 L0")]);
    day.pass_midnight();
    for (line, rows) in [("", 0), ("yesterday", 1), ("2030-06-01", 1), ("2030-05-31", 0)] {
        assert_eq!(
            ann.ask(&format!("top daily {line} bots"))["board"].as_array().unwrap().len(),
            rows
        );
    }
    assert_eq!(ann.refused("top daily 01/06/2030"), "usage");
}

#[test]
fn the_weeks_board_starts_afresh_on_monday_and_a_bots_row_has_its_score() {
    let day = Calendar::new();
    let mut ann = day.bot("ann");
    ann.win_lair();
    day.pass_midnight();
    let week = ann.ask("top lair week bots")["board"].take();
    assert!(week == ann.ask("top lair bots")["board"] && week[0]["score"].as_f64() > Some(0.0));
    day.pass_midnight();
    assert_eq!(ann.ask("top lair week bots")["board"], json!([]));
    ann.lose("lair");
    drop(ann);
    let row = day.restart_after(1).bot("bob").ask("top lair bots week")["board"][0].take();
    assert_eq!([&row["wins"], &row["games"]], [0, 1]);
}

#[test]
fn the_wall_dates_and_marks_a_daily_win_and_has_the_bots_daily_board() {
    let day = Calendar::open(tempfile::tempdir().unwrap(), "daily = { lairs = 100, quests = 0 }");
    day.pass_midnight();
    day.person("ann").win_lair_by("daily");
    day.bot("robo").lose("daily");
    day.pass(120);
    let wall = day.wall();
    assert_eq!(wall["wins"][0]["when"], "2 minutes ago, daily");
    assert_eq!(wall["boards"][2]["headings"], json!(["Wins", "Turns"]));
    assert_eq!(wall["boards"][5]["rows"][0]["name"], "robo");
}

#[test]
fn the_record_counts_days_and_streaks_and_keeps_todays_card() {
    let day = Calendar::new();
    let record = |day: &Calendar| day.bot("bob").ask("stats ann")["stats"]["daily"].take();
    for is_played in [true, true, true, false, true] {
        if is_played {
            day.bot("ann").lose("daily");
        }
        day.pass_midnight();
    }
    assert_eq!(record(&day), json!({"days": 4, "streak": 1, "best_streak": 3}));
    openings(day.bot("ann"));
    let card = "Yore 2030-06-06: 0/4 L0 L0 L0 L0";
    assert_eq!(record(&day), json!({"days": 5, "streak": 2, "best_streak": 3, "card": card}));
    let lobby = Client::greeted(day.server.address()).ask("ann");
    assert_has(&lobby, "Daily runs: 5 days played, 2 in a row, best 3.");
    assert!(lobby.contains(card) && !lobby.contains("New here?"), "{lobby}");
    day.pass(2 * 86_400);
    assert_eq!(record(&day), json!({"days": 5, "streak": 0, "best_streak": 3}));
}

#[test]
fn a_page_that_is_open_at_midnight_hears_of_the_new_run() {
    let day = Calendar::open(tempfile::tempdir().unwrap(), "daily = { lairs = 1, quests = 0 }");
    let mut page = Page::resuming(Client::new(day.server.web_address().unwrap()), None);
    let is_daily_open = |frame: Value| {
        let controls = frame["scene"]["controls"].as_array().unwrap();
        controls.iter().find(|it| it["line"] == "daily").unwrap()["is_allowed"] == true
    };
    ["ann", "daily"].iter().for_each(|line| drop(page.ask(line)));
    assert!(!is_daily_open(page.ask("abandon")) && !is_daily_open(page.ask("lobby")));
    day.pass_midnight();
    let frame = page.frame();
    assert_has(&frame["blocks"].to_string(), "A new daily run is open.");
    assert!(is_daily_open(frame));
    assert_has(&page.ask("top daily")["blocks"].to_string(), "top daily 2030-06-01");
}

#[test]
fn a_game_that_runs_past_midnight_keeps_the_days_in_a_row_and_names_its_day() {
    let day = Calendar::new();
    let mut ann = day.person("ann");
    for line in ["daily", "abandon"] {
        ann.ask(line);
    }
    day.pass_midnight();
    ann.ask("daily");
    day.pass_midnight();
    assert_has(&ann.ask("lobby"), "1 in a row");
    ann.ask("daily");
    let ending = ann.ask("abandon").replace("\r\n", " ");
    assert_has(&ending, "daily board for 2030-06-02");
    assert_has(&ending, "3 games unplayed");
    assert_has(&ann.ask("lobby"), "2 in a row");
}
