//! A database of a million results against one of a tenth the size.

use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

use crate::player::{Player, next_in_lair};
use crate::process::{Process, folder};
use crate::{Row, median};

const ROUNDS: usize = 7;

/// Ten results for each player, all on one board, which is the hardest case.
const FILL: &str = "
    CREATE TEMP TABLE n AS
        WITH RECURSIVE up(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM up LIMIT 10 * PLAYERS)
        SELECT i, 'p' || (i * 7919 % PLAYERS) AS who, abs(random() % 3) = 0 AS won FROM up;
    INSERT INTO players (key, name) SELECT DISTINCT who, who FROM n;
    INSERT INTO results (player, league, game, cause, turns, finished, record)
        SELECT who, 'bots', 'lair', iif(won, 'gold', 'pit'), 8, unixepoch(), randomblob(42) FROM n;
    INSERT INTO totals
        SELECT 'lair', 'bots', who, sum(won), 10, 0, 1, 8, 8 * sum(won), max(i) FROM n GROUP BY who;
";

struct Database {
    folder: TempDir,
    settings: String,
}

impl Database {
    fn with(players: u32) -> Self {
        let (folder, settings) = (folder(), format!("storage.keep_replays = {}", 10 * players));
        drop(Process::yore(folder.path(), &settings));
        let db = rusqlite::Connection::open(folder.path().join("yore.db")).unwrap();
        db.execute_batch(&FILL.replace("PLAYERS", &players.to_string())).unwrap();
        Self { folder, settings }
    }

    /// Milliseconds for start-up, for `top`, and for a winning move.
    fn time(&self) -> [f64; 3] {
        let began = Instant::now();
        let server = Process::yore(self.folder.path(), &self.settings);
        let start_up = began.elapsed().as_secs_f64() * 1000.0;
        let mut player = Player::join(server.address, "p1");
        let top = median((0..2000).map(|_| player.ask("top lair bots").1));
        let (mut wins, mut reply) = (Vec::new(), Value::Null);
        while wins.len() < 100 {
            let (next, took) = player.ask(next_in_lair(&reply, "lair"));
            reply = next;
            wins.extend((reply["result"]["outcome"] == "won").then_some(took));
        }
        [start_up, top, median(wins)]
    }
}

pub fn measure() -> Vec<Row> {
    let databases = [10_000, 100_000].map(Database::with);
    let rounds: Vec<_> = (0..ROUNDS).map(|_| databases.each_ref().map(Database::time)).collect();
    let measures = [
        (
            "Start-up with 1,000,000 results of 100,000 players / a tenth of that",
            "12 or less",
            12.0,
        ),
        ("The same for `top`", "2 or less", 2.0),
        ("The same for recording a win", "2 or less", 2.0),
    ];
    let row = |(index, (measure, target, most)): (usize, _)| {
        let [small, large] =
            [0, 1].map(|size| median(rounds.iter().map(|round| round[size][index])));
        let found = format!("{:.1} ({large:.2} / {small:.2} ms)", large / small);
        Row { measure, found, target, holds: large / small <= most }
    };
    measures.into_iter().enumerate().map(row).collect()
}
