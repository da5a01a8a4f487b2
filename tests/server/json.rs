//! JSON mode, and the boards as scripts see them.

use serde_json::{Value, json};

use crate::support::{Bot, Client, Yore, assert_has};

#[test]
fn the_switch_is_a_line_break_and_one_exact_object() {
    let yore = Yore::start();
    let expected = "\r\n{\"type\":\"reply\",\"ok\":true,\"screen\":\"name\",\"protocol\":1}\n";
    assert_eq!(yore.connect().pipe("JSON\r\n"), expected);
}

#[test]
fn the_wire_format_of_both_games_is_pinned() {
    let yore = Yore::start();
    let lines = "json\nann\nlair 3\n99\ncast 1\n2\nmap\nabandon\nquest 1\ns\nw\nr\na\nlobby\ntop\nstats\nquit\n";
    insta::assert_snapshot!(yore.connect().pipe(lines).trim());
}

#[test]
fn every_line_gets_exactly_one_reply() {
    let yore = Yore::start();
    let long = "x".repeat(2000);
    let lines =
        ["json", "", "help", "ann", "nonsense", &long, "rules lair", "quest 5", "wwww", "quit"];
    let text = yore.connect().pipe(lines.join("\n") + "\nlook\n");
    let replies: Vec<Value> = text.trim().lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(replies.len(), lines.len());
    assert!(replies.iter().all(|reply| reply["type"] == "reply"));
}

#[test]
fn every_reply_within_a_game_carries_its_state_and_costs_no_turn() {
    let yore = Yore::start();
    let mut bot = yore.bot("ann");
    let opening = bot.ask("lair 1");
    for line in
        ["", "look", "map", "help", "rules", "who", "top", "xyzzy", "hide", "quest", "say hi"]
    {
        let reply = bot.try_ask(line).unwrap();
        for field in ["screen", "events", "state", "actions"] {
            assert_eq!(reply[field], opening[field], "{line}");
        }
    }
}

#[test]
fn a_practice_game_repeats_exactly_and_leaves_nothing_behind() {
    let yore = Yore::start();
    let script =
        format!("json\nann\nquest {}\n{}abandon\nlair 0\n", u64::MAX, "ddw\na\n".repeat(8));
    let first = yore.connect().pipe(&script);
    assert_has(&first, "\"ranked\":false}");
    assert_eq!(yore.connect().pipe(&script), first);
    for table in ["players", "results", "totals", "saves"] {
        let count = format!("SELECT count(*) FROM {table}");
        assert_eq!(yore.database().query_row(&count, [], |row| row.get(0)), Ok(0), "{table}");
    }
    for seed in ["18446744073709551616", "-1", "x", "1 2"] {
        assert_eq!(yore.bot("ann").refused(&format!("lair {seed}")), "bad_seed");
    }
}

#[test]
fn a_run_of_steps_is_those_steps_and_stops_at_an_event_or_the_edge() {
    let yore = Yore::start();
    let mut bot = yore.bot("ann");
    let mut stops = Vec::new();
    for seed in 0..20 {
        bot.ask(&format!("quest {seed}"));
        let run = bot.ask(&"d".repeat(12));
        ["lobby", &format!("quest {seed}")].iter().for_each(|line| drop(bot.ask(line)));
        let steps: Vec<_> =
            (0..run["state"]["turns"].as_u64().unwrap()).map(|_| bot.ask("d")).collect();
        let (last, earlier) = steps.split_last().unwrap();
        assert!(*last == run && earlier.iter().all(|step| step["events"] == json!([])));
        stops.push((run["events"] == json!([]), run["state"]["x"] == 9));
        bot.ask("lobby");
    }
    assert!(stops.contains(&(true, true)) && stops.contains(&(false, false)));
    assert!(!stops.contains(&(true, false)));
}

#[test]
fn a_game_belongs_to_the_league_in_which_it_began() {
    let yore = Yore::start();
    let mut person = yore.person("ann");
    person.ask("lair");
    let mut bot = Bot::over(person);
    bot.ask("abandon");
    bot.ask("quest");
    let mut person = yore.person("ann");
    person.ask("quest");
    assert_has(&person.ask("abandon"), "on the bots' quest board");
    let stats = Bot::over(person).ask("stats")["stats"].take();
    let games = |league: &str| ["lair", "quest"].map(|game| stats[league][game]["games"].clone());
    assert_eq!([games("people"), games("bots")], [[1, 0], [0, 1]]);
}

#[test]
fn a_board_has_ten_rows_and_the_askers_own() {
    let yore = Yore::start();
    for number in 1..=12 {
        assert_eq!(yore.bot(&format!("p{number}")).lose("quest")["rank"], number);
    }
    let ranks = |name| {
        let board = yore.bot(name).ask("top quest bots")["board"].take();
        board
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["rank"].as_u64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(ranks("p12"), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12]);
    assert_eq!([ranks("p3").len(), ranks("stranger").len()], [10, 10]);
    let mut anonymous = Bot::over(Client::new(yore.address));
    assert_eq!(anonymous.ask("top bots")["board"], json!([]), "with no game named, the lair's");
    assert_eq!(anonymous.refused("top dungeon"), "usage");
}

#[test]
fn stats_know_stored_and_online_players_only() {
    let yore = Yore::start();
    let (mut ann, _online) = (yore.bot("ann"), yore.bot("bob"));
    let turns = ann.win_lair()["turns"].take();
    let lair = yore.bot("cy").ask("stats ANN")["stats"]["bots"]["lair"].take();
    assert_eq!(
        [&lair["wins"], &lair["best_streak"], &lair["best_turns"]],
        [&json!(1), &json!(1), &turns]
    );
    let zeros = json!({"wins": 0, "games": 0, "best_streak": 0, "best_turns": 0});
    assert_eq!(ann.ask("stats bob")["stats"]["people"]["quest"], zeros);
    assert_eq!(ann.refused("stats nobody"), "unknown_player");
}

#[test]
fn one_move_in_json_makes_the_game_a_bots() {
    let yore = Yore::start();
    let mut person = yore.person("ann");
    person.ask("quest");
    Bot::over(person).ask("w");
    let mut person = yore.person("ann");
    person.ask("quest");
    assert_has(&person.ask("abandon"), "on the bots' quest board");
    assert_has(
        &yore.run_ok("export --games"),
        "turns,finished,contest\n1,ann,quest,ranked,bots,lost,abandoned,1,",
    );
}
