//! Locks, deletions, signals and other mishaps of a server that runs for months.

use std::fs;
#[cfg(unix)]
use std::process::Stdio;

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

#[cfg(unix)]
use crate::support::yore_in;
use crate::support::{Bot, Yore, assert_has, eventually};

#[test]
#[cfg(target_os = "linux")]
fn a_closed_terminal_stops_the_server_as_sigterm_does() {
    // The tests themselves may be running under `nohup`.
    let mut yore = Yore::after_shell(r#"exec env --default-signal=HUP "$0" "$@""#);
    let mut ann = yore.bot("ann");
    let state = ann.ask("lair")["state"].take();
    yore.signal(Signal::HUP);
    assert_eq!(ann.closing(), "shutdown");
    drop(ann);
    yore.exit();
    assert_eq!(yore.restart().bot("ann").ask("lair")["state"], state);
}

#[test]
#[cfg(target_os = "linux")]
fn under_nohup_sighup_stays_ignored() {
    let yore = Yore::after_shell("trap '' HUP");
    let status = fs::read_to_string(format!("/proc/{}/status", yore.pid())).unwrap();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:\t")).unwrap();
    assert_eq!(u64::from_str_radix(ignored, 16).unwrap() & 1, 1);
    yore.signal(Signal::HUP);
    assert_eq!(yore.bot("ann").lose("lair")["id"], 1);
}

#[test]
#[cfg(unix)]
fn no_result_is_called_recorded_once_a_file_of_the_database_is_deleted() {
    for file in ["yore.db", "yore.db-wal", "yore.db-shm"] {
        let mut yore = Yore::start();
        let mut ann = yore.bot("ann");
        ann.ask("lair");
        fs::remove_file(yore.path("yore-data").join(file)).unwrap();
        eventually(|| yore.get("/healthz").contains("503"));
        let result = ann.ask("abandon")["result"].take();
        assert_eq!((result.get("id"), &result["pending"]), (None, &json!(true)));
        drop(ann);
        yore.signal(Signal::TERM);
        let log = yore.exit_with(1);
        assert_has(&log, &format!("{file} was deleted"));
        assert_has(&log, "could not be written are lost");
    }
}

#[test]
fn a_write_waits_for_a_short_lock() {
    let yore = Yore::start();
    let (mut ann, other) = (yore.bot("ann"), yore.database());
    ann.ask("daily");
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    ann.client.send("abandon\n");
    eventually(|| yore.metric("yore_store_failures_total") > 0);
    other.execute_batch("COMMIT").unwrap();
    assert_eq!(ann.read().unwrap()["result"]["id"], 1);
}

#[test]
fn under_a_long_lock_logins_and_boards_go_on_and_the_result_is_written_later() {
    let mut yore = Yore::start();
    let (mut ann, other) = (yore.bot("ann"), yore.database());
    ann.ask("daily");
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(ann.ask("abandon")["result"]["pending"], true);
    let mut ann = yore.bot("ann");
    assert_eq!(ann.ask("top daily bots")["board"], json!([]));
    ann.ask("daily");
    other.execute_batch("COMMIT").unwrap();
    let result = ann.ask("abandon")["result"].take();
    assert_eq!((&result["id"], &result["daily"]["number"]), (&json!(2), &json!(2)));
    drop(ann);
    assert_has(&yore.stop(), "Another program holds a lock");
}

#[test]
fn a_save_from_a_newer_yore_is_kept_and_its_player_told() {
    let yore = Yore::start();
    yore.connect().pipe("ann\nlair\n");
    let db = yore.database();
    db.execute("UPDATE saves SET record = unhex('02' || substr(hex(record), 3))", []).unwrap();
    assert_has(&yore.connect().pipe("ann\n"), "Your saved lair game is from a newer Yore");
    let mut ann = Bot::over(yore.connect());
    assert_eq!(ann.ask("ann")["newer"], json!(["lair"]));
    assert_eq!(ann.refused("lair"), "newer_save");
    ann.lose("quest");
    let version = db.query_row("SELECT substr(hex(record), 1, 2) FROM saves", [], |row| row.get(0));
    assert_eq!(version, Ok("02".to_owned()));
}

#[test]
fn an_unchanged_save_is_not_written() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    let mut pause = || {
        ann.ask("quest");
        assert_eq!(ann.ask("lobby")["saved"], true);
        yore.metric("yore_store_commit_seconds_count")
    };
    assert_eq!([pause(), pause(), pause()], [1, 1, 1]);
}

#[test]
fn forget_leaves_no_trace_in_the_files() {
    let yore = Yore::start();
    let mut player = yore.bot("zebedee");
    player.lose("daily");
    player.register("secret");
    yore.run_ok("admin forget zebedee --yes");
    for file in ["yore-data/yore.db", "yore-data/yore.db-wal"] {
        let bytes = fs::read(yore.path(file)).unwrap().escape_ascii().to_string();
        assert!(!bytes.contains("zebedee") && !bytes.contains("argon2"), "{file}");
    }
}

#[test]
fn a_backup_fails_on_a_damaged_index() {
    let mut yore = Yore::start();
    yore.bot("zebedee").lose("lair");
    yore.stop();
    let sql = "SELECT rootpage * page_size FROM sqlite_schema, pragma_page_size
               WHERE name = 'results_by_player'";
    let page_end: u32 = yore.database().query_row(sql, [], |row| row.get(0)).unwrap();
    let mut bytes = fs::read(yore.path("yore-data/yore.db")).unwrap();
    let name = bytes[..page_end as usize].windows(7).rposition(|it| it == b"zebedee").unwrap();
    bytes[name] = b'y';
    fs::write(yore.path("yore-data/yore.db"), bytes).unwrap();
    let ran = yore.run("backup copy.db");
    assert!(ran.code == 1 && ran.err.contains("index"), "{}", ran.err);
    assert!(!yore.path("copy.db").exists());
}

#[test]
#[cfg(unix)]
fn ctrl_c_during_a_backup_leaves_nothing() {
    let mut yore = Yore::start();
    yore.stop();
    let fill = "CREATE TABLE ballast AS SELECT zeroblob(1e6) FROM
                (WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up LIMIT 50) SELECT i FROM up)";
    yore.database().execute_batch(fill).unwrap();
    let folder = yore.path("backups");
    fs::create_dir(&folder).unwrap();
    let files = || fs::read_dir(&folder).unwrap().count();
    // A backup may be done before the signal comes, and then this tries again.
    eventually(|| {
        let mut command = yore_in(yore.folder.path());
        command.args(["backup", "backups/a.db"]).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        eventually(|| files() > 0);
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let code = child.wait().unwrap().code();
        fs::remove_file(folder.join("a.db")).is_err() && code == Some(1)
    });
    assert_eq!(files(), 0);
}
