//! The instructions for each command, as callgrind counts them. Noise does not move this figure.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;
use std::{env, fs};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::Row;
use crate::player::Player;
use crate::process::{Process, YORE, folder};

const COMMANDS: u32 = 20_000;

pub fn measure() -> Vec<Row> {
    let row = |measure, play, target, most| {
        let each = (count(play, COMMANDS) - count(play, 0)) / f64::from(COMMANDS);
        Row { measure, found: format!("{each:.0}"), target, holds: each <= most }
    };
    vec![
        row("Instructions for a command: practice lairs, JSON", lairs, "13,500 or fewer", 13_500.0),
        row("The same, practice quests in text", quests, "13,000 or fewer", 13_000.0),
    ]
}

/// Counts all that a server does from its start to its stop, with one client who sends so many
/// commands. `YORE` names another build to count.
fn count(play: fn(&Process, u32), commands: u32) -> f64 {
    let folder = folder();
    let mut callgrind = Command::new("valgrind");
    callgrind.current_dir(folder.path()).args(["--tool=callgrind", "--callgrind-out-file=profile"]);
    callgrind.arg(env::var("YORE").unwrap_or(YORE.into()));
    let server = Process::start(callgrind.args(["--listen", "127.0.0.1:0", "--data", "."]));
    play(&server, commands);
    server.stop();
    let profile = fs::read_to_string(folder.path().join("profile")).unwrap();
    profile.lines().find_map(|line| line.strip_prefix("summary: ")).unwrap().parse().unwrap()
}

/// Takes a random tunnel, and runs from the dragon.
fn lairs(server: &Process, commands: u32) {
    let (mut player, mut dice) =
        (Player::join(server.address, "ann"), ChaCha8Rng::seed_from_u64(1));
    let mut reply = serde_json::Value::Null;
    for seed in 0..commands {
        let choice =
            if reply["state"]["dragon_here"] == true { 0 } else { dice.random_range(0..3) };
        let command =
            reply["actions"][choice].as_str().map_or(format!("lair {seed}"), String::from);
        reply = player.ask(&command).0;
    }
}

/// Takes a random step, and always attacks.
fn quests(server: &Process, commands: u32) {
    let (mut stream, mut dice) =
        (TcpStream::connect(server.address).unwrap(), ChaCha8Rng::seed_from_u64(1));
    let mut ask = |line: &str| {
        stream.write_all(format!("{line}\n").as_bytes()).unwrap();
        let (mut screen, mut buffer) = (String::new(), [0; 4096]);
        while !["lobby> ", "potion: ", "potion): "].iter().any(|prompt| screen.ends_with(prompt)) {
            let length = stream.read(&mut buffer).ok().filter(|&length| length > 0).unwrap();
            screen += str::from_utf8(&buffer[..length]).unwrap();
        }
        screen
    };
    let mut screen = ask("ann");
    for seed in 0..commands {
        screen = match &screen {
            lobby if lobby.ends_with("lobby> ") => ask(&format!("quest {seed}")),
            fight if fight.ends_with("potion): ") => ask("a"),
            _ => ask(["w", "a", "s", "d"][dice.random_range(0..4)]),
        };
    }
}
