//! What clients that ask for costly things do to everybody else.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::player::Player;
use crate::process::{Process, folder};
use crate::{Row, median};

const LOOPING: usize = 100;
const SPELL: Duration = Duration::from_secs(4);
const UNREAD: usize = 1000;
pub const MEMORY_CAP: u64 = 400_000_000;

/// What each of the looping clients does, again and again.
enum Loop {
    Lines(Vec<String>),
    LogIn,
    Register,
    Wall,
}

/// Plays a ranked quest of 10,000 turns, and returns its id.
fn longest_quest(address: SocketAddr) -> u64 {
    let mut player = Player::join(address, "pacer");
    loop {
        let mut reply = player.ask("quest").0;
        while reply["screen"] == "quest" && reply["state"]["fight"].is_null() {
            reply = player.ask(&if reply["state"]["y"] == 0 { "ws" } else { "sw" }.repeat(10)).0;
        }
        match reply["result"]["id"].as_u64() {
            Some(id) => return id,
            None => player.send("abandon"),
        }
    }
}

/// Plays a ranked lair of 10,000 turns, and returns its id. It slays the dragon in the first
/// rooms or gives up, and then paces between two of them.
fn longest_lair(address: SocketAddr) -> u64 {
    let mut player = Player::join(address, "wanderer");
    loop {
        let mut reply = player.ask("lair").0;
        let [home, next] = [&reply["state"]["room"], &reply["state"]["exits"][0]].map(Clone::clone);
        while reply["screen"] == "lair" {
            let line = match &reply["state"] {
                state if state["dragon_here"] == true => "cast".into(),
                _ if reply["events"][0]["kind"] == "bats" || reply["ok"] == false => {
                    "abandon".into()
                }
                state if state["room"] == home => format!("{next} {home} ").repeat(10),
                _ => home.to_string(),
            };
            reply = player.ask(&line).0;
        }
        if reply["result"]["cause"] == "exhausted" {
            return reply["result"]["id"].as_u64().unwrap();
        }
    }
}

impl Loop {
    fn run(&self, name: &str, [address, web]: [SocketAddr; 2], mut goes_on: impl FnMut() -> bool) {
        let mut player = Player::join(address, name);
        let mut is_guarded = false;
        while goes_on() {
            match self {
                Self::Lines(lines) => lines.iter().for_each(|line| player.send(line)),
                Self::LogIn => player = Player::join(address, name),
                Self::Register => {
                    player.send("register");
                    (0..2 + usize::from(is_guarded)).for_each(|_| player.send("secret"));
                    is_guarded = true;
                }
                Self::Wall => {
                    let mut stream = TcpStream::connect(web).unwrap();
                    stream.write_all(b"GET /board.json HTTP/1.0\r\n\r\n").unwrap();
                    assert!(io::read_to_string(stream).unwrap().contains("200 OK"));
                }
            }
        }
    }
}

/// The median milliseconds of the bystander's `look`, and of a login with a password.
fn time_others(bystander: &mut Player, address: SocketAddr) -> [f64; 2] {
    let (began, mut looks) = (Instant::now(), Vec::new());
    while began.elapsed() < SPELL {
        looks.push(bystander.ask("look").1);
        sleep(Duration::from_millis(2));
    }
    let log_in = |_| {
        let began = Instant::now();
        assert_eq!(Player::from_elsewhere(address, "owner").ask("secret").0["screen"], "lobby");
        began.elapsed().as_secs_f64() * 1000.0
    };
    [median(looks), median((0..15).map(log_in))]
}

pub fn loops() -> Vec<Row> {
    let folder = folder();
    let mut server = Process::yore(folder.path(), "");
    let addresses @ [address, _] = [server.address, server.next_port()];
    let replay = format!("replay {}", longest_quest(address));
    let review = format!("review {}", longest_lair(address));
    let mut owner = Player::from_elsewhere(address, "owner");
    for line in [["lair", "abandon"].repeat(10), vec!["register", "secret", "secret"]].concat() {
        owner.send(line);
    }
    let mut bystander = Player::join(address, "bystander");
    bystander.send("lair 1");
    let [_, quiet_login] = time_others(&mut bystander, address);

    let lines = |lines: &[&str]| Loop::Lines(lines.iter().map(|&line| line.into()).collect());
    let kinds = [
        (
            "A bystander while 100 clients open and leave a replay of 10,000 turns",
            lines(&[&replay, "lobby"]),
        ),
        ("The same while they read all of it", lines(&[&replay, "all"])),
        ("The same while they `review` a lair of 10,000 turns", lines(&[&review])),
        ("The same while they ask for `history`", lines(&["history owner"])),
        ("The same while they log in", Loop::LogIn),
        ("The same while they `register`", Loop::Register),
        ("The same while they load the wall", Loop::Wall),
    ];
    let row = |(kind, (measure, each)): (usize, (_, Loop))| {
        let (is_over, rounds) = (AtomicBool::new(false), AtomicU64::new(0));
        let goes_on = || {
            rounds.fetch_add(1, Relaxed);
            !is_over.load(Relaxed)
        };
        let [look, login] = thread::scope(|scope| {
            for number in 0..LOOPING {
                let (name, each) = (format!("loop{kind}-{number}"), &each);
                scope.spawn(move || each.run(&name, addresses, goes_on));
            }
            sleep(Duration::from_secs(1));
            let times = time_others(&mut bystander, address);
            is_over.store(true, Relaxed);
            times
        });
        eprintln!("costly: {measure}: {} rounds", rounds.into_inner());
        Row {
            measure,
            found: format!(
                "`look` {look:.2} ms; login {login:.0} ms, and {quiet_login:.0} when quiet"
            ),
            target: "under 10 ms; ten times quiet",
            holds: look < 10.0 && login <= 10.0 * quiet_login,
        }
    };
    kinds.into_iter().enumerate().map(row).collect()
}

pub fn unread() -> Vec<Row> {
    let folder = folder();
    let server = Process::yore_within(folder.path(), MEMORY_CAP);
    let (address, id) = (server.address, longest_quest(server.address));
    let idle_kib = server.resident_kib();
    let ask = |number| {
        let mut stream = TcpStream::connect(address).unwrap();
        write!(stream, "json\ndeaf{number}\nreplay {id}\nall\n").unwrap();
        stream
    };
    let deaf: Vec<_> = (0..UNREAD).map(ask).collect();
    let (mut reader, mut other) = (ask(UNREAD), Player::join(address, "other"));
    let reading = thread::spawn(move || {
        reader.write_all(b"quit\n").unwrap();
        let mut text = String::new();
        reader.read_to_string(&mut text).unwrap();
        text.matches(r#"{"command":"#).count()
    });
    let (began, mut games) = (Instant::now(), 0);
    while began.elapsed() < Duration::from_secs(20) {
        other.send("lair");
        games += u32::from(other.ask("abandon").0["result"]["id"].is_u64());
        sleep(Duration::from_millis(100));
    }
    let (turns, megabytes) = (reading.join().unwrap(), (server.peak_kib() - idle_kib) * 1024e-6);
    drop(deaf);
    vec![Row {
        measure: "Memory added by 1,000 clients that ask for all of that replay and never read, under a 400 MB cap",
        found: format!(
            "{megabytes:.0} MB at most; meanwhile {games} games played, and {turns} turns read"
        ),
        target: "under 120 MB; others play on",
        holds: megabytes < 120.0 && games > 100 && turns == 10_000,
    }]
}
