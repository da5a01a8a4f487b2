//! Full-screen players over SSH: what each costs, and what SSH clients can do to everybody else.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use russh::client::{self, Handle, Msg};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};
use tokio::runtime::{Builder, Runtime};
use tokio::time::{sleep, timeout};

use crate::company::p99_while;
use crate::player::Player;
use crate::process::{Process, folder};
use crate::{Row, median};

const PLAYERS: usize = 500;
const STEPS: usize = 40;
/// Longer than the server's least time between frames, so that every step is drawn.
const STEP_GAP: Duration = Duration::from_millis(250);
const KEYS: usize = 41;
const KEY_GAP: Duration = Duration::from_millis(60);
const HANDSHAKES: usize = 200;
const ROUNDS: usize = 5;
/// Its two squares at the start have nothing beside them.
const QUIET_QUEST: &str = "quest 4";

/// The server is this program's own child.
struct AnyHost;

impl client::Handler for AnyHost {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub struct Ssh {
    pub channel: Channel<Msg>,
    _handle: Handle<AnyHost>,
}

impl Ssh {
    pub async fn shell(address: SocketAddr, has_terminal: bool) -> Self {
        Self::shell_with_window(address, has_terminal, client::Config::default().window_size).await
    }

    pub async fn shell_with_window(address: SocketAddr, has_terminal: bool, window: u32) -> Self {
        let mut config = client::Config::default();
        (config.nodelay, config.window_size) = (true, window);
        let mut handle = client::connect(Arc::new(config), address, AnyHost).await.unwrap();
        handle.authenticate_none("me").await.unwrap();
        let channel = handle.channel_open_session().await.unwrap();
        if has_terminal {
            channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
        }
        channel.request_shell(false).await.unwrap();
        let mut ssh = Self { channel, _handle: handle };
        ssh.frame().await;
        ssh
    }

    pub async fn frame(&mut self) -> String {
        loop {
            if let ChannelMsg::Data { data } = self.channel.wait().await.unwrap() {
                return String::from_utf8_lossy(&data).into();
            }
        }
    }

    pub async fn press(&mut self, keys: &str) -> String {
        self.channel.data(keys.as_bytes()).await.unwrap();
        self.frame().await
    }

    /// Returns the bytes of each step's frame.
    async fn pace(&mut self) -> Vec<f64> {
        let mut sizes = Vec::new();
        for key in ["w", "s"].into_iter().cycle().take(STEPS) {
            sleep(STEP_GAP.mul_f64(1.0 + rand::random::<f64>())).await;
            let frame = self.press(key).await;
            assert!(frame.contains('H'), "{frame:?}");
            sizes.push(frame.len() as f64);
        }
        sizes
    }
}

fn start(folder: &tempfile::TempDir) -> (Process, SocketAddr, Runtime) {
    let mut server = Process::yore(folder.path(), "");
    let [_web, ssh] = [server.next_port(), server.next_port()];
    (server, ssh, Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap())
}

pub fn cost() -> Vec<Row> {
    let folder = folder();
    let (server, address, runtime) = start(&folder);
    let idle_kib = server.resident_kib();
    let mut players = runtime.block_on(join_all((0..PLAYERS).map(async |number| {
        let mut ssh = Ssh::shell(address, true).await;
        for line in [&format!("player{number}"), "help", QUIET_QUEST] {
            ssh.press(&format!("{line}\r")).await;
        }
        ssh
    })));
    let cpu_before = server.cpu_seconds();
    let sizes = runtime.block_on(join_all(players.iter_mut().map(Ssh::pace))).concat();
    let micros = 1e6 * (server.cpu_seconds() - cpu_before) / sizes.len() as f64;
    let (bytes, kib) = (median(sizes), (server.resident_kib() - idle_kib) / PLAYERS as f64);
    vec![
        Row {
            measure: "Bytes for a quiet step of a full-screen quest, at 80x24 in colour",
            found: format!("{bytes:.0}"),
            target: "300 or fewer",
            holds: bytes <= 300.0,
        },
        Row {
            measure: "CPU for that step, over SSH",
            found: format!("{micros:.0} µs"),
            target: "500 µs or less",
            holds: micros <= 500.0,
        },
        Row {
            measure: "Resident memory for each of 500 full-screen players over SSH",
            found: format!("{kib:.0} KiB"),
            target: "400 KiB or less",
            holds: kib <= 400.0,
        },
    ]
}

/// From a key to the first frame after it, at a quick person's pace.
pub fn keys() -> Vec<Row> {
    let folder = folder();
    let (_server, address, runtime) = start(&folder);
    let kinds = [
        ("Median time from a key to the screen over SSH: a step", QUIET_QUEST, "", "w", "H"),
        ("The same for a fight's first blow", QUIET_QUEST, "dd", "a", "deals out"),
        ("The same for an arrow in a lair", "lair 7", "", "\x1b[C", "> move 18"),
    ];
    let row = |(measure, game, approach, key, answer): (_, &str, &str, &str, &str)| {
        let time = async |_| {
            let mut ssh = Ssh::shell(address, true).await;
            ssh.press(&format!("player{}\r{game}\r{approach}", rand::random::<u32>())).await;
            while timeout(KEY_GAP, ssh.frame()).await.is_ok() {}
            let pressed = Instant::now();
            let frame = ssh.press(key).await;
            let took = pressed.elapsed().as_secs_f64() * 1000.0;
            assert!(frame.contains(answer), "{frame:?}");
            took
        };
        let millis = median((0..KEYS).map(|round| runtime.block_on(time(round))));
        Row {
            measure,
            found: format!("{millis:.2} ms"),
            target: "under 10 ms",
            holds: millis < 10.0,
        }
    };
    kinds.map(row).into()
}

/// The bystander's p99 when quiet, in the handshakes and beside the deaf client, and the KiB that
/// each of those two added.
fn round() -> [f64; 5] {
    let folder = folder();
    let (server, address, runtime) = start(&folder);
    let mut bystander = Player::join(server.address, "bystander");
    bystander.send("lair 1");
    let began = Instant::now();
    let quiet = p99_while(&mut bystander, || began.elapsed().as_secs() < 2);

    let idle_kib = server.resident_kib();
    let flood = runtime.spawn(async move {
        let deaf = Ssh::shell(address, false).await;
        let lines = format!("deaf\n{}", "help\n".repeat(1_000_000));
        assert!(
            timeout(Duration::from_secs(3), deaf.channel.data(lines.as_bytes())).await.is_err()
        );
    });
    let beside_deaf = p99_while(&mut bystander, || !flood.is_finished());
    runtime.block_on(flood).unwrap();
    let deaf_kib = server.peak_kib() - idle_kib;

    let idle_kib = server.resident_kib();
    let rush = runtime.spawn(join_all((0..HANDSHAKES).map(move |_| Ssh::shell(address, true))));
    let in_rush = p99_while(&mut bystander, || !rush.is_finished());
    assert_eq!(runtime.block_on(rush).unwrap().len(), HANDSHAKES);
    [quiet, in_rush, beside_deaf, server.peak_kib() - idle_kib, deaf_kib]
}

pub fn others() -> Vec<Row> {
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| round()).inspect(|it| eprintln!("ssh: {it:.2?}")).collect();
    let [quiet, in_rush, beside_deaf, rush_kib, deaf_kib] =
        [0, 1, 2, 3, 4].map(|i| median(rounds.iter().map(|round| round[i])));
    let row = |measure, p99: f64, kib: f64, target, most_kib| Row {
        measure,
        found: format!("{p99:.2} ms; {quiet:.2} when quiet; {:.1} MiB added", kib / 1024.0),
        target,
        holds: (p99 <= 2.0 * quiet || p99 < 10.0) && kib <= most_kib,
    };
    vec![
        row(
            "A bystander's p99 during 200 SSH handshakes at once",
            in_rush,
            rush_kib,
            "twice quiet, or under 10 ms; 400 KiB each",
            400.0 * HANDSHAKES as f64,
        ),
        row(
            "The same beside an SSH client that floods and never reads",
            beside_deaf,
            deaf_kib,
            "twice quiet, or under 10 ms; 4 MiB",
            4096.0,
        ),
    ]
}
