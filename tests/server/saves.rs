//! No game and no win is lost.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

#[cfg(unix)]
use rustix::process::Signal;
#[cfg(unix)]
use serde_json::Value;

#[cfg(unix)]
use crate::support::Bot;
#[cfg(unix)]
use crate::support::Client;
use crate::support::{Yore, assert_has};

#[test]
fn a_dropped_link_neither_undoes_a_move_nor_deals_a_new_game() {
    let yore = Yore::start();
    for (name, lines) in [("ann", &["lair"][..]), ("bob", &["quest", "w"])] {
        let mut bot = yore.bot(name);
        let state = lines.iter().map(|line| bot.ask(line)).last().unwrap()["state"].take();
        socket2::SockRef::from(&bot.client.stream).set_linger(Some(Duration::ZERO)).unwrap();
        drop(bot);
        assert_has(&yore.connect().ask(name), &format!("'{}' resumes it", lines[0]));
        assert_eq!(yore.bot(name).ask(lines[0])["state"], state);
    }
}

#[test]
fn each_kind_of_game_has_a_save_of_its_own_until_it_ends() {
    let yore = Yore::start();
    let mut ann = yore.bot("ann");
    let states = ["lair", "quest", "daily"].map(|game| {
        let state = ann.ask(game)["state"].take();
        assert_eq!(ann.ask("lobby")["saved"], true);
        (game, state)
    });
    let yore = yore.restart();
    let mut ann = yore.bot("ann");
    for (game, state) in states {
        assert_eq!(ann.ask(game)["state"], state);
        ann.ask("abandon");
    }
    assert!(!yore.restart().connect().ask("ann").contains("paused"));
}

#[test]
#[cfg(unix)]
fn sigterm_tells_and_saves_300_games_despite_clients_that_do_not_read() {
    rlimit::increase_nofile_limit(4096).unwrap();
    let mut yore = Yore::with("limits.write_timeout_secs = 3600");
    let play = |number| {
        let mut bot = yore.bot(&format!("p{number}"));
        bot.ask("quest");
        (bot.ask("d")["state"].take(), bot)
    };
    let (states, bots): (Vec<Value>, Vec<Bot>) = (0..300).map(play).unzip();
    let mut deaf = Client::cramped(yore.address);
    deaf.flood(format!("deaf\nquest\n{}", "help\n".repeat(10_000)));
    deaf.until("Here:");
    assert!(!yore.stop().contains("without waiting"));
    bots.into_iter().for_each(|mut bot| assert_eq!(bot.closing(), "shutdown"));

    let yore = yore.restart();
    for (number, state) in states.iter().enumerate() {
        assert_eq!(yore.bot(&format!("p{number}")).ask("quest")["state"], *state);
    }
    assert_has(&yore.connect().ask("deaf"), "quest game is paused");
}

#[test]
#[cfg(unix)]
fn ctrl_c_tells_everybody_and_exits_with_0() {
    let mut yore = Yore::start();
    let (mut ann, mut nameless) = (yore.person("ann"), yore.connect());
    ann.ask("lair");
    yore.signal(Signal::INT);
    assert_has(&ann.rest(), "shutting down. Come back in a while.\r\nYour game is saved.");
    assert_has(&nameless.rest(), "shutting down");
    drop((ann, nameless));
    assert_has(&yore.exit(), "stopped");
}

#[test]
fn after_sigkill_every_win_that_was_announced_is_there_once() {
    let mut yore = Yore::start();
    let (announce, announced) = mpsc::channel();
    for number in 0..16 {
        let (name, announce) = (format!("p{number}"), announce.clone());
        let mut bot = yore.bot(&name);
        thread::spawn(move || {
            while let Some(replies) = bot.play("lair") {
                let result = &replies.last().unwrap()["result"];
                if result["outcome"] == "won" {
                    announce.send((result["id"].as_i64().unwrap(), name.clone())).unwrap();
                }
            }
        });
    }
    drop(announce);
    let mut told: Vec<(i64, String)> = announced.iter().take(300).collect();
    yore.kill();
    told.extend(announced);

    let yore = yore.restart();
    let db = yore.database();
    let mut query = db.prepare("SELECT id, player FROM results WHERE cause = 'gold'").unwrap();
    let stored: Vec<(i64, String)> =
        query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    assert!(told.len() >= 300 && told.iter().all(|win| stored.contains(win)));
    for name in (0..16).map(|number| format!("p{number}")) {
        let [told, stored] =
            [&told, &stored].map(|wins| wins.iter().filter(|win| win.1 == name).count());
        assert!(stored == told || stored == told + 1, "only a win in flight may be untold");
        assert_eq!(yore.bot(&name).ask("stats")["stats"]["bots"]["lair"]["wins"], stored);
    }
}
