//! A contest of a thousand: how evenly it starts, and what it does to a bystander.

use std::process::Command;
use std::sync::mpsc;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::company::p99_while;
use crate::player::Player;
use crate::process::{Process, YORE, folder};
use crate::{Row, median};

const ENTRANTS: usize = 1000;
const ROUNDS: usize = 3;
const SECONDS: u64 = 10;

async fn screen(stream: &mut TcpStream) -> String {
    let mut bytes = Vec::new();
    while !bytes.ends_with(b"> ") {
        assert!(stream.read_buf(&mut bytes).await.unwrap() > 0);
    }
    String::from_utf8(bytes).unwrap()
}

/// A person in text, who waits in the lobby and then moves about once a second.
async fn entrant(mut stream: TcpStream, started: mpsc::Sender<Instant>) {
    let mut text = String::new();
    while !text.contains("game 1 of") {
        text = screen(&mut stream).await;
    }
    started.send(Instant::now()).unwrap();
    while !text.contains("is over") {
        tokio::time::sleep(Duration::from_millis(rand::random_range(500..1500))).await;
        let line = match text.rsplit_once("Tunnels lead to ") {
            _ if text.ends_with("hide> ") => "run",
            Some((_, exits)) => exits
                .split([',', ' ', '.'])
                .filter(|it| it.parse::<u8>().is_ok())
                .nth(rand::random_range(0..3))
                .unwrap(),
            None => "contest",
        };
        stream.write_all(format!("{line}\n").as_bytes()).await.unwrap();
        text = screen(&mut stream).await;
    }
}

/// Milliseconds from the first entrant's game to the last's, and the bystander's two p99s.
fn round() -> [f64; 3] {
    let folder = folder();
    let server = Process::yore(folder.path(), "");
    let admin = |arguments: &str| {
        let mut command = Command::new(YORE);
        command.current_dir(folder.path()).args(["admin", "--data", ".", "contest"]);
        assert!(command.args(arguments.split(' ')).output().unwrap().status.success());
    };
    admin(&format!("open bench --lairs 20 --quests 0 --time {SECONDS}s"));
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let (runtime, (started, starts)) = (runtime.unwrap(), mpsc::channel());
    for number in 0..ENTRANTS {
        let stream = runtime.block_on(async {
            let mut stream = TcpStream::connect(server.address).await.unwrap();
            for line in [format!("entrant{number}\n"), "contest\n".into()] {
                stream.write_all(line.as_bytes()).await.unwrap();
                screen(&mut stream).await;
            }
            stream
        });
        runtime.spawn(entrant(stream, started.clone()));
    }
    let mut bystander = Player::join(server.address, "bystander");
    bystander.send("lair 1");
    let mut p99_for = |seconds| {
        let began = Instant::now();
        p99_while(&mut bystander, || began.elapsed().as_secs() < seconds)
    };
    let quiet = p99_for(3);
    // From just before the countdown to just after the deadline.
    let busy = thread::scope(|scope| {
        scope.spawn(|| {
            sleep(Duration::from_millis(100));
            admin("start --countdown 1");
        });
        p99_for(SECONDS + 2)
    });
    let starts: Vec<_> = starts.try_iter().collect();
    assert_eq!(starts.len(), ENTRANTS);
    [(starts[ENTRANTS - 1] - starts[0]).as_secs_f64() * 1000.0, quiet, busy]
}

pub fn measure() -> Vec<Row> {
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| round()).inspect(|it| eprintln!("contest: {it:.2?}")).collect();
    let [spread, quiet, busy] = [0, 1, 2].map(|i| median(rounds.iter().map(|round| round[i])));
    vec![
        Row {
            measure: "From the first to the last of 1,000 entrants getting game 1",
            found: format!("{spread:.0} ms"),
            target: "250 ms or less",
            holds: spread <= 250.0,
        },
        Row {
            measure: "A bystander's p99 during that contest",
            found: format!("{busy:.2} ms; {quiet:.2} when quiet"),
            target: "twice quiet, or under 5 ms",
            holds: busy <= 2.0 * quiet || busy < 5.0,
        },
    ]
}
