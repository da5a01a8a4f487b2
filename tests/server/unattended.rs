//! A server with nobody there: rounds that open by themselves, and daily backups.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::{Calendar, Yore, assert_has, eventually, run};

const DAY: i64 = 24 * 3600;

fn backing_up_to(folder: &Path) -> String {
    format!("storage = {{ backup_folder = '{}', keep_backups = 2 }}", folder.display())
}

fn files_in(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Waits until the host is shown these words about the backups.
fn until_status_has(day: &Calendar, words: &str) {
    eventually(|| day.run_ok("admin status").contains(words));
}

#[test]
fn rounds_follow_each_other_and_players_can_list_them() {
    let day = Calendar::new();
    for (flags, code) in [("--repeat", 2), ("--drop-in --repeat --same-as Old", 2)] {
        assert_eq!(day.run(&format!("admin contest open Week {flags}")).code, code);
    }
    let long = format!("admin contest open {} --drop-in --repeat", "x".repeat(35));
    assert_has(&day.run(&long).err, "room for the round's number");
    day.run_ok("admin contest open Week --drop-in --repeat --time 7d --lairs 1 --quests 0");
    let mut ann = day.bot("ann").listening();
    ann.ask("contest");
    ann.ask("contest");
    day.pass(7 * DAY);
    for (name, phase) in [("Week", "over"), ("Week 2", "open")] {
        let notice = ann.notice();
        assert_eq!((&notice["contest"]["name"], &notice["phase"]), (&json!(name), &json!(phase)));
    }
    assert_eq!(ann.ask("contest")["contest"]["name"], "Week 2");
    ann.ask("quit");

    let day = day.restart_after(30 * DAY);
    let mut ann = day.bot("bob");
    let row = |name, phase, entrants| json!({"name": name, "phase": phase, "entrants": entrants, "first": [], "place": null});
    assert_eq!(
        ann.ask("top contests")["contests"],
        json!([row("Week 3", "running", 0), row("Week 2", "over", 1), row("Week", "over", 1)])
    );
    assert_eq!(ann.ask("top contest")["contest"]["seconds_left"], 5 * DAY);
    assert_eq!(ann.ask("top contest Week 2")["contest"]["name"], "Week 2");
    assert_has(&day.person("cy").ask("top contests"), "Week 2   over");
    assert_has(&day.person("ann").ask("look"), "lobby> ");

    assert_has(&day.run_ok("admin contest stop --after-round"), "No more rounds");
    assert_has(&day.run("admin contest stop --after-round").err, "does not repeat");
    day.pass(20 * DAY);
    assert!(!day.run_ok("admin contest list").contains("running"));
    for end in ["stop", "cancel"] {
        day.run_ok(&format!("admin contest open {end} --drop-in --repeat"));
        assert_has(&day.run_ok(&format!("admin contest {end}")), "No more rounds");
        day.pass(DAY);
        assert!(!day.run_ok("admin contest list").contains("running"));
    }
}

#[test]
fn each_day_has_a_backup_that_restores_and_only_its_own_oldest_go() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let others = ["notes.txt", "yore-2020-01-01-0badc0de.db", "yore-2020-01-01-120000.db"];
    for name in others {
        fs::write(folder.join(name), name).unwrap();
    }
    let day = Calendar::open(tempfile::tempdir().unwrap(), &backing_up_to(folder));
    until_status_has(&day, "yore-2030-06-01-");
    let mut ann = day.bot("ann");
    ann.win_lair();
    ann.lose("daily");
    let paused = ann.ask("quest")["state"].take();
    ann.ask("lobby");
    for date in ["2030-06-02", "2030-06-03"] {
        day.pass_midnight();
        until_status_has(&day, &format!("yore-{date}-"));
    }
    let mut own = files_in(folder);
    assert!(others.iter().all(|name| own.remove(*name)));
    let own = Vec::from_iter(own);
    assert!(own.len() == 2 && own[0].starts_with("yore-2030-06-02-"), "{own:?}");
    assert!(!day.get("/metrics").contains("yore_last_backup_timestamp_seconds 0"));

    let restored = tempfile::tempdir().unwrap();
    let command = format!("--data . restore {}", folder.join(&own[1]).display());
    assert_has(&day.run(&command["--data . ".len()..]).err, "stop it first");
    assert_eq!(run(restored.path(), &command).code, 0);
    let restored = Calendar::open(restored, "");
    for sheet in ["export", "export --games"] {
        assert_eq!(restored.run_ok(sheet), day.run_ok(sheet));
    }
    assert_eq!(restored.bot("ann").ask("quest")["state"], paused);
    assert_has(&day.run_ok("admin forget ann --yes"), &own[0]);

    // With the date set back, the new backup stays although it is the oldest by its name.
    day.set_date_forward(-10 * DAY);
    until_status_has(&day, "yore-2030-05-24-");
    assert!(files_in(folder).contains(&own[1]) && !files_in(folder).contains(&own[0]));
}

#[test]
fn a_failed_backup_is_shown_prunes_nothing_and_is_tried_again_in_an_hour() {
    let parent = tempfile::tempdir().unwrap();
    let folder = &parent.path().join("backups");
    let day = Calendar::open(tempfile::tempdir().unwrap(), &backing_up_to(folder));
    day.pass_midnight();
    until_status_has(&day, "No such file or directory");
    day.bot("ann").win_lair();
    fs::create_dir(folder).unwrap();
    day.pass(3600);
    until_status_has(&day, "yore-2030-06-02-");
    day.pass_midnight();
    until_status_has(&day, "yore-2030-06-03-");

    let good = files_in(folder);
    let id = &good.first().unwrap()["yore-2030-06-02-".len()..].replace(".db", "");
    let in_the_way = folder.join(format!("yore-2030-06-04-{id}.db"));
    fs::create_dir(&in_the_way).unwrap();
    fs::write(folder.join(format!(".yore-{id}.partial")), "as a kill leaves it").unwrap();
    day.pass_midnight();
    until_status_has(&day, "failed");
    assert_has(&day.run_ok("admin status"), "yore-2030-06-03-");
    fs::remove_dir(in_the_way).unwrap();
    assert_eq!(files_in(folder), good);

    let damaged = folder.join(format!("yore-2030-06-04-{id}.db"));
    fs::write(&damaged, "").unwrap();
    day.pass(3600);
    until_status_has(&day, "yore-2030-06-04-");
    assert!(fs::read(damaged).unwrap().starts_with(b"SQLite"));
}

#[test]
fn a_backup_into_a_folder_gets_a_dated_name() {
    let yore = Yore::start();
    fs::create_dir(yore.path("kept")).unwrap();
    yore.run_ok("backup kept");
    let name = files_in(&yore.path("kept")).pop_first().unwrap();
    assert_eq!(name.replace(char::is_numeric, "0"), "yore-0000-00-00-000000.db");
    assert_has(&yore.run("backup missing/").err, "folder does not exist");
}

#[test]
fn a_hosts_own_views_stop_no_upgrade_and_no_backup() {
    for format in 1..=4 {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("yore.db");
        fs::copy(format!("tests/fixtures/format-{format}.db"), &file).unwrap();
        let views = "CREATE VIEW mine AS SELECT floor(avg(id)) FROM results;
                     CREATE VIEW dropped AS SELECT * FROM daily_progress;
                     CREATE VIEW admitted AS SELECT is_admitted FROM players";
        rusqlite::Connection::open(file).unwrap().execute_batch(views).unwrap();
        let day = Calendar::open(folder, "").restart("");
        day.run_ok("backup copy.db");
        day.run_ok("export");
    }
}
