//! Optional passwords.

#[cfg(target_os = "linux")]
use std::time::{Duration, Instant};

use crate::support::{Bot, Client, Yore, assert_has};

const PASSWORD: &str = "  Open  Sésame ";

fn at_password_prompt(client: Client) -> Bot {
    let mut bot = Bot::over(client);
    assert_eq!(bot.ask("ann")["screen"], "password");
    bot
}

#[test]
fn a_password_is_on_disk_when_confirmed_and_is_taken_exactly_as_typed() {
    let yore = Yore::start();
    yore.bot("ann").register(PASSWORD);
    let yore = yore.restart();
    let mut ann = at_password_prompt(yore.connect());
    for wrong in [PASSWORD.trim(), &PASSWORD.to_lowercase()] {
        assert_eq!(ann.refused(wrong), "wrong_password");
    }
    assert_eq!(ann.ask("")["screen"], "name");
    assert_eq!(at_password_prompt(ann.client).ask(PASSWORD)["screen"], "lobby");
}

#[test]
fn a_password_reaches_no_log_no_listener_and_no_file() {
    let mut yore = Yore::start();
    let (mut ann, mut spy) = (yore.bot("ann"), yore.person("spy"));
    spy.ask("watch ann");
    ann.register("hunter2");
    let mut page = crate::support::Page::open(&yore);
    ["ann", "hunter2-typo", "hunter2"].iter().for_each(|line| drop(page.ask(line)));
    let heard = spy.until("ann has left");
    drop((ann, spy, page));
    let log = yore.stop();
    let stored = std::fs::read(yore.path("yore-data/yore.db")).unwrap().escape_ascii().to_string();
    assert_has(&stored, "$argon2id$");
    assert_has(&log, "set a password");
    assert!(![heard, log, stored].iter().any(|text| text.contains("hunter2")));
}

#[test]
#[cfg(target_os = "linux")]
fn wrong_guesses_are_slowed_without_locking_the_owner_out() {
    let yore = Yore::start();
    yore.bot("ann").register(PASSWORD);
    let (mut guesser, began) = (at_password_prompt(yore.connect()), Instant::now());
    (0..4).for_each(|_| assert_eq!(guesser.refused("guess"), "wrong_password"));
    assert!(began.elapsed() >= Duration::from_secs(1));
    let mut elsewhere = at_password_prompt(Client::from_elsewhere(yore.address));
    assert_eq!(elsewhere.ask(PASSWORD)["screen"], "lobby");
    assert_eq!(guesser.ask(PASSWORD)["screen"], "lobby", "even the guesser's address only waits");
}

#[test]
#[cfg(unix)]
fn guesses_that_wait_their_turn_do_not_hold_up_a_stop() {
    let mut yore = Yore::start();
    yore.bot("ann").register(PASSWORD);
    let mut guessers: Vec<_> = (0..10).map(|_| at_password_prompt(yore.connect())).collect();
    guessers.iter_mut().for_each(|guesser| guesser.client.send("guess\n"));
    assert!(!yore.stop().contains("without waiting"));
    guessers.iter_mut().for_each(|guesser| assert_eq!(guesser.closing(), "shutdown"));
}

#[test]
fn typing_is_hidden_where_it_can_be_and_otherwise_the_player_is_told() {
    let yore = Yore::start();
    let warning = yore.person("nc").ask("register");
    assert!(warning.contains("Your typing shows") && warning.contains("encrypted"), "{warning}");

    let mut telnet = yore.connect();
    telnet.send("ann\r\nregister\r\none\r\ntwo\r\none\r\none\r\nquit\r\n");
    let text = telnet.until_bytes(b"Farewell").escape_ascii().to_string();
    let (_, hidden) = text.split_once(r"\xff\xfb\x01").unwrap();
    let (hidden, after) = hidden.split_once(r"\xff\xfc\x01").unwrap();
    assert_eq!((hidden.matches("Password: ").count(), text.matches(r"\xff").count()), (4, 2));
    assert!(after.starts_with("Your password is set"));
    assert_has(hidden, "Your typing shows");

    let mut proven = yore.connect();
    proven.send(b"\xff\xfb\x1fbob\r\nregister\r\n");
    assert!(!proven.until_bytes(b"Password: ").escape_ascii().to_string().contains("typing"));
    proven.send(b"\xff\xfe\x01");
    proven.until_bytes(b"Your typing shows");
}
