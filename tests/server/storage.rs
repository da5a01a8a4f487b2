//! Faults of the disk and the database, and the formats that must keep opening.

use std::fs;
use std::path::Path;

#[cfg(target_os = "linux")]
use serde_json::json;

#[cfg(target_os = "linux")]
use crate::support::Bot;
#[cfg(target_os = "linux")]
use crate::support::eventually;
use crate::support::{Yore, assert_has};

/// Damages a real database, and checks that start-up refuses it and leaves it alone.
#[track_caller]
fn assert_refused(complaint: &str, damage: impl FnOnce(&Yore, &Path)) {
    let mut yore = Yore::start();
    yore.bot("ann").win_lair();
    yore.stop();
    let file = yore.path("yore-data/yore.db");
    damage(&yore, &file);
    let before = fs::read(&file).unwrap();
    let ran = yore.run("--listen 127.0.0.1:0");
    assert_eq!((ran.code, ran.err.lines().count()), (1, 1), "{}", ran.err);
    assert!(
        ran.err.replace('\\', "/").contains("yore-data/yore.db") && ran.err.contains(complaint),
        "{}",
        ran.err
    );
    assert!(fs::read(&file).unwrap() == before);
}

#[test]
fn a_damaged_database_stops_start_up_and_stays_untouched() {
    let rewrite = |change: fn(&mut Vec<u8>)| {
        assert_refused("is damaged", |_, file| {
            let mut bytes = fs::read(file).unwrap();
            change(&mut bytes);
            fs::write(file, bytes).unwrap();
        });
    };
    rewrite(|bytes| *bytes = b"my shopping list".into());
    rewrite(|bytes| *bytes = b"\n".into());
    rewrite(|bytes| bytes.truncate(bytes.len() / 2));
    rewrite(|bytes| bytes[8192..12_288].fill(0x5a));
    assert_refused("is damaged", |yore, _| {
        yore.database().execute_batch("DROP TABLE saves").unwrap()
    });
}

#[test]
fn a_newer_or_foreign_database_stops_start_up_and_stays_untouched() {
    assert_refused("newer version", |yore, _| {
        yore.database().pragma_update(None, "user_version", 99).unwrap();
    });
    assert_refused("not a Yore database", |_, file| {
        fs::remove_file(file).unwrap();
        rusqlite::Connection::open(file).unwrap().execute_batch("CREATE TABLE t (x)").unwrap();
    });
}

#[test]
fn a_second_server_on_the_same_folder_is_refused() {
    let yore = Yore::start();
    let second = yore.run("--listen 127.0.0.1:0");
    assert_eq!(second.code, 1);
    assert_has(&second.err, "Another Yore server is using the data folder");
    assert_has(&yore.run_ok("admin who"), "Nobody");
}

#[test]
#[cfg(target_os = "linux")]
fn with_a_full_disk_play_goes_on_players_are_told_and_recording_resumes() {
    let mut yore = Yore::start();
    let mut ann = yore.bot("ann");
    ["lair", "lobby", "daily", "lobby"].iter().for_each(|line| drop(ann.ask(line)));
    yore.limit_files_to(Some(1));

    assert_eq!((ann.lose("lair").get("id"), ann.lose("daily").get("id")), (None, None));
    ann.ask("quest");
    let state = ann.ask("w")["state"].take();
    assert_eq!(ann.ask("quit")["saved"], false);
    let mut bob = yore.person("bob");
    bob.ask("lair");
    assert_has(&bob.ask("abandon"), "This result was not recorded");
    ["register", "secret"].iter().for_each(|line| drop(bob.ask(line)));
    assert_has(&bob.ask("secret"), "that was not done");
    assert_has(&yore.get("/healthz"), "503");
    let welcome = Bot::over(yore.connect()).ask("ann");
    assert_eq!(
        welcome["paused"],
        json!([{"game": "quest", "turns": 1, "league": "bots"}]),
        "no loss is dodged"
    );

    yore.limit_files_to(None);
    eventually(|| yore.get("/healthz").contains("200 OK"));
    assert!(yore.metric("yore_store_failures_total") >= 4);
    drop((ann, bob));
    assert_has(&yore.stop(), "cannot write to the database");
    let yore = yore.restart();
    let mut ann = yore.bot("ann");
    assert_eq!(ann.lose("daily")["daily"]["number"], 2);
    assert_eq!(ann.ask("stats")["stats"]["bots"]["lair"]["games"], 1, "it waited");
    assert_eq!(ann.ask("quest")["state"], state);
}

#[test]
fn an_unreadable_save_costs_that_game_and_nothing_else() {
    for damage in ["record = x'00'", "record = unhex(hex(record) || 'FF')", "league = 'elves'"] {
        let yore = Yore::start();
        yore.connect().pipe("ann\nlair\nlobby\nquest\nw\n");
        yore.database()
            .execute(&format!("UPDATE saves SET {damage} WHERE slot = 'lair'"), [])
            .unwrap();
        let mut ann = yore.connect();
        let welcome = ann.ask("ann");
        assert_has(&welcome, "Your saved lair game could not be read");
        assert_has(&welcome, "quest game is paused after 1 turn;");
        assert_has(&ann.ask("lair"), "You are a wizard");
    }
}

#[test]
fn a_database_of_format_1_opens_whole() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1.db");
    let yore = Yore::with_database(&fixture);
    let lines = "json\nzoë\nopen sesame\nstats\nhistory\nhistory robo\nquest\nlobby\ndaily\nlobby\n\
                 replay 1\nall\nsay hi\n";
    let (boards, bans) = (yore.run_ok("export"), yore.run_ok("admin bans"));
    let session = yore.connect().pipe(lines);
    insta::assert_snapshot!(
        [boards.trim_start_matches('\u{feff}'), &bans, session.trim()].join("\n")
    );
}
