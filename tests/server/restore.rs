//! `yore restore`, the copies that Yore keeps, and what a kill or a bad disk leaves behind.

use std::fs;
use std::path::Path;

use crate::formats::fixture;
use crate::support::{Yore, assert_has, eventually, run};

/// A server that was killed, whose backup `friday.db` has ann's result and not bob's.
fn killed_after_a_backup() -> Yore {
    let mut yore = Yore::start();
    assert_has(&yore.about_data, "yore.db, which is new");
    yore.bot("ann").lose("lair");
    assert_has(&yore.run_ok("backup friday.db"), "yore.db, with 1 player and 1 result.");
    yore.bot("bob").lose("lair");
    yore.kill();
    yore
}

fn count(database: &Path, table: &str) -> u32 {
    let db = rusqlite::Connection::open(database).unwrap();
    db.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

fn last_word(text: &str) -> &Path {
    Path::new(text.split_whitespace().next_back().unwrap())
}

#[test]
fn a_restore_is_in_place_keeps_the_old_database_and_leaves_no_log() {
    let yore = killed_after_a_backup();
    let restored = yore.run_ok("restore friday.db");
    assert_has(&restored, "yore.db, with 1 player and 1 result.");
    assert_eq!(count(last_word(&restored), "results"), 2);
    let export = yore.run("export --games");
    assert_has(&export.err, "yore.db, with 1 player and 1 result.");
    assert!(export.out.contains("ann") && !export.out.contains("bob"));
    assert!(!yore.path("yore-data/yore.db-wal").exists());

    let yore = yore.restart();
    assert_has(&yore.about_data, "with 1 player and 1 result.");
    assert_has(&yore.run_ok("admin forget ann --yes"), last_word(&restored).to_str().unwrap());
}

#[test]
fn a_restore_that_cannot_be_made_changes_nothing() {
    let mut yore = killed_after_a_backup().restart();
    let refused = |yore: &Yore, file: &str, why| {
        let ran = yore.run(&format!("restore {file}"));
        assert!(ran.code == 1 && ran.err.contains(why), "{file}: {}", ran.err);
        assert!(!yore.path("yore-data/copies").exists());
        assert_eq!(count(&yore.path("yore-data/yore.db"), "results"), 2);
    };
    refused(&yore, "friday.db", "stop it first");
    yore.stop();
    let backup = fs::read(yore.path("friday.db")).unwrap();
    for (bytes, why) in
        [(&backup[..backup.len() / 2], "damaged"), (b"notes", "damaged"), (b"", "empty")]
    {
        fs::write(yore.path("bad.db"), bytes).unwrap();
        refused(&yore, "bad.db", why);
    }
    refused(&yore, "nothing.db", "no such file");
    refused(&yore, "yore-data/yore.db", "the database itself");
}

#[test]
fn a_restore_works_on_a_database_that_is_damaged_or_gone() {
    let damages: [fn(&Path); 3] = [
        |folder| fs::write(folder.join("yore.db"), "a shopping list").unwrap(),
        |folder| fs::remove_file(folder.join("yore.db")).unwrap(),
        |folder| fs::remove_dir_all(folder).unwrap(),
    ];
    for damage in damages {
        let yore = killed_after_a_backup();
        damage(&yore.path("yore-data"));
        yore.run_ok("restore friday.db");
        assert_has(&yore.restart().about_data, "with 1 player and 1 result.");
    }
}

#[test]
#[cfg(unix)]
fn a_database_behind_a_link_is_backed_up_whole_and_restored_where_it_is() {
    let yore = killed_after_a_backup();
    for ending in ["", "-wal", "-shm"] {
        fs::rename(
            yore.path(&format!("yore-data/yore.db{ending}")),
            yore.path(&format!("real{ending}")),
        )
        .unwrap();
    }
    std::os::unix::fs::symlink(yore.path("real"), yore.path("yore-data/yore.db")).unwrap();
    assert_has(&yore.run_ok("backup monday.db"), "2 results");
    yore.run_ok("restore friday.db");
    assert_eq!(count(&yore.path("real"), "results"), 1);
}

#[test]
fn a_migration_first_keeps_a_copy_of_the_old_format() {
    let yore = Yore::with_database(&fixture("format-3.db"));
    let copy = last_word(&yore.about_data);
    assert_eq!(
        (count(copy, "results"), count(copy, "pragma_user_version WHERE user_version = 3")),
        (27, 1)
    );
    assert!(!yore.restart().about_data.contains("upgraded"));
}

#[test]
fn after_a_few_quiet_seconds_the_one_file_holds_everything() {
    let yore = Yore::start();
    yore.bot("ann").lose("lair");
    eventually(|| yore.path("yore-data/yore.db-wal").metadata().unwrap().len() == 0);
    assert_has(&Yore::with_database(&yore.path("yore-data/yore.db")).about_data, "1 result.");
}

/// No permission stops the root user, so this checks that nothing is written at all.
#[test]
fn a_backup_or_export_of_a_stopped_server_writes_nothing_in_its_folder() {
    let mut yore = killed_after_a_backup();
    fs::remove_file(yore.path("yore-data/yore.db-shm")).unwrap();
    for _ in ["after a kill", "after a stop"] {
        let contents = |file: fs::DirEntry| (file.file_name(), fs::read(file.path()).ok());
        let files = || {
            fs::read_dir(yore.path("yore-data"))
                .unwrap()
                .flatten()
                .map(contents)
                .collect::<Vec<_>>()
        };
        let before = files();
        assert_has(&yore.run_ok("backup --force copy.db"), "2 results");
        assert_has(&run(yore.folder.path(), "export").out, "bob");
        assert!(files() == before);
        yore = yore.restart();
        yore.stop();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_forget_without_room_to_erase_every_trace_says_so() {
    let yore = Yore::start();
    yore.bot("zebedee").lose("lair");
    yore.database()
        .execute_batch(
            "CREATE TABLE ballast AS SELECT zeroblob(4e6); PRAGMA wal_checkpoint(TRUNCATE)",
        )
        .unwrap();
    yore.limit_files_to(Some(1_000_000));
    let ran = yore.run("admin forget zebedee --yes");
    assert!(
        ran.code == 1 && ran.err.contains("traces of them may still be in yore.db"),
        "{}",
        ran.err
    );
}

#[cfg(target_os = "linux")]
mod kills {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process_group};

    use super::*;
    use crate::support::PROGRAM;

    /// Kills a command at its first call of one kind, then at its second, and so on until it gets
    /// through. After each kill, a server must start on the folder and find one of `outcomes`.
    fn kill_at_each_step(prepare: impl Fn() -> Yore, arguments: &str, outcomes: &[&str]) {
        let mut kills = 0;
        for call in ["fsync", "fdatasync", "/^rename", "/^unlink"] {
            for number in 1.. {
                let yore = prepare();
                let mut strace = Command::new("strace");
                strace.args([
                    "-o",
                    "/dev/null",
                    "-e",
                    &format!("inject={call}:signal=KILL:when={number}"),
                ]);
                strace.arg(PROGRAM).args(arguments.split(' ')).current_dir(yore.folder.path());
                let mut child = strace
                    .env("RUST_LOG", "error")
                    .stdout(Stdio::piped())
                    .process_group(0)
                    .spawn()
                    .unwrap();
                let got_through =
                    BufReader::new(child.stdout.take().unwrap()).lines().next().is_some();
                let _ = kill_process_group(Pid::from_child(&child), Signal::KILL);
                child.wait().unwrap();
                let lock = fs::File::open(yore.path("yore-data/yore.lock"));
                drop(lock.map(|lock| lock.lock()));
                let found = yore.restart().about_data.clone();
                assert!(outcomes.iter().any(|it| found.contains(it)), "{call} {number}: {found}");
                if got_through {
                    break;
                }
                kills += 1;
            }
        }
        println!("{arguments}: {kills} kills");
        assert!(kills >= 5);
    }

    fn emptied() -> Yore {
        let mut yore = Yore::start();
        yore.kill();
        fs::remove_dir_all(yore.path("yore-data")).unwrap();
        yore
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_first_start_survives_a_kill_at_any_step() {
        kill_at_each_step(emptied, "--listen 127.0.0.1:0", &["is new", "0 players and 0 results"]);
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_migration_survives_a_kill_at_any_step() {
        let of_format_3 = || {
            let yore = emptied();
            fs::create_dir(yore.path("yore-data")).unwrap();
            fs::copy(fixture("format-3.db"), yore.path("yore-data/yore.db")).unwrap();
            yore
        };
        kill_at_each_step(of_format_3, "--listen 127.0.0.1:0", &["3 players and 27 results"]);
    }

    #[test]
    #[ignore = "needs strace"]
    fn a_restore_survives_a_kill_at_any_step() {
        let old_or_new = ["2 players and 2 results", "1 player and 1 result"];
        kill_at_each_step(killed_after_a_backup, "restore friday.db", &old_or_new);
    }
}
