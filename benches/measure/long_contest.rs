//! What the host's commands on a very long contest do to a login.

use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::player::Player;
use crate::process::{Process, YORE, folder};
use crate::{Row, quantile};

/// Far quicker than playing them. Every other game is won, and the newest are kept as results.
const GAMES: &str = "
    CREATE TEMP TABLE numbers AS WITH RECURSIVE up(n) AS
        (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 5000) SELECT n FROM up;
    INSERT INTO players (key, name) SELECT 'bot' || n, 'bot' || n FROM numbers WHERE n <= 300;
    INSERT INTO entrants (contest, player, league, wins, games, win_turns, latest)
        SELECT 1, 'bot' || n, 'bots', 2500, 5000, 2500, n FROM numbers WHERE n <= 300;
    INSERT INTO series_games
        SELECT player, 'contest 1', n, 5000, n, 'bots', iif(n % 2, 'gold', 'pit'), 1
        FROM numbers CROSS JOIN entrants;
    INSERT INTO results (player, league, game, cause, turns, finished, record,
                         series, series_number, series_length)
        SELECT player, league, 'lair', cause, turns, 0, zeroblob(40), series, series_number, 5000
        FROM series_games WHERE series_number > 4900;";

const COMMANDS: [(&str, &str); 4] = [
    ("A login's p99 during `contest show`, with 300 bots of 5,000 games", "admin contest show"),
    ("The same during `export --contest`", "export --contest long"),
    ("The same during `contest remove`", "admin contest remove bot1"),
    ("The same during `forget` of them all", "admin forget bot* --yes"),
];

pub fn run(folder: &Path, arguments: &str) {
    let mut command = Command::new(YORE);
    command.current_dir(folder).args(["--data", "."]).args(arguments.split(' '));
    let output = command.stdout(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Logs in every 50 ms, for three seconds or until the work is done.
fn login_p99(server: &Process, work: impl FnOnce() + Send) -> f64 {
    thread::scope(|scope| {
        let (began, work, mut times) = (Instant::now(), scope.spawn(work), Vec::new());
        while !work.is_finished() || began.elapsed().as_secs() < 3 {
            let sent = Instant::now();
            let mut player = Player::join(server.address, "visitor");
            times.push(sent.elapsed().as_secs_f64() * 1000.0);
            player.send("quit");
            sleep(Duration::from_millis(50));
        }
        quantile(times, 0.99)
    })
}

pub fn measure() -> Vec<Row> {
    let folder = folder();
    let server = Process::yore(folder.path(), "");
    run(folder.path(), "admin contest open long --lairs 5000 --quests 0 --drop-in --time 1d");
    drop(server);
    let db = rusqlite::Connection::open(folder.path().join("yore.db")).unwrap();
    db.execute_batch(GAMES).unwrap();
    drop(db);
    let server = Process::yore(folder.path(), "");
    let quiet = login_p99(&server, || ());
    let row = |(measure, arguments)| {
        let busy = login_p99(&server, || run(folder.path(), arguments));
        let found = format!("{busy:.2} ms; {quiet:.2} when quiet");
        Row { measure, found, target: "ten times quiet or less", holds: busy <= 10.0 * quiet }
    };
    COMMANDS.map(row).into()
}
