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
    assert_eq!((output.status.code(), &report["interrupted"]), (Some(1), &Value::Bool(true)));
    assert!(report["duration_secs"].as_f64() < Some(50.0));
    assert!(report["latency_ms"]["p90"].as_f64() > Some(100.0), "{report}");
}

#[test]
#[cfg(unix)]
fn sigterm_gives_a_report_in_which_unanswered_commands_count() {
    let yore = Yore::start();
    let flags = format!("bench {} --clients 1 --duration 50 --format json", yore.address);
    let mut command = yore_in(yore.folder.path());
    command.args(flags.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    progress.next();
    yore.signal(Signal::STOP);
    progress.next();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let output = child.wait_with_output().unwrap();
    yore.signal(Signal::CONT);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(report["latency_ms"]["max"].as_f64() >= Some(1000.0), "{report}");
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
fn a_web_or_ssh_port_is_named_as_the_mistake_with_the_usual_telnet_port() {
    let yore = Yore::start();
    for (address, kind, above) in [(yore.web, "a web", 1), (yore.ssh, "an SSH", 2)] {
        for flag in ["", "--screens"] {
            let advice = yore.run(&format!("bench {address} --clients 2 {flag}")).err;
            assert_has(&advice, &format!("That is {kind} port"));
            assert_has(&advice, &format!("usually {}.", address.port() - above));
        }
    }
}

#[test]
fn a_ramp_reports_each_second_and_the_p99_against_the_number_of_clients() {
    let yore = Yore::start();
    let flags = "--clients 20 --ramp 1 --duration 1 --think 10";
    let ran = bench(&yore, flags);
    let report: Value = ran.out.parse().unwrap();
    let steps = report["ramp"].as_array().unwrap();
    assert!(steps.is_sorted_by_key(|step| step["clients"].as_u64()) && steps.len() <= 10);
    assert_eq!((&steps.last().unwrap()["clients"], ran.code), (&json!(20), 0));
    assert_has(&ran.err, "   1 s  clients ");
    let text = yore.run_ok(&format!("bench {} {flags}", yore.address));
    assert!(
        text.contains("under (ms)") && text.contains("p99 (ms)") && text.contains("####"),
        "{text}"
    );
}

#[test]
fn a_p99_above_the_limit_fails_the_run() {
    let yore = Yore::start();
    let slow = bench(&yore, "--clients 2 --duration 0.2 --max-p99 0.0001");
    assert!(slow.code == 1 && slow.err.contains("above the --max-p99"), "{}", slow.err);
    assert_eq!(bench(&yore, "--clients 2 --duration 0.2 --max-p99 60000").code, 0);
    assert_eq!(bench(&yore, "--max-p99 NaN").code, 2);
}

#[test]
fn talkers_are_heard_and_the_servers_histogram_counts_every_command() {
    let yore = Yore::start();
    let mut ear = yore.bot("ear").listening();
    let report: Value = bench(&yore, "--clients 4 --talkers 2 --duration 1").out.parse().unwrap();
    assert_eq!((&report["errors"], &ear.notice()["kind"]), (&json!(0), &json!("say")));
    // Each of the five clients has also sent `json`, its name and `notices on`.
    assert_eq!(report["commands"], yore.metric("yore_command_seconds_count") - 5 * 3);
    assert_has(&bench(&yore, "--clients 4 --talkers 5").err, "at most --clients");
}

#[test]
fn every_counter_is_there_from_the_start() {
    let metrics = Yore::start().get("/metrics");
    for series in [
        r#"yore_games_total{game="quest",mode="contest",outcome="won"} 0"#,
        r#"yore_refusals_total{reason="origin"} 0"#,
        r#"yore_hangups_total{reason="idle"} 0"#,
        // Prometheus's own format, unlike OpenMetrics, names a counter with its ending.
        "# TYPE yore_commands_total counter",
    ] {
        assert_has(&metrics, series);
    }
    for name in ["cpu_seconds_total", "resident_memory_bytes", "open_fds"] {
        assert_eq!(metrics.contains(&format!("\nprocess_{name} ")), cfg!(target_os = "linux"));
    }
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
