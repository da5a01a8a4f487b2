//! The host's quick commands must not wait for the slow ones.

use std::io::{self, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::Row;
use crate::long_contest::run;
use crate::process::{Process, YORE, folder};

/// These are just few enough for a workbook.
const RESULTS: &str = "
    INSERT INTO players (key, name) VALUES ('ann', 'ann');
    WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 240000)
    INSERT INTO results (player, league, game, cause, turns, finished, record)
        SELECT 'ann', 'people', 'lair', 'pit', 8, unixepoch(), randomblob(42) FROM up";

fn download(link: &str, path: &str) {
    let (address, secret) = link.trim().trim_start_matches("http://").split_once("/#").unwrap();
    let mut stream = TcpStream::connect(address).unwrap();
    let head = format!("Host: {address}\r\nAuthorization: Bearer {secret}");
    stream.write_all(format!("GET {path} HTTP/1.0\r\n{head}\r\n\r\n").as_bytes()).unwrap();
    assert!(io::copy(&mut stream, &mut io::sink()).unwrap() > 1_000_000);
}

/// Bans a name and starts a contest, over and over until the work is done. Returns the slowest
/// answer in milliseconds, which includes starting the command's process.
fn slowest_answer_during(folder: &Path, work: impl FnOnce() + Send) -> f64 {
    let mut slowest = Duration::ZERO;
    thread::scope(|scope| {
        let work = scope.spawn(work);
        while !work.is_finished() {
            run(folder, "admin contest open Quick");
            run(folder, "admin contest admit ann");
            for command in ["admin ban rude", "admin contest start"] {
                let began = Instant::now();
                run(folder, command);
                slowest = slowest.max(began.elapsed());
            }
            run(folder, "admin contest cancel");
            sleep(Duration::from_millis(50));
        }
    });
    slowest.as_secs_f64() * 1000.0
}

pub fn measure() -> Vec<Row> {
    let folder = folder();
    let folder = folder.path();
    let settings = "storage.keep_replays = 240000";
    Process::yore(folder, settings).stop();
    rusqlite::Connection::open(folder.join("yore.db")).unwrap().execute_batch(RESULTS).unwrap();
    let _server = Process::yore(folder, settings);
    let asked =
        Command::new(YORE).current_dir(folder).args(["--data", ".", "admin", "page"]).output();
    let link = String::from_utf8(asked.unwrap().stdout).unwrap();
    let list: String = (0..500).map(|number| format!("Pupil {number}\n")).collect();
    std::fs::write(folder.join("list.txt"), list).unwrap();

    let row = |measure, work: &(dyn Fn() + Sync)| {
        let slowest = slowest_answer_during(folder, work);
        Row {
            measure,
            found: format!("{slowest:.0} ms"),
            target: "under 250 ms",
            holds: slowest < 250.0,
        }
    };
    vec![
        row("The slowest `ban` or `contest start` while 500 names are added", &|| {
            run(folder, "admin group add Year list.txt");
        }),
        row("The same while five backups of 240,000 results are made", &|| {
            for _ in 0..5 {
                download(&link, "/backup");
            }
        }),
        row("The same while their workbook is made", &|| download(&link, "/workbook?games=true")),
    ]
}
