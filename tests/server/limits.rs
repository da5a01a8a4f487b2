//! Every key under `[limits]`, and running out of descriptors.

use crate::support::{Bot, Client, Stopwatch, Yore, assert_has, eventually, run};

/// Connects many at once. Returns those who were greeted, having checked that the rest were told.
fn crowd(yore: &Yore, count: usize) -> Vec<Client> {
    rlimit::increase_nofile_limit(4096).unwrap();
    let mut clients: Vec<_> = (0..count).map(|_| Client::new(yore.address)).collect();
    clients.retain_mut(|client| {
        client.through_any(&[b"Name: ", b"is full"]).unwrap().ends_with(b": ")
    });
    clients
}

#[test]
fn a_full_server_says_so_and_has_room_again_when_somebody_leaves() {
    let yore = Yore::with("limits.max_connections = 2");
    let (ann, _bob) = (yore.person("ann"), yore.connect());
    assert_has(&Client::new(yore.address).pipe("cy\n"), "full");
    assert_has(&yore.get("/healthz"), "503");
    drop(ann);
    eventually(|| yore.get("/healthz").contains("200 OK"));
    assert_has(&yore.person("cy").ask("who"), "1 player online");
    assert_eq!(yore.metric(r#"yore_refusals_total{reason="full"}"#), 1);
}

#[test]
fn loopback_is_exempt_from_the_limit_for_one_address() {
    assert_eq!(crowd(&Yore::with("limits.max_per_address = 1"), 5).len(), 5);
}

#[test]
#[cfg(unix)]
fn four_hundred_connections_against_256_descriptors_leave_the_database_working() {
    let mut yore = Yore::under_ulimit("-n 256");
    let mut ann = yore.bot("ann");
    let greeted = crowd(&yore, 400);
    assert_eq!(greeted.len(), 191);
    assert!(ann.lose("lair")["id"].is_u64());
    drop((ann, greeted));
    let log = yore.stop();
    assert_has(&log, "max_connections is lowered from 20000 to 192");
    assert!((1..10).contains(&log.matches("refused a connection").count()), "{log}");
}

#[test]
#[cfg(unix)]
fn the_soft_limit_on_descriptors_is_raised() {
    assert_eq!(crowd(&Yore::under_ulimit("-S -n 64"), 200).len(), 200);
}

#[test]
#[cfg(target_os = "linux")]
fn when_descriptors_run_out_all_the_same_each_extra_client_is_told() {
    let yore = Yore::start();
    rlimit::prlimit(yore.pid() as i32, rlimit::Resource::NOFILE, Some((40, 40)), None).unwrap();
    let greeted = crowd(&yore, 80);
    assert!((1..40).contains(&greeted.len()));
    greeted.into_iter().for_each(|client| drop(client.pipe("quit\n")));
    eventually(|| crowd(&yore, 3).len() == 3);
}

#[test]
fn neither_silence_nor_a_trickle_outlasts_the_login_timeout() {
    let yore = Stopwatch::with("limits.login_timeout_secs = 100");
    let (mut ann, mut silent, mut trickle) =
        (yore.bot("ann"), yore.connect(), Bot::over(yore.connect()));
    while trickle.try_ask("help").is_some() {
        yore.pass(30);
    }
    assert_eq!(trickle.closing(), "login_timeout");
    assert_has(&silent.rest(), "did not log in in time");
    ann.ask("who");
}

#[test]
fn an_idle_player_is_saved_and_told_but_a_watcher_is_not_idle() {
    let yore = Stopwatch::with("limits.idle_timeout_secs = 100");
    let (mut star, mut watcher, mut idler) =
        (yore.bot("star"), yore.bot("watcher"), yore.bot("idler"));
    watcher.ask("watch star");
    let state = idler.ask("lair")["state"].take();
    for _ in 0..2 {
        yore.pass(60);
        star.ask("who");
    }
    assert_eq!(idler.closing(), "idle");
    assert_eq!(watcher.ask("")["screen"], "watch");
    assert_eq!(yore.bot("idler").ask("lair")["state"], state);
}

#[test]
fn a_flooding_client_loses_no_line() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    ann.flood("color off\nnotices on\n".repeat(20_000) + "quit\n");
    let pair = "Color is off.\r\nlobby> Notices are on: you hear what others say.\r\nlobby> ";
    assert!(ann.rest() == pair.repeat(20_000) + "Farewell, and come back to Yore soon.\r\n");
}

#[test]
#[cfg(target_os = "linux")]
fn connections_have_tcp_keepalive() {
    let yore = Yore::start();
    let _ann = yore.person("ann");
    // In the kernel's table, state 01 is an open connection and timer 02 is keepalive.
    let port = format!(":{:04X}", yore.address.port());
    let is_kept_alive = |line: &str| {
        let fields: Vec<_> = line.split_whitespace().collect();
        fields[1].ends_with(&port) && fields[3] == "01" && fields[5].starts_with("02:")
    };
    eventually(|| std::fs::read_to_string("/proc/net/tcp").unwrap().lines().any(is_kept_alive));
}

#[test]
fn past_the_budget_for_unsent_output_the_deaf_are_closed_and_a_reader_gets_it_all() {
    let yore = Yore::with("limits.write_timeout_secs = 3600");
    // A board of long names is the largest reply that is quick to make.
    let sql = "WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up LIMIT 100)
               INSERT INTO players (key, name) SELECT 'p' || i, printf('%.*c', 50000, 'p') FROM up;
               INSERT INTO totals SELECT 'lair', 'people', key, 1, 1, 1, 1, 1, 1, 1 FROM players";
    yore.database().execute_batch(sql).unwrap();
    let yore = yore.restart();
    let deaf = |_| {
        let mut client = Client::cramped(yore.address);
        client.send("json\ntop lair 100\n");
        client
    };
    let _deaf: Vec<_> = (0..16).map(deaf).collect();
    eventually(|| yore.metric(r#"yore_hangups_total{reason="write_timeout"}"#) == 3);
    let text = yore.connect().pipe("json\ntop lair 100\n");
    assert!(text.matches("win_turns").count() == 100 && text.ends_with("}]}\n"));
}

#[test]
fn two_who_watch_each_other_are_idle_and_an_entrant_who_waits_for_the_start_is_not() {
    let yore = Stopwatch::with("limits.idle_timeout_secs = 100");
    assert_eq!(run(&yore.folder, "--data . admin contest open 7B").code, 0);
    let mut entrant = yore.bot("entrant");
    entrant.ask("contest");
    let (mut ann, mut bob) = (yore.bot("ann"), yore.bot("bob"));
    ann.ask("watch bob");
    bob.ask("watch ann");
    eventually(|| {
        yore.pass(100);
        entrant.ask("who")["online"] == 1
    });
    assert_eq!([ann.closing(), bob.closing()], ["idle", "idle"]);
}
