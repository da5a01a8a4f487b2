//! `yore bench`, and the example bot. These check counts, never speed.

#[cfg(unix)]
use std::io::{BufRead, BufReader};
use std::process::Command;
#[cfg(unix)]
use std::process::Stdio;

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

#[cfg(unix)]
use crate::support::yore_in;
use crate::support::{Ran, Yore, assert_has, eventually};

fn bench(yore: &Yore, flags: &str) -> Ran {
    yore.run(&format!("bench {} --format json {flags}", yore.address))
}

#[test]
fn the_counts_of_a_ranked_run_match_the_servers_stats() {
    let yore = Yore::start();
    let ran = bench(&yore, "--clients 4 --duration 2 --ranked");
    let report: Value = ran.out.parse().unwrap();
    assert_eq!((ran.code, &report["errors"], &report["clients"]), (0, &json!(0), &json!(4)));
    let prefix = report["name_prefix"].as_str().unwrap();
    assert!(prefix.starts_with("bot") && report["games"].as_u64() > Some(0));
    let logins = 2 * 4;
    assert_eq!(report["commands"], yore.metric("yore_commands_total") - logins);
    let mut asker = yore.bot("asker");
    let stats: Vec<_> =
        (0..4).map(|n| asker.ask(&format!("stats {prefix}{n}"))["stats"]["bots"].take()).collect();
    for count in ["games", "wins"] {
        let counts = stats.iter().flat_map(|it| [&it["lair"][count], &it["quest"][count]]);
        assert_eq!(report[count], counts.filter_map(Value::as_u64).sum::<u64>(), "{count}");
    }
}

#[test]
fn practice_runs_play_whole_games_and_leave_the_boards_untouched() {
    for (game, flag) in [("lair", ""), ("lair", "--screens"), ("quest", ""), ("quest", "--screens")]
    {
        let yore = Yore::start();
        let flags = format!("--clients 2 --duration 0.5 --game {game} {flag}");
        let (mut commands, mut games) = (0, 0);
        // However slow the machine, some run finishes a game.
        eventually(|| {
            let report: Value = bench(&yore, &flags).out.parse().unwrap();
            assert_eq!(report["errors"], 0, "{report}");
            [commands, games] = ["commands", "games"].map(|count| report[count].as_u64().unwrap());
            games > 0
        });
        let counted = |outcome| {
            let labels = format!(r#"game="{game}",mode="practice",outcome="{outcome}""#);
            yore.metric(&format!("yore_games_total{{{labels}}}"))
        };
        assert_eq!(counted("won") + counted("lost"), games);
        assert!(commands < 250 * (games + 2), "{commands} commands for {games} games");
        assert_eq!(yore.run_ok("export --format json"), "[]\n");
    }
}

#[test]
#[cfg(unix)]
fn an_absent_or_full_server_or_too_few_descriptors_gets_advice() {
    let yore = Yore::with("limits.max_connections = 3");
    let full = bench(&yore, "--clients 5 --duration 0.1");
    assert_eq!(full.out.parse::<Value>().unwrap()["errors_by_kind"], json!({"full": 2}));
    assert!(full.code == 1 && full.err.contains("max_connections"), "{}", full.err);

    let script = format!("ulimit -n 64 && exec \"$0\" bench {}", yore.address);
    let starved = Ran::of(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_yore")]));
    assert!(starved.code == 1 && starved.err.contains("ulimit"), "{}", starved.err);

    // Bound but not listening, so that nothing else can be given the port meanwhile.
    let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    socket.bind(&std::net::SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let absent = yore.run(&format!("bench {}", socket.local_addr().unwrap().as_socket().unwrap()));
    assert!(absent.code == 1 && absent.err.contains("No server answers"), "{}", absent.err);
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_report_so_far_and_a_stall_shows_in_it() {
    let yore = Yore::start();
    let flags =
        format!("bench {} --clients 1 --duration 50 --think 10 --format json", yore.address);
    let mut command = yore_in(yore.folder.path());
    let mut child = command
        .args(flags.split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_has(
        &BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap(),
        "playing",
    );
    yore.signal(Signal::STOP);
    // The stall is the input under test. It holds back 100 commands, of which only one was sent.
    std::thread::sleep(std::time::Duration::from_secs(1));
    yore.signal(Signal::CONT);
    eventually(|| yore.metric("yore_commands_total") > 100);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success() && report["duration_secs"].as_f64() < Some(50.0));
    assert!(report["latency_ms"]["p90"].as_f64() > Some(100.0), "{report}");
}

#[test]
#[ignore = "needs python3"]
fn the_example_bot_wins_over_60_percent_of_lairs() {
    let yore = Yore::start();
    let (script, port) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bot.py"), yore.address.port());
    let flags = format!("--host 127.0.0.1 --port {port} --name sherlock --games 1000");
    let ran = Ran::of(Command::new("python3").arg(script).args(flags.split(' ')));
    assert_eq!(ran.code, 0, "{}", ran.err);
    let row = yore.bot("asker").ask("top lair bots")["board"][0].take();
    assert!(row["games"] == 1000 && row["wins"].as_u64() > Some(600), "{row}");
    assert_has(&ran.out, &format!("won {} of 1000", row["wins"]));
}

#[test]
fn the_web_port_is_named_as_the_mistake() {
    let yore = Yore::start();
    assert_has(&yore.run(&format!("bench {} --clients 2", yore.web)).err, "That is a web port");
}

#[test]
#[ignore = "needs python3"]
fn the_example_bot_takes_a_password_and_plays_quests_and_two_bots_can_be_compared() {
    let yore = Yore::start();
    yore.bot("hero").register("secret");
    let python = |arguments: &str| {
        let mut command = Command::new("python3");
        command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).arg("-B");
        Ran::of(
            command.args(arguments.split(' ')).args(["--port", &yore.address.port().to_string()]),
        )
    };
    assert_has(&python("bot.py --name hero").err, "hero has a password");
    let ran = python("bot.py --name hero --password secret --game quest --games 60");
    let row = yore.bot("asker").ask("top quest bots")["board"][0].take();
    assert!(row["games"] == 60 && row["wins"].as_u64() > Some(30), "{row} {}", ran.err);

    let same = python("compare.py bot.py bot.py --games 50").out;
    assert_has(&same, "Difference: +0.0 points, 95% interval +0.0 to +0.0.");
    let coward = yore.path("coward.py");
    std::fs::write(&coward, "class Lair:\n def choose(self, state): return 'abandon'").unwrap();
    let apart = python(&format!("compare.py hint {} --games 100", coward.display())).out;
    assert!(apart.contains("won 0.0% of 100") && !apart.contains("could be chance"), "{apart}");
}
