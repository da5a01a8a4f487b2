//! A seeded walk that crosses the host's commands with twenty restless players, with locks, a tight
//! disk and SIGKILL. Faults of contests lie in such crossings, and not in any one command.
//!
//! For a long one: `WALK_SEED=2 WALK_STEPS=600 cargo test --test server contest_walk`

use std::collections::{BTreeMap, HashMap};
use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, mpsc};
use std::{env, thread};

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::{TIMEOUT, Yore, eventually};

const PLAYERS: usize = 20;

/// A result that a player was given an id for.
#[derive(Debug)]
struct Told {
    id: i64,
    player: String,
    /// The name of its contest, or null.
    contest: Value,
    /// The host's step at which the player's connection began.
    since: usize,
}

/// A command of the host's that may delete results. A field that is `None` fits all.
struct Removal {
    step: usize,
    player: Option<String>,
    contest: Option<String>,
}

struct Room {
    address: Mutex<SocketAddr>,
    step: AtomicUsize,
    /// Holds the socket of each player whose last reply came from a contest's game.
    in_contest_games: Mutex<BTreeMap<String, TcpStream>>,
    told: Mutex<Vec<Told>>,
}

/// One connection. Each method gives `None` once it is broken, as after a kick or a kill.
struct Connection<'a> {
    stream: BufReader<TcpStream>,
    room: &'a Room,
    name: &'a str,
    since: usize,
    /// Replies that the player has not read yet.
    unread: usize,
    last: Value,
}

impl<'a> Connection<'a> {
    fn open(room: &'a Room, name: &'a str) -> Option<Self> {
        let since = room.step.load(SeqCst);
        let stream = TcpStream::connect(*room.address.lock().unwrap()).ok()?;
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        let stream = BufReader::new(stream);
        let mut connection = Self { stream, room, name, since, unread: 0, last: Value::Null };
        connection.send("json")?;
        connection.ask(name).map(|()| connection)
    }

    fn send(&mut self, line: &str) -> Option<()> {
        self.unread += 1;
        self.stream.get_mut().write_all(format!("{line}\n").as_bytes()).ok()
    }

    fn ask(&mut self, line: &str) -> Option<()> {
        self.send(line)?;
        while self.unread > 0 {
            let line = (&mut self.stream).lines().next()?.ok()?;
            let Ok(message) = line.parse::<Value>() else { continue };
            assert_ne!(message["reason"], "fault");
            if let Some(id) = message["result"]["id"].as_i64() {
                let in_contest = message["result"]["mode"] == "contest";
                let contest =
                    if in_contest { message["contest"]["name"].clone() } else { Value::Null };
                let told = Told { id, player: self.name.into(), contest, since: self.since };
                self.room.told.lock().unwrap().push(told);
            }
            if message["type"] == "reply" {
                let mut in_games = self.room.in_contest_games.lock().unwrap();
                in_games.remove(self.name);
                if message["actions"].is_array() && message["contest"].is_object() {
                    in_games.insert(self.name.into(), self.stream.get_ref().try_clone().unwrap());
                }
                (self.unread, self.last) = (self.unread - 1, message);
            }
        }
        Some(())
    }

    fn act(&mut self, random: &mut ChaCha8Rng) -> Option<()> {
        let moves = self.last["actions"].as_array().filter(|moves| !moves.is_empty());
        let a_move = moves.map(|moves| moves[random.random_range(0..moves.len())].clone());
        let a_move = a_move.as_ref().and_then(Value::as_str).unwrap_or("contest");
        match random.random_range(0..20) {
            0 => None,
            1 => self.ask("contest leave"),
            2 => self.ask("lobby"),
            3 => self.ask("lair"),
            4 => self.ask("abandon"),
            // The player stalls, and reads the reply only with their next command.
            5 | 6 => self.send(a_move),
            7 => Self::open(self.room, self.name).map(|takeover| *self = takeover),
            _ => self.ask(a_move),
        }
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        // The room may hold a clone of the socket, which would keep it open.
        let _ = self.stream.get_ref().shutdown(Shutdown::Both);
    }
}

fn play(room: &Room, name: &str, mut random: ChaCha8Rng, turns: &mpsc::Receiver<()>) {
    let mut connection = None;
    for () in turns {
        for _ in 0..4 {
            let open = connection.or_else(|| Connection::open(room, name));
            connection = open.and_then(|mut it| it.act(&mut random).map(|()| it));
        }
    }
}

/// Chooses the host's next command. Half of those about a player are about one in mid-game.
fn host_command(
    random: &mut ChaCha8Rng,
    room: &Room,
    mut contests: Vec<String>,
) -> (String, Option<Removal>) {
    let (step, number) = (room.step.load(SeqCst), random.random_range(0..2 * PLAYERS));
    let in_game = room.in_contest_games.lock().unwrap().keys().cycle().nth(number).cloned();
    let player = in_game.filter(|_| number >= PLAYERS).unwrap_or(format!("p{}", number % PLAYERS));
    let named = contests.iter().cycle().nth(number).cloned().unwrap_or("Nothing".into());
    let latest = contests.pop();
    let removal = |player, contest| Some(Removal { step, player, contest });
    let flags =
        ["--time 2s", "--drop-in --time 3s", "--time 1h --tiebreak turns", "--drop-in --time 1h"];
    // Long contests keep most players in mid-game, where a crossing can do harm.
    let lairs = if step.is_multiple_of(5) { 4 } else { 100 };
    let command = match random.random_range(0..29) {
        0..5 => {
            format!("contest open C{step} --lairs {lairs} --quests 0 {}", flags[step % flags.len()])
        }
        5..9 => format!("contest start --countdown {}", step % 2),
        9..12 => format!("contest admit {player}"),
        12..16 => return (format!("contest remove {player} --yes"), removal(Some(player), latest)),
        16 => "contest extend 1s".into(),
        17 | 18 => "contest stop".into(),
        19 => return ("contest cancel --yes".into(), removal(None, latest)),
        20 => return (format!("forget {player} --yes"), removal(Some(player), None)),
        21 => format!("kick {player}"),
        22 => return (format!("contest cancel {named} --yes"), removal(None, Some(named))),
        23 => format!("rename {player} {player}-{step}"),
        24 => format!("group move Class {player}"),
        25 => format!("contest open C{step} --for Class --lairs 100 --quests 0 --time 5s"),
        26 => "group remove Class".into(),
        _ => "contest show".into(),
    };
    (command, None)
}

fn contest_names(yore: &Yore) -> Vec<String> {
    let list = yore.run_ok("admin contest list");
    list.lines().filter_map(|line| Some(line.split_once(": ")?.0.to_owned())).collect()
}

/// These hold in every state that reaches the disk.
#[track_caller]
fn check_database(yore: &Yore) {
    let faults = [
        ("a save has outlived its entry",
         "saves WHERE slot = 'contest' AND NOT EXISTS (
              SELECT 1 FROM entrants JOIN contests ON id = contest
              WHERE entrants.player = saves.player AND series = 'contest ' || id)"),
        ("a game is stored twice",
         "results WHERE series IS NOT NULL GROUP BY player, series, series_number HAVING count(*) > 1"),
        ("an entry's totals are not those of its games",
         "entrants WHERE (games, games, wins) != (
              SELECT count(*), coalesce(max(series_number), 0), count(*) FILTER (WHERE cause = 'gold')
              FROM results WHERE results.player = entrants.player AND series = 'contest ' || contest)"),
        ("a result has no entry",
         "results WHERE series IS NOT NULL AND (player, series) NOT IN (
              SELECT player, 'contest ' || contest FROM entrants JOIN contests ON id = contest)"),
    ];
    let db = yore.database();
    for (fault, rows) in faults {
        assert!(
            !db.prepare(&format!("SELECT 1 FROM {rows}")).unwrap().exists([]).unwrap(),
            "{fault}"
        );
    }
}

/// Checks that `show`, the export and, for the latest contest, the wall have the same table.
fn check_standings(yore: &Yore) {
    let cells = |row: &Value| json!([row["league"], row["name"], row["wins"], row["played"]]);
    let mut exported = Vec::new();
    for name in contest_names(yore) {
        let export: Value =
            yore.run_ok(&format!("export --contest {name} --format json")).parse().unwrap();
        exported = export.as_array().unwrap().iter().map(cells).collect();
        let show = yore.run_ok(&format!("admin contest show {name}"));
        let row = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
            [league @ ("people" | "bots"), _, name, wins, played, ..] => Some(json!([
                league,
                name,
                wins.parse::<u32>().unwrap(),
                played.parse::<u32>().unwrap()
            ])),
            _ => None,
        };
        assert_eq!(show.lines().filter_map(row).collect::<Vec<_>>(), exported, "{name}");
    }
    let wall: Value = yore.get("/board.json").split_once("\r\n\r\n").unwrap().1.parse().unwrap();
    assert_eq!(
        wall["contest"]["rows"].as_array().unwrap().iter().map(cells).collect::<Vec<_>>(),
        exported
    );
}

#[test]
fn no_crossing_of_commands_loses_a_result_or_leaves_a_save_behind() {
    let setting = |name, usual| env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (seed, steps) = (setting("WALK_SEED", 1) as u64, setting("WALK_STEPS", 150));
    let (mut random, mut removals) = (ChaCha8Rng::seed_from_u64(seed), Vec::new());
    let (first, mut misspelled) = (Yore::start(), Vec::new());
    let (step, in_contest_games, told) = Default::default();
    let room = Room { address: first.address.into(), step, in_contest_games, told };

    let yore = thread::scope(|scope| {
        let start_player = |number| {
            let ((turn, turns), room) = (mpsc::sync_channel(1), &room);
            let random = ChaCha8Rng::seed_from_u64(seed << 8 | number as u64);
            scope.spawn(move || play(room, &format!("p{number}"), random, &turns));
            turn
        };
        let (mut yore, turns) = (first, (0..PLAYERS).map(start_player).collect::<Vec<_>>());
        let let_all_play = || turns.iter().for_each(|turn| _ = turn.try_send(()));
        for step in 0..steps {
            room.step.store(step, SeqCst);
            let (command, removal) = host_command(&mut random, &room, contest_names(&yore));
            let (mishap, other_program) = (random.random_range(0..30), yore.database());
            // The player who is being removed hangs up while the removal waits for a lock.
            let leaver = removal.as_ref().and_then(|it| it.player.as_ref()).filter(|_| mishap < 20);
            let leaver = leaver.and_then(|it| room.in_contest_games.lock().unwrap().remove(it));
            match mishap {
                _ if mishap < 8 || leaver.is_some() => {
                    other_program.execute_batch("BEGIN IMMEDIATE").unwrap()
                }
                8..11 => yore.leave_room_for(random.random_range(0..8)),
                11..20 => yore.limit_files_to(None),
                _ => {}
            }
            let ran = thread::scope(|scope| {
                let host = scope.spawn(|| yore.run(&format!("admin {command}")));
                // Under a lock, running a program gives the command and the players time to pile up.
                let give_time = || (0..3).for_each(|_| drop(yore.run_ok("--version")));
                // On the other steps, the host's command is the first to reach the database.
                if step % 2 == 0 && leaver.is_none() {
                    let_all_play();
                }
                give_time();
                leaver.inspect(|socket| _ = socket.shutdown(Shutdown::Both));
                let_all_play();
                give_time();
                drop(other_program);
                host.join().unwrap()
            });
            misspelled.extend((ran.code == 2).then_some(command));
            // A `forget` can fail after it has deleted, if there is no room to erase every trace.
            removals.extend(removal.filter(|it| ran.code == 0 || it.contest.is_none()));
            if mishap == 29 {
                let_all_play();
                yore = yore.restart();
                *room.address.lock().unwrap() = yore.address;
            }
            check_database(&yore);
        }
        yore.limit_files_to(None);
        yore
    });

    eventually(|| yore.get("/healthz").contains("200 OK"));
    for last in ["open Last", "admit p0", "start", "stop"] {
        yore.run(&format!("admin contest {last}"));
    }
    eventually(|| yore.metric("yore_players") + yore.metric("yore_store_queue") == 0);
    check_database(&yore);
    check_standings(&yore);
    let db = yore.database();
    let mut query = db.prepare("SELECT id, player FROM results").unwrap();
    let stored: HashMap<i64, String> =
        query.query_map([], |row| row.try_into()).unwrap().flatten().collect();
    let told = room.told.into_inner().unwrap();
    let mut seen = HashMap::new();
    for result in &told {
        assert!(seen.insert(result.id, result).is_none(), "an id was given twice: {result:?}");
        let removes_it = |it: &Removal| {
            it.step >= result.since
                && it.player.as_ref().is_none_or(|player| *player == result.player)
                && it.contest.as_ref().is_none_or(|contest| result.contest == *contest)
        };
        // A renamed player keeps their first name before a hyphen.
        let first_name = stored.get(&result.id).and_then(|name| name.split('-').next());
        let is_stored = first_name == Some(&result.player);
        assert!(is_stored || removals.iter().any(removes_it), "lost: {result:?}");
    }
    let in_contests = told.iter().filter(|it| it.contest.is_string()).count();
    println!("{} results had an id, {in_contests} of them in contests", told.len());
    assert!(in_contests > 0);
    assert!(misspelled.is_empty(), "these never reached the server: {misspelled:?}");
}
