//! Adding a large group must be quick, and must not keep those who have passwords from logging in.

use std::thread;
use std::time::Instant;

use crate::long_contest::run;
use crate::player::Player;
use crate::process::{Process, folder};
use crate::{Row, median, quantile};

fn password_time(server: &Process) -> f64 {
    let mut player = Player::at_name_prompt(server.address);
    player.send("ann");
    let (reply, took) = player.ask("hunter2");
    assert_eq!(reply["screen"], "lobby");
    took
}

pub fn measure() -> Vec<Row> {
    let folder = folder();
    let server = Process::yore(folder.path(), "");
    let mut ann = Player::join(server.address, "ann");
    ["register", "hunter2", "hunter2"].into_iter().for_each(|line| ann.send(line));
    let quiet = median((0..50).map(|_| password_time(&server)));

    let list: String = (0..500).map(|number| format!("Pupil {number}\n")).collect();
    std::fs::write(folder.path().join("list.txt"), list).unwrap();
    let (began, mut times) = (Instant::now(), Vec::new());
    thread::scope(|scope| {
        let adding = scope.spawn(|| run(folder.path(), "admin group add Year list.txt"));
        while !adding.is_finished() {
            times.push(password_time(&server));
        }
    });
    let (seconds, busy) = (began.elapsed().as_secs_f64(), quantile(times, 1.0));
    vec![
        Row {
            measure: "Adding a group of 500, while one player logs in without pause",
            found: format!("{seconds:.1} s"),
            target: "under 60 s",
            holds: seconds < 60.0,
        },
        Row {
            measure: "That player's slowest login with a password",
            found: format!("{busy:.0} ms; a median of {quiet:.0} when quiet"),
            target: "ten times quiet or less",
            holds: busy <= 10.0 * quiet,
        },
    ]
}
