//! Yore against the floor, turn about, under `yore bench`.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::process::{Process, YORE, folder};
use crate::{Row, floor, median};

/// Many short rounds, because a shared machine changes speed from one second to the next.
const ROUNDS: usize = 41;
const PIPE_BYTES: usize = 64 * 1024;
/// For the last replies of a run, and then for the server to see its clients out.
const SETTLING: Duration = Duration::from_millis(200);
const CROWD: f64 = 19_000.0;

struct Sample {
    micros_per_command: f64,
    commands_per_sec: f64,
    reply_bytes: f64,
    p99_ms: f64,
    errors: f64,
    kib_per_client: f64,
}

/// CPU time counts from when all clients have connected until just before they leave.
fn load(server: &Process, flags: &str, seconds: u64) -> Sample {
    let idle_kib = server.resident_kib();
    // With its pipe full, the load tester waits at its report with every socket still open.
    // Otherwise their closing would race with the reading of the CPU time, and count as play.
    let (output, mut input) = io::pipe().unwrap();
    input.write_all(&[b' '; PIPE_BYTES]).unwrap();
    let mut bench = Command::new(YORE)
        .args(["bench", &server.address.to_string(), "--format", "json"])
        .args(["--duration", &seconds.to_string()])
        .args(flags.split(' '))
        .stdout(input)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut notes = BufReader::new(bench.stderr.take().unwrap()).lines();
    assert!(notes.any(|note| note.unwrap().contains("connected")), "no client got in");
    let cpu_before = server.cpu_seconds();
    sleep(Duration::from_secs(seconds) + SETTLING);
    let (cpu, kib) = (server.cpu_seconds() - cpu_before, server.resident_kib() - idle_kib);
    let report = io::read_to_string(output).unwrap();
    bench.wait().unwrap();
    sleep(SETTLING);
    let report: Value = serde_json::from_str(&report).unwrap();
    if report["errors"] != 0 {
        eprintln!("errors from {}: {}", server.address, report["errors_by_kind"]);
    }
    let figure = |path| report.pointer(path).and_then(Value::as_f64).unwrap();
    Sample {
        micros_per_command: 1e6 * cpu / figure("/commands"),
        commands_per_sec: figure("/commands_per_sec"),
        reply_bytes: figure("/reply_bytes") / figure("/commands"),
        p99_ms: figure("/latency_ms/p99"),
        errors: figure("/errors"),
        kib_per_client: kib / figure("/clients"),
    }
}

/// Median microseconds of CPU per command.
#[derive(Clone, Copy)]
struct Costs {
    floor: f64,
    yore: f64,
    yore_per_sec: f64,
}

/// Each set of flags is run in every round, so that the machine's moods touch all alike.
fn compare<const N: usize>(template: &str, flags: [&str; N]) -> [Costs; N] {
    let folder = folder();
    let yore = Process::yore(folder.path(), "");
    let reply_bytes = load(&yore, flags[0], 2).reply_bytes;
    let floor = Process::floor(&floor::padded(template, reply_bytes.round() as usize));
    let round = |_| {
        flags.map(|flags| {
            let pair = [&floor, &yore].map(|server| load(server, flags, 1));
            assert_eq!(pair[0].errors + pair[1].errors, 0.0);
            let [floor, yore] = pair.each_ref().map(|sample| sample.micros_per_command);
            eprintln!("{flags}: floor {floor:.2} us, Yore {yore:.2} us, {reply_bytes:.0} bytes");
            pair
        })
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    std::array::from_fn(|set| Costs {
        floor: median(rounds.iter().map(|round| round[set][0].micros_per_command)),
        yore: median(rounds.iter().map(|round| round[set][1].micros_per_command)),
        yore_per_sec: median(rounds.iter().map(|round| round[set][1].commands_per_sec)),
    })
}

pub fn cpu() -> Vec<Row> {
    let [lairs, many] =
        compare(floor::JSON_LAIR, ["--clients 200 --game lair", "--clients 2000 --game lair"]);
    let [ranked] = compare(floor::JSON_LAIR, ["--clients 200 --game lair --ranked"]);
    let [quests] = compare(floor::TEXT_QUEST, ["--clients 200 --game quest --screens"]);
    let row = |measure, Costs { floor, yore, yore_per_sec }, target, least| Row {
        measure,
        found: format!(
            "{:.2} ({floor:.1} / {yore:.1} µs; {yore_per_sec:.0} commands/s)",
            floor / yore
        ),
        target,
        holds: floor / yore >= least,
    };
    let (growth, floors_growth) = (many.yore / lairs.yore, many.floor / lairs.floor);
    vec![
        row(
            "Floor's CPU per command / Yore's: 200 clients, practice lairs, JSON",
            lairs,
            "0.65 or more",
            0.65,
        ),
        row("The same, ranked lairs", ranked, "0.5 or more", 0.5),
        row("The same, practice quests in text", quests, "0.65 or more", 0.65),
        Row {
            measure: "CPU per command at 2,000 clients / at 200",
            found: format!("{growth:.2}; the floor's {floors_growth:.2}"),
            target: "the floor's plus 0.3, or less",
            holds: growth <= floors_growth + 0.3,
        },
    ]
}

pub fn crowd() -> Vec<Row> {
    let flags = format!("--clients {CROWD} --game quest --think 2000");
    let round = |_| {
        let folder = folder();
        let yore = load(&Process::yore(folder.path(), ""), &flags, 12);
        let reply = floor::padded(floor::JSON_QUEST, yore.reply_bytes.round() as usize);
        let floor = load(&Process::floor(&reply), &flags, 12);
        eprintln!("crowd: p99 of the floor {:.2} ms, of Yore {:.2} ms", floor.p99_ms, yore.p99_ms);
        [floor, yore]
    };
    let rounds: Vec<_> = (0..5).map(round).collect();
    let medians = |of: fn(&Sample) -> f64| [0, 1].map(|i| median(rounds.iter().map(|r| of(&r[i]))));
    let [floors_kib, kib] = medians(|sample| sample.kib_per_client);
    let [floors_p99, p99] = medians(|sample| sample.p99_ms);
    let errors: f64 = rounds.iter().flatten().map(|sample| sample.errors).sum();
    vec![
        Row {
            measure: "Resident memory per player in mid-quest, at 19,000 players",
            found: format!("{kib:.1} KiB; the floor's {floors_kib:.1}"),
            target: "3.5 KiB or less",
            holds: kib <= 3.5,
        },
        Row {
            measure: "19,000 players, a command every 2 s each",
            found: format!("{errors} errors; p99 {p99:.1} ms; the floor's {floors_p99:.1}"),
            target: "no errors; p99 within twice the floor's",
            holds: errors == 0.0 && p99 <= 2.0 * floors_p99,
        },
    ]
}
