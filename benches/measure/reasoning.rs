//! What it costs to deal a fair lair.

use crate::Row;
use crate::player::Player;
use crate::process::{Process, folder};

/// Each server has a secret of its own, and so other lairs.
const SERVERS: usize = 10;
const LAIRS: usize = 100;

/// The whole reply to `daily` is timed, which can only overstate the dealing.
pub fn deal() -> Vec<Row> {
    let mut times = Vec::new();
    for _ in 0..SERVERS {
        let folder = folder();
        let server = Process::yore(folder.path(), &format!("daily.lairs = {LAIRS}"));
        // The day's first game also waits for its secret to be stored.
        Player::join(server.address, "first").send("daily");
        let mut player = Player::join(server.address, "timed");
        for _ in 0..LAIRS {
            times.push(player.ask("daily").1);
            player.send("abandon");
        }
    }
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    vec![Row {
        measure: "Dealing a fair lair, as the mean time of the whole reply",
        found: format!("{mean:.2} ms"),
        target: "under 1 ms",
        holds: mean < 1.0,
    }]
}
