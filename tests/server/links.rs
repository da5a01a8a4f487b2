//! What must hold over every kind of link.

use std::io::Write;
use std::net::Shutdown;

use crate::support::{LINKS, Link, Yore, assert_has, eventually};

const WHO: &str = "1 player online";

/// Sends in bursts of a hundred lines while it reads, and then shuts its sending side.
fn pipe(link: Link, yore: &Yore, script: String) -> String {
    let mut client = link.connect(yore);
    let mut stream = client.stream.try_clone().unwrap();
    std::thread::spawn(move || {
        for burst in script.as_bytes().chunks(400) {
            stream.write_all(burst)?;
        }
        stream.shutdown(Shutdown::Write)
    });
    client.rest()
}

#[test]
fn every_piped_line_of_a_flood_is_answered_before_the_close() {
    for link in LINKS {
        let text = pipe(link, &Yore::start(), format!("ann\n{}", "who\n".repeat(10_000)));
        assert_eq!(text.matches(WHO).count(), 10_000, "{link:?}");
    }
}

#[test]
fn after_a_half_close_a_last_line_needs_no_ending() {
    for link in LINKS {
        assert_eq!(
            pipe(link, &Yore::start(), "ann\nwho\nwho".into()).matches(WHO).count(),
            2,
            "{link:?}"
        );
    }
}

#[test]
fn the_goodbye_arrives_though_more_input_follows_quit() {
    for link in LINKS {
        let text = pipe(link, &Yore::start(), format!("ann\nquit\n{}", "who\n".repeat(4000)));
        assert!(text.contains("Farewell") && !text.contains(WHO), "{link:?}: {text}");
    }
}

#[test]
fn a_long_line_gets_one_refusal_and_the_next_one_runs() {
    for link in LINKS {
        let text = pipe(link, &Yore::start(), format!("ann\nsay {}\nwho\n", "x".repeat(5000)));
        let counts = ["limit of 1024 bytes", "You say", WHO].map(|it| text.matches(it).count());
        assert_eq!(counts, [1, 0, 1], "{link:?}");
    }
}

#[test]
fn a_client_that_never_reads_is_held_back_then_closed_and_keeps_its_game() {
    for link in LINKS {
        let yore = Yore::with("limits.write_timeout_secs = 1");
        let deaf = link.connect(&yore);
        deaf.flood(format!("deaf\nquest\nw\n{}", "help\n".repeat(100_000)));
        assert!(yore.bot("ann").lose("lair")["id"].is_u64());
        eventually(|| yore.metric(r#"yore_hangups_total{reason="write_timeout"}"#) == 1);
        assert!(yore.metric("yore_commands_total") < 4000, "{link:?}: replies must not pile up");
        assert_has(&yore.connect().ask("deaf"), "quest game is paused after 1 turn");
    }
}

#[test]
fn a_kick_ends_a_client_that_is_blocked_on_its_output() {
    for link in LINKS {
        let yore = Yore::with("limits.write_timeout_secs = 3600");
        let deaf = link.connect(&yore);
        deaf.flood(format!("deaf\n{}", "help\n".repeat(100_000)));
        eventually(|| yore.run("admin kick deaf").code == 0);
        eventually(|| yore.metric("yore_connections") == 0);
    }
}
