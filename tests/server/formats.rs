//! Whatever a release stored opens whole. Each fixture was written by that release, and never changes.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::support::{Bot, Calendar, Client, Yore, assert_has};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn open(name: &str) -> Yore {
    Yore::with_database(&fixture(name))
}

/// Opens a fixture ten minutes after its contest's start, which is given in Unix milliseconds.
fn open_in_mid_contest(name: &str, starts: i64) -> Calendar {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(fixture(name), folder.path().join("yore.db")).unwrap();
    let now = jiff::Timestamp::from_millisecond(starts + 600_000).unwrap();
    Calendar::open_at(jiff::tz::TimeZone::system().to_datetime(now), folder, "")
}

#[test]
fn format_1_keeps_every_player_password_result_save_replay_and_ban() {
    let yore = open("format-1.db").restart();
    let mut zoe = Bot::over(yore.connect());
    assert_eq!(zoe.ask("ZOË")["screen"], "password");
    assert_eq!(zoe.refused("open"), "wrong_password");
    let paused = json!([{"game": "quest", "turns": 2, "league": "people"}, {"game": "daily", "turns": 0, "league": "people"}]);
    assert_eq!(zoe.ask("open sesame")["paused"], paused);
    assert_eq!(zoe.lose("quest")["turns"], 2);
    assert_eq!(zoe.lose("daily")["daily"], json!({"day": "2026-12-25", "number": 2, "of": 4}));
    assert_eq!(zoe.ask("stats robo")["stats"]["bots"]["lair"]["wins"], 3);

    let results = [
        ("Zoë", "gold", 12),
        ("Zoë", "abandoned", 0),
        ("Robo", "gold", 7),
        ("Robo", "gold", 19),
        ("Robo", "pit", 20),
        ("Robo", "gold", 7),
    ];
    for (id, (name, cause, turns)) in (1..).zip(results) {
        assert_eq!(zoe.ask(&format!("replay {id}"))["replay"]["name"], name);
        let result = zoe.ask("all")["result"].take();
        assert_eq!((&result["cause"], &result["turns"]), (&json!(cause), &json!(turns)));
    }

    assert_eq!(zoe.refused("say hi"), "muted");
    assert_eq!(Bot::over(yore.connect()).refused("rude"), "banned");
    if cfg!(target_os = "linux") {
        assert_has(&Client::from_host(9, yore.address).rest(), "banned");
    }
}

#[test]
fn format_2_keeps_its_contests_controls_and_host_key() {
    let yore = open("format-2.db").restart();
    assert_eq!(yore.ssh_fingerprint, "SHA256:YU5KnSJk8BbGmgWAVu+8aqRMKS0Nj5S/9FCNsioiBYM");
    assert_has(&yore.run_ok("export --contest 7B"), "people,1,Zoë,0,1,lost,");
    let robo = Client::new(yore.address).pipe("tulip\nRobo\nb4jm8px27k\n");
    assert_has(&robo, "temporary password is used up");
    yore.run_ok("admin join-code off");
    let mut zoe = Bot::over(yore.connect());
    zoe.ask("Zoë");
    assert_eq!(
        zoe.ask("open sesame")["paused"],
        json!([{"game": "quest", "turns": 1, "league": "people"}])
    );
    assert_eq!(zoe.refused("say hi"), "chat_off");
    for (id, mode) in (1..).zip(["ranked", "daily", "contest"]) {
        assert_eq!(zoe.ask("history")["history"][3 - id]["mode"], mode);
    }
    assert_eq!(zoe.ask("replay 3")["replay"]["cause"], "abandoned");
}

#[test]
fn a_contest_that_was_running_in_format_2_goes_on_under_its_own_rules() {
    let day = open_in_mid_contest("format-2-running.db", 1_798_282_593_892);
    let row = |rank, name, [wins, games, best_streak, best_turns, win_turns]: [u8; 5]| {
        let (place, reached_secs) = ((wins > 0).then_some(rank), (wins > 0).then_some(3));
        json!({"rank": rank, "name": name, "wins": wins, "games": games, "best_streak": best_streak,
               "best_turns": best_turns, "win_turns": win_turns, "place": place, "reached_secs": reached_secs})
    };
    let rows =
        [row(1, "bob", [3, 4, 2, 3, 31]), row(2, "ann", [3, 5, 3, 3, 37]), row(3, "cy", [0; 5])];
    let mut outsider = day.bot("outsider");
    assert_eq!(outsider.ask("top contest bots")["board"], json!(rows));
    assert!(outsider.ask("replay 1")["state"].is_object());
    assert_has(
        &day.run_ok("export --contest Heat"),
        "\nbots,2,ann,3,5,lost,won,won,won,lost,,,,2,37,3\n",
    );
    assert_eq!(day.bot("cy").ask("contest")["contest"]["seconds_left"], 3000);
    day.bot("bob").lose("contest");
    assert_eq!(day.wall()["contest"]["rows"][0]["marks"], json!([true, true, false, true, false]));
}

#[test]
fn format_3_keeps_its_players_results_contest_and_the_news_of_its_end() {
    let yore = open("format-3.db").restart();
    assert_eq!(yore.ssh_fingerprint, "SHA256:QUmGaLRjIlIUgMXOt68ESxC4/4ep0bDnRayf4BAg3lw");
    let contest = yore.run_ok("export --contest 7B");
    assert_has(&contest, "people,1,away,0,1,lost,,");
    assert_has(&contest, &format!("bots,1,Robo,1,12,{}won,lost,1,7,0", "lost,".repeat(10)));
    let away = Client::new(yore.address).pipe("tulip\naway\nq6znxwdxrw\n");
    assert_has(&away, "The contest 7B ended while you were away.");
    assert_has(&yore.run_ok("admin bans"), "rude is banned\nRobo is muted");
    yore.run_ok("admin join-code off");
    let mut zoe = Bot::over(yore.connect());
    zoe.ask("Zoë");
    assert_eq!(
        zoe.ask("open sesame")["paused"],
        json!([{"game": "quest", "turns": 1, "league": "people"}])
    );
    for id in 1..=27 {
        let stored = zoe.ask(&format!("replay {id}"))["replay"].take();
        let replayed = zoe.ask("all")["result"].take();
        assert_eq!([&replayed["cause"], &replayed["turns"]], [&stored["cause"], &stored["turns"]]);
    }
}

#[test]
fn a_contest_that_was_running_in_format_3_goes_on_with_its_games() {
    let day = open_in_mid_contest("format-3-running.db", 1_798_580_713_493);
    let resumed = day.bot("ann").ask("contest");
    assert_eq!([&resumed["state"]["room"], &resumed["state"]["turns"]], [3, 1]);
    assert_eq!([&resumed["contest"]["played"], &resumed["contest"]["seconds_left"]], [1, 3000]);
    day.bot("bob").lose("contest");
    assert_eq!(day.wall()["contest"]["rows"][0]["marks"], json!([false, true, false]));
}

#[test]
fn a_save_of_format_3_whose_entry_has_gone_is_dropped_and_stops_nothing() {
    let yore = open("format-3-orphan.db");
    let mut ann = Bot::over(yore.connect());
    assert_eq!(ann.ask("ann")["paused"], json!([{"game": "lair", "turns": 0, "league": "bots"}]));
    assert_eq!(ann.lose("lair")["id"], 2);
    assert!(!yore.database().prepare("SELECT * FROM saves").unwrap().exists([]).unwrap());
    assert_has(&yore.run_ok("export --contest A"), "bob,0,1,lost");
    assert_has(&yore.get("/healthz"), "200 OK");
}

#[test]
fn format_4_keeps_its_players_groups_results_and_running_contest() {
    let day = open_in_mid_contest("format-4.db", 1_798_618_118_114);
    assert_has(&day.run_ok("admin group list"), "7B: 2 players");
    assert_has(&day.run_ok("admin bans"), "rude is banned");
    assert_has(&day.run_ok("export --contest Lesson"), "bots,1,Robo,0,2,lost,lost,");
    let mut mira = Bot::over(Client::new(day.server.address()));
    mira.ask("Mira-Holt");
    assert_eq!(mira.ask("tulip")["screen"], "password", "her slip works, and must be replaced");
    let mut zoe = Bot::over(Client::new(day.server.address()));
    zoe.ask("Zoë");
    assert_eq!(zoe.ask("open sesame")["paused"][0]["game"], "quest");
    for id in 1..=5 {
        let stored = zoe.ask(&format!("replay {id}"))["replay"].take();
        let replayed = zoe.ask("all")["result"].take();
        assert_eq!([&replayed["cause"], &replayed["turns"]], [&stored["cause"], &stored["turns"]]);
    }
    let resumed = day.bot("ann").ask("contest");
    assert_eq!([&resumed["contest"]["played"], &resumed["contest"]["seconds_left"]], [1, 3000]);
    let address = |name| {
        let sql = "SELECT address FROM players WHERE name = ?";
        day.database().query_row(sql, [name], |row| row.get::<_, Option<String>>(0)).unwrap()
    };
    assert_eq!([address("Zoë"), address("ann")], [None, Some("127.0.0.1".into())]);
}

#[cfg(target_os = "linux")]
#[test]
fn every_name_of_every_format_logs_in_unasked_and_then_keeps_its_device() {
    for file in std::fs::read_dir(fixture("")).unwrap().map(|it| it.unwrap().path()) {
        if file.extension().is_none_or(|it| it != "db") {
            continue;
        }
        let yore = Yore::with_database(&file);
        yore.run_ok("admin join-code off");
        let database = yore.database();
        let mut query = database.prepare("SELECT name, password NOTNULL FROM players").unwrap();
        let players = query.query_map([], |row| Ok((row.get(0)?, row.get(1)?))).unwrap();
        let players: Vec<(String, bool)> = players.map(Result::unwrap).collect();
        assert!(!players.is_empty(), "{file:?}");
        for (name, has_password) in players {
            let from = |host| Client::from_host(host, yore.address).pipe(format!("{name}\n"));
            assert_has(&from(1), if has_password { "Password: " } else { "Well met" });
            assert!(!from(3).contains("Well met"), "{name} in {file:?}");
        }
    }
}

#[test]
fn names_and_passwords_that_newer_rules_would_refuse_still_log_in() {
    let yore = open("format-1-names.db");
    let _anna = yore.connect().ask("anna");
    for name in ["who", "host", "ann\u{430}", "\u{430}dmin"] {
        assert_eq!(yore.bot(name).ask("stats")["stats"]["bots"]["lair"]["games"], 1);
    }
    let passwords: [(&str, &[u8]); 5] = [
        ("nino", "nin\u{303}o".as_bytes()),
        ("nino", "ni\u{f1}o".as_bytes()),
        ("nina", "ni\u{f1}a".as_bytes()),
        ("nina", "nin\u{303}a".as_bytes()),
        ("jose", b"Jos\x82"),
    ];
    for (name, password) in passwords {
        assert_has(&yore.connect().pipe([name.as_bytes(), b"\n", password].concat()), "Well met");
    }
    let hash_of_nino = |file| {
        let db =
            rusqlite::Connection::open_with_flags(file, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY)
                .unwrap();
        db.query_row("SELECT password FROM players WHERE key = 'nino'", [], |row| {
            row.get::<_, String>(0)
        })
        .unwrap()
    };
    let before =
        std::fs::read_dir(yore.path("yore-data/copies")).unwrap().next().unwrap().unwrap().path();
    assert_ne!(
        hash_of_nino(before),
        hash_of_nino(yore.path("yore-data/yore.db")),
        "it is hashed anew"
    );
}

#[test]
fn the_record_of_daily_runs_counts_the_days_from_before_it_was_kept() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("yore.db");
    std::fs::copy(fixture("format-3.db"), &old).unwrap();
    let games = "DELETE FROM series_games WHERE series < 'contest';
        INSERT INTO series_games (player, series, series_number, series_length)
        SELECT 'ann', day.value, number.value, 4 FROM json_each('[1, 2]') AS number, json_each(
            '[\"2030-02-27\", \"2030-02-28\", \"2030-03-01\", \"2030-05-30\", \"2030-05-31\"]') AS day;
        INSERT OR IGNORE INTO players (key, name) VALUES ('ann', 'ann')";
    rusqlite::Connection::open(old).unwrap().execute_batch(games).unwrap();
    let day = Calendar::open(folder, "");
    day.run_ok("admin join-code off");
    let stats = day.bot("asker").ask("stats ann")["stats"].take();
    assert_eq!(stats["daily"], json!({"days": 5, "streak": 2, "best_streak": 3}));
}
