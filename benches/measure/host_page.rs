//! What an open host's page does to a bystander's reply time on a full server.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::company::p99_while;
use crate::player::Player;
use crate::process::{Process, YORE, folder};
use crate::{Row, median};

const PLAYERS: usize = 19_000;
const SECONDS: u32 = 5;

/// Asks as the page does, once a second.
fn watch(link: &str) {
    let (address, secret) = link.trim().trim_start_matches("http://").split_once("/#").unwrap();
    for _ in 0..SECONDS {
        let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
        let head = format!("Host: {address}\r\nAuthorization: Bearer {secret}");
        stream.write_all(format!("GET /overview HTTP/1.0\r\n{head}\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        assert!(response.contains(&format!("\"online\":{}", PLAYERS + 1)));
        sleep(Duration::from_secs(1));
    }
}

pub fn measure() -> Vec<Row> {
    let folder = folder();
    let server = Process::yore(folder.path(), "");
    let _crowd: Vec<_> =
        (0..PLAYERS).map(|n| Player::join(server.address, &format!("p{n}"))).collect();
    let mut bystander = Player::join(server.address, "bystander");
    let asked =
        Command::new(YORE).current_dir(&folder).args(["--data", ".", "admin", "page"]).output();
    let link = String::from_utf8(asked.unwrap().stdout).unwrap();
    let round = |_| {
        let began = Instant::now();
        let quiet = p99_while(&mut bystander, || began.elapsed().as_secs() < SECONDS.into());
        thread::scope(|scope| {
            let page = scope.spawn(|| watch(&link));
            [quiet, p99_while(&mut bystander, || !page.is_finished())]
        })
    };
    let rounds: Vec<_> = (0..3).map(round).collect();
    let [quiet, busy] = [0, 1].map(|which| median(rounds.iter().map(|round| round[which])));
    vec![Row {
        measure: "A bystander's p99 among 19,000 players, with the host's page open",
        found: format!("{busy:.2} ms; {quiet:.2} when quiet"),
        target: "twice quiet, or under 5 ms",
        holds: busy <= 2.0 * quiet || busy < 5.0,
    }]
}
