//! What chat, watchers and password logins do to a bystander's reply time.

use std::net::SocketAddr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::OwnedWriteHalf;

use crate::player::{Player, next_in_lair};
use crate::process::{Process, folder};
use crate::{Row, median, quantile};

const PLAYERS: usize = 5000;
const TALKERS: usize = 50;
const WATCHERS: usize = 500;
const LOGINS: usize = 200;
const SPELL: Duration = Duration::from_secs(5);

static IS_BUSY: AtomicBool = AtomicBool::new(false);
static BYTES_HEARD: AtomicU64 = AtomicU64::new(0);

/// A text client that reads all that it is sent.
async fn listener(address: SocketAddr, lines: String) -> OwnedWriteHalf {
    let (mut reader, mut writer) = TcpStream::connect(address).await.unwrap().into_split();
    writer.write_all(lines.as_bytes()).await.unwrap();
    tokio::spawn(async move {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = reader.read(&mut buffer).await {
            BYTES_HEARD.fetch_add(count as u64, Relaxed);
        }
    });
    writer
}

/// A line a second, which is as fast as the server allows.
async fn talk(mut writer: OwnedWriteHalf) {
    tokio::time::sleep(Duration::from_millis(rand::random_range(0..1000))).await;
    let line = b"say Has anybody found the gold yet? I keep falling in.\n";
    while !IS_BUSY.load(Relaxed) || writer.write_all(line).await.is_ok() {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

/// Ten turns a second while the room is busy.
fn perform(mut star: Player) {
    let mut reply = Value::Null;
    loop {
        if IS_BUSY.load(Relaxed) {
            reply = star.ask(next_in_lair(&reply, &format!("lair {}", rand::random::<u32>()))).0;
        }
        sleep(Duration::from_millis(100));
    }
}

pub fn p99_while(bystander: &mut Player, lasts: impl Fn() -> bool) -> f64 {
    let mut times = Vec::new();
    while lasts() {
        times.push(bystander.ask("look").1);
        sleep(Duration::from_millis(2));
    }
    quantile(times, 0.99)
}

fn p99_for_a_spell(bystander: &mut Player) -> f64 {
    let began = Instant::now();
    p99_while(bystander, || began.elapsed() < SPELL)
}

fn p99_during_logins(bystander: &mut Player, address: SocketAddr) -> f64 {
    let waiting: Vec<_> =
        (0..LOGINS).map(|n| Player::join(address, &format!("guarded{n}"))).collect();
    let log_in = |mut player: Player| thread::spawn(move || player.ask("secret").0);
    let logins: Vec<_> = waiting.into_iter().map(log_in).collect();
    let p99 = p99_while(bystander, || !logins.iter().all(|login| login.is_finished()));
    logins.into_iter().for_each(|login| assert_eq!(login.join().unwrap()["screen"], "lobby"));
    p99
}

pub fn measure() -> Vec<Row> {
    let folder = folder();
    let server = Process::yore(folder.path(), "");
    let address = server.address;
    for n in 0..LOGINS {
        let mut player = Player::join(address, &format!("guarded{n}"));
        ["register", "secret", "secret"].iter().for_each(|line| drop(player.ask(line)));
    }
    let (star, mut bystander) = (Player::join(address, "star"), Player::join(address, "bystander"));
    ["notices on", "lair 1"].iter().for_each(|line| drop(bystander.ask(line)));

    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build();
    let runtime = runtime.unwrap();
    let join = |n| format!("fan{n}\n{}", if n < WATCHERS { "watch star\n" } else { "" });
    let mut crowd: Vec<_> =
        (0..PLAYERS).map(|n| runtime.block_on(listener(address, join(n)))).collect();
    crowd.drain(PLAYERS - TALKERS..).for_each(|talker| drop(runtime.spawn(talk(talker))));

    thread::spawn(|| perform(star));

    let round = |_| {
        let mut phase = |is_busy| {
            IS_BUSY.store(is_busy, Relaxed);
            sleep(Duration::from_secs(2));
            let heard = BYTES_HEARD.load(Relaxed);
            let alone = p99_for_a_spell(&mut bystander);
            let megabytes = (BYTES_HEARD.load(Relaxed) - heard) as f64 / 1e6;
            assert_eq!(megabytes > 10.0, is_busy, "the crowd heard {megabytes} MB");
            [alone, p99_during_logins(&mut bystander, address)]
        };
        let times = [phase(false), phase(true)].concat();
        eprintln!("company: p99 quiet, with logins, busy, busy with logins: {times:.2?} ms");
        times
    };
    let rounds: Vec<_> = (0..3).map(round).collect();
    IS_BUSY.store(false, Relaxed);
    sleep(Duration::from_millis(200));
    let [quiet, logins, busy, both] =
        [0, 1, 2, 3].map(|i| median(rounds.iter().map(|round| round[i])));
    let row = |measure, p99: f64| Row {
        measure,
        found: format!("{p99:.2} ms; {quiet:.2} when quiet"),
        target: "twice quiet, or under 5 ms",
        holds: p99 <= 2.0 * quiet || p99 < 5.0,
    };
    vec![
        row("A bystander's p99 among 5,000 players, 50 talking and 500 watching one game", busy),
        row("The same in a quiet room, during 200 password logins at once", logins),
        row("The same with the talk, the watchers and the logins together", both),
    ]
}
