//! `yore backup` and `yore export`.

use std::fs;
use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Yore, assert_has};

#[test]
fn a_backup_taken_under_load_restores_whole() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    ann.register("secret");
    let quest = ann.ask("quest")["state"].take();
    ann.ask("lobby");
    let (finished, results) = mpsc::channel();
    for number in 0..8 {
        let (mut bot, finished) = (yore.bot(&format!("p{number}")), finished.clone());
        thread::spawn(move || while bot.play("lair").is_some_and(|_| finished.send(()).is_ok()) {});
    }
    assert_eq!(results.iter().take(200).count(), 200);
    yore.run_ok("backup copy.db");
    drop(results);

    let restored = Yore::with_database(&yore.path("copy.db"));
    let sql = "SELECT (SELECT count(*) FROM results), (SELECT sum(games) FROM totals)";
    let (stored, totalled): (u32, u32) =
        restored.database().query_row(sql, [], |row| row.try_into()).unwrap();
    assert!(stored >= 200 && stored == totalled, "{stored} results, {totalled} in the totals");
    let mut ann = restored.bot("ann");
    ann.ask("secret");
    assert_eq!(ann.ask("quest")["state"], quest);
    assert!(restored.bot("bob").lose("lair")["id"].as_u64() > Some(200));
}

#[test]
fn a_backup_never_overwrites_a_file_unasked_nor_the_database_at_all() {
    let mut yore = Yore::start();
    yore.bot("ann").lose("lair");
    yore.kill();
    fs::write(yore.path("notes.txt"), "precious").unwrap();
    for (arguments, complaint) in [
        ("backup notes.txt", "already exists"),
        ("backup --force yore-data/yore.db", "the database itself"),
        ("backup nowhere/copy.db", "folder does not exist"),
        ("backup copy.db --data nowhere", "There is no database"),
    ] {
        let ran = yore.run(arguments);
        assert!(ran.code == 1 && ran.err.contains(complaint), "{arguments}: {}", ran.err);
    }
    assert_eq!(fs::read_to_string(yore.path("notes.txt")).unwrap(), "precious");
    yore.run_ok("--data yore-data backup notes.txt --force");
    assert_has(&Yore::with_database(&yore.path("notes.txt")).connect().ask("top bots"), "ann");
}

#[test]
fn export_keeps_every_name_as_text_with_its_accents() {
    let yore = Yore::start();
    ["Zoë", "TRUE", "May-5", "Mary"].iter().for_each(|name| drop(yore.bot(name).lose("lair")));
    let expected = "\u{feff}board,league,day,rank,name,wins,games,best_streak,best_turns,win_turns\n\
                    lair,bots,,1,Zoë,0,1,0,0,0\n\
                    lair,bots,,2,\"=\"\"TRUE\"\"\",0,1,0,0,0\n\
                    lair,bots,,3,\"=\"\"May-5\"\"\",0,1,0,0,0\n\
                    lair,bots,,4,Mary,0,1,0,0,0\n";
    assert_eq!(yore.run_ok("export"), expected);
    let rows: Value = yore.run_ok("export --format json").parse().unwrap();
    let row = json!({
        "board": "lair", "league": "bots", "day": null, "rank": 2, "name": "TRUE",
        "wins": 0, "games": 1, "best_streak": 0, "best_turns": 0, "win_turns": 0,
    });
    assert_eq!(rows[1], row);
}

#[test]
fn a_hyphen_is_not_taken_for_a_file() {
    let yore = Yore::start();
    assert_has(&yore.run("backup -").err, "give a file's name");
    assert!(!yore.path("-").exists());
}
