//! A change must cost what it changes, and a login must not grow with the games behind a name.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::long_contest::run;
use crate::player::Player;
use crate::process::{Process, folder};
use crate::{Row, median};

const ENTRANTS: usize = 200;

/// The entrants share 200,000 results. The veteran has 25,000 daily games up to today, and as
/// many in five contests that are over.
const FILL: &str = "
    CREATE TEMP TABLE n AS
        WITH RECURSIVE up(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM up LIMIT 200000) SELECT i FROM up;
    INSERT INTO players (key, name) SELECT 'p' || i, 'p' || i FROM n WHERE i < 200;
    INSERT INTO results (player, league, game, cause, turns, finished, record)
        SELECT 'p' || (i % 200), 'bots', 'lair', 'pit', 8, unixepoch(), randomblob(42) FROM n;
    INSERT INTO players (key, name) VALUES ('veteran', 'veteran');
    INSERT INTO series_games
        SELECT 'veteran', date('now', -(i / 4) || ' days'), i % 4 + 1, 4, i, 'bots', 'pit', 8
        FROM n WHERE i < 25000;
    INSERT INTO contests (key, name, secret, lairs, quests, has_fair_lairs, seconds, starts, ended)
        SELECT i, i, randomblob(32), 5000, 0, 0, 60, 0, 1 FROM n WHERE i < 5;
    INSERT INTO entrants (contest, player, league, games, is_told)
        SELECT id, 'veteran', 'bots', 5000, 1 FROM contests;
    INSERT INTO series_games
        SELECT 'veteran', 'contest ' || (i / 5000 + 1), i % 5000 + 1, 5000, i, 'bots', 'pit', 8
        FROM n WHERE i < 25000;";

/// The median time for a ranked game's last reply, over three seconds.
fn result_time(bystander: &mut Player) -> f64 {
    let (began, mut times) = (Instant::now(), Vec::new());
    while began.elapsed().as_secs() < 3 {
        bystander.send("lair");
        let (reply, took) = bystander.ask("abandon");
        assert!(reply["result"]["id"].is_u64());
        times.push(took);
        sleep(Duration::from_millis(5));
    }
    median(times)
}

fn login_time(server: &Process, name: &str) -> f64 {
    let mut player = Player::at_name_prompt(server.address);
    let took = player.ask(name).1;
    player.send("quit");
    took
}

pub fn measure() -> Vec<Row> {
    let (folder, settings) = (folder(), "storage.keep_replays = 300000");
    drop(Process::yore(folder.path(), settings));
    rusqlite::Connection::open(folder.path().join("yore.db")).unwrap().execute_batch(FILL).unwrap();
    let server = Process::yore(folder.path(), settings);

    let both = |round| ["veteran", &format!("new{round}")].map(|name| login_time(&server, name));
    let logins: Vec<_> = (0..1000).map(both).collect();
    let [veteran, new] = [0, 1].map(|which| median(logins.iter().map(|pair| pair[which])));

    run(folder.path(), "admin contest open 7B");
    let (mut bystander, is_done) =
        (Player::join(server.address, "bystander"), AtomicBool::new(false));
    let quiet = result_time(&mut bystander);
    let busy = thread::scope(|scope| {
        for number in 0..ENTRANTS {
            let (mut player, is_done) =
                (Player::join(server.address, &format!("p{number}")), &is_done);
            scope.spawn(move || {
                while !is_done.load(Relaxed) {
                    player.send("contest");
                    player.send("contest leave");
                }
            });
        }
        let busy = result_time(&mut bystander);
        is_done.store(true, Relaxed);
        busy
    });
    vec![
        Row {
            measure: "A bystander's result while 200 enter and leave, on 200,000 results",
            found: format!("{busy:.2} ms; {quiet:.2} when quiet"),
            target: "ten times quiet or less",
            holds: busy <= 10.0 * quiet,
        },
        Row {
            measure: "A login by a name with 50,000 daily and contest games",
            found: format!("{veteran:.3} ms; {new:.3} for a new name"),
            target: "twice a new name's or less",
            holds: veteran <= 2.0 * new,
        },
    ]
}
