//! Ten minutes of players who join, play, flood, stall and vanish. Nothing may pile up.

use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::process::Command;
use std::time::{Duration, Instant, SystemTime};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use yore_mud::{Server, Settings};

use crate::long_contest::run;
use crate::process::{Process, folder};
use crate::{Row, median};

const MINUTES: u64 = 10;
const VISITORS: usize = 200;
/// Few enough that takeovers are common.
const NAMES: u32 = 600;
const SETTINGS: &str = "server = { listen = '127.0.0.1:0', data = '.' }
    storage = { keep_replays = 5000, backup_folder = '.', keep_backups = 3 }
    limits = { login_timeout_secs = 2, idle_timeout_secs = 3, write_timeout_secs = 2 }";

/// With this variable set, the benchmark's program is the soak's server.
pub const SERVER: &str = "YORE_SOAK_SERVER";

/// Serves with a date that gains a day each minute, so that each minute has a backup.
pub fn serve() -> ! {
    let (date, began) = (SystemTime::now(), Instant::now());
    let settings: Settings = SETTINGS.parse().unwrap();
    let settings = settings
        .with_clock(move || date + began.elapsed() * 24 * 60, move || date + began.elapsed());
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let server = Server::start(&settings).await.unwrap();
        println!("Listening on {}", server.address());
        println!("Web on http://{}", server.web_address().unwrap());
        std::future::pending().await
    })
}

fn name() -> String {
    format!("soaker{}", rand::random_range(0..NAMES))
}

fn some_play() -> String {
    let line = |_| match rand::random_range(0..40) {
        room @ 1..=20 => format!("{room}\n"),
        21 => format!("say hello\ntell {} psst\n", name()),
        22 => format!("lobby\nwatch {}\n", name()),
        23 => "lobby\nquest\nwwdd\n".into(),
        24 => "lobby\ndaily\n".into(),
        25 => "top\nhistory\nwho\n".into(),
        32 => "lobby\ncontest\ncontest\n".into(),
        26..=28 => "a\nddw\n".into(),
        29..=31 => "hide\n".into(),
        _ => "lair\n".into(),
    };
    (0..rand::random_range(1..150)).map(line).collect()
}

async fn visit(address: SocketAddr) -> io::Result<()> {
    let mut stream = TcpStream::connect(address).await?;
    let (mut reader, mut writer) = stream.split();
    let login = format!("{}{}\n", if rand::random() { "json\n" } else { "" }, name());
    let (lines, reads) = match rand::random_range(0..40) {
        0 => (String::new(), true),
        1 => (login + &"help\n".repeat(20_000), false),
        2 => (login + &"look\n".repeat(5000) + "quit\n", true),
        3..=12 => (login + &some_play(), true),
        13..=22 => {
            // Vanishes with replies unread, which resets the connection.
            writer.write_all((login + &some_play()).as_bytes()).await?;
            return reader.read_u8().await.map(drop);
        }
        _ => (login + &some_play() + "quit\n", true),
    };
    let read = async {
        if reads {
            let _ = tokio::io::copy(&mut reader, &mut tokio::io::sink()).await;
        } else {
            sleep(Duration::from_secs(4)).await;
        }
    };
    tokio::join!(writer.write_all(lines.as_bytes()), read).0
}

fn metric(web: SocketAddr, name: &str) -> f64 {
    let (mut stream, mut text) = (std::net::TcpStream::connect(web).unwrap(), String::new());
    stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
    stream.read_to_string(&mut text).unwrap();
    let values = text.lines().filter(|line| line.starts_with(name));
    values.map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap()).sum()
}

pub fn measure() -> Vec<Row> {
    let folder = folder();
    let mut program = Command::new(std::env::current_exe().unwrap());
    let mut server = Process::start(program.current_dir(folder.path()).env(SERVER, "1"));
    let (address, web) = (server.address, server.next_port());
    run(folder.path(), "admin contest open Soak --drop-in --repeat --time 1m");
    let at_rest = || {
        std::thread::sleep(Duration::from_secs(6));
        (server.descriptors(), metric(web, "yore_tasks"))
    };
    let before = at_rest();

    let runtime = tokio::runtime::Runtime::new().unwrap();
    let end = Instant::now() + Duration::from_secs(60 * MINUTES);
    for _ in 0..VISITORS {
        runtime.spawn(async move {
            while Instant::now() < end {
                let _ = timeout(Duration::from_secs(5), visit(address)).await;
                sleep(Duration::from_millis(rand::random_range(0..1000))).await;
            }
        });
    }
    let minute = |minute| {
        let mib = median((0..12).map(|_| {
            std::thread::sleep(Duration::from_secs(5));
            server.resident_kib() / 1024.0
        }));
        let (descriptors, tasks) = (server.descriptors(), metric(web, "yore_tasks"));
        eprintln!("soak: minute {minute}, {mib:.1} MiB, {descriptors} descriptors, {tasks} tasks");
        mib
    };
    let memory: Vec<_> = (1..=MINUTES).map(minute).collect();
    drop(runtime);

    let (after, halfway, last) =
        (at_rest(), memory[memory.len() / 2 - 1], memory[memory.len() - 1]);
    let [connections, commands, games] =
        ["yore_accepted_connections", "yore_commands", "yore_games"].map(|name| metric(web, name));
    let db = rusqlite::Connection::open(folder.path().join("yore.db")).unwrap();
    let rounds: u32 = db.query_row("SELECT count(*) FROM contests", [], |row| row.get(0)).unwrap();
    let names = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let backups = names.filter(|name| name.to_string_lossy().starts_with("yore-")).count();
    vec![
        Row {
            measure: "Soak: rounds played, and backups kept",
            found: format!("{rounds} and {backups}"),
            target: "one a minute, and 3",
            holds: u64::from(rounds) >= MINUTES && backups == 3,
        },
        Row {
            measure: "Soak: resident memory in minute 5 and minute 10",
            found: format!(
                "{halfway:.1} and {last:.1} MiB, over {connections} connections, {commands} \
                 commands and {games} games"
            ),
            target: "within a tenth",
            holds: last <= 1.1 * halfway,
        },
        Row {
            measure: "Soak: descriptors and tasks at rest, before and after",
            found: format!("{before:?} and {after:?}"),
            target: "the same",
            holds: before == after,
        },
    ]
}
