//! The host's controls for a room.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::Page;
use crate::support::{Bot, Client, Yore, assert_has};

#[test]
fn with_a_join_code_no_port_gives_a_stranger_a_name_or_the_code() {
    let yore = Yore::start();
    yore.person("zebedee").win_lair();
    yore.run_ok("admin contest open 7B");
    yore.run_ok("admin contest admit zebedee");
    assert_has(&yore.run("admin join-code help").err, "are reserved");
    yore.run_ok("admin join-code Tulip");
    let mut yore = yore.restart();
    let mut seen = Client::new(yore.address).pipe("help\ntop\nwho\njson\ntop contest\n");
    assert_has(&seen, "\r\nCode: ");
    assert_has(&seen, r#""screen":"code","error":{"code":"wrong_code""#);
    seen += &Page::open(&yore).ask("help").to_string();
    for path in [
        "/",
        "/board",
        "/board.json",
        "/board.json?code=",
        "/board.json?code=x",
        "/metrics",
        "/healthz",
    ] {
        seen += &yore.get(path);
    }
    assert!(!seen.contains("zebedee") && !seen.to_lowercase().contains("tulip"), "{seen}");

    let mut ann = Bot::over(Client::new(yore.address));
    assert_eq!(
        [ann.ask(" tULIP ")["screen"].take(), ann.ask("ann")["screen"].take()],
        ["name", "lobby"]
    );
    assert_has(&yore.get("/board.json?code=tulip"), "zebedee");
    yore.run_ok("admin join-code off");
    yore.person("bob");
    drop(ann);
    assert!(!yore.stop().contains("Tulip"));
}

#[test]
fn guesses_at_the_code_are_paced() {
    let yore = Yore::start();
    yore.run_ok("admin join-code tulip");
    let began = Instant::now();
    for _ in 0..4 {
        assert_eq!(Bot::over(Client::new(yore.address)).refused("rose"), "wrong_code");
        assert_has(&yore.get("/board.json?code=tulip"), "200 OK");
    }
    assert!(began.elapsed() >= Duration::from_secs(1));
}

#[test]
fn chat_off_stops_say_and_tell_and_survives_a_restart() {
    let yore = Yore::start();
    yore.run_ok("admin chat off");
    let yore = yore.restart();
    let (mut ann, _bob) = (yore.bot("ann"), yore.bot("bob").listening());
    assert_eq!([ann.refused("say hi"), ann.refused("tell bob hi")], ["chat_off"; 2]);
    let status = yore.run_ok("admin status");
    for part in [
        "Chat       off",
        "Join code  off",
        "Players    2 logged in",
        "Store      ok",
        "Contest    none",
    ] {
        assert_has(&status, part);
    }
    yore.run_ok("admin chat on");
    ann.ask("say hi");
}

#[test]
fn a_temporary_password_works_until_it_is_replaced() {
    let yore = Yore::start();
    yore.bot("ann").register("forgotten");
    let issue = || yore.run_ok("admin reset-password ann").lines().last().unwrap().to_owned();
    let first = issue();
    let mut ann = yore.bot("ann");
    assert_eq!(ann.refused("forgotten"), "wrong_password");
    assert_eq!(ann.ask(&first)["screen"], "password");
    assert_eq!(ann.refused(""), "password_needed");
    let mut ann = yore.bot("ann");
    assert_eq!(ann.ask(&first)["screen"], "password");
    assert_eq!(["new", "new"].map(|line| ann.ask(line)["screen"].take()), ["password", "lobby"]);
    let mut ann = yore.bot("ann");
    assert_eq!(ann.refused(&first), "wrong_password");
    assert_eq!(ann.ask("new")["screen"], "lobby");
    issue();
    assert_eq!(ann.closing(), "kicked");
    assert_has(&yore.run("admin reset-password nobody").err, "Nobody has the name");
}

#[test]
fn reload_applies_what_it_can_names_the_rest_and_refuses_a_bad_file() {
    let mut yore = Yore::start();
    let mut ann = yore.person("ann");
    ann.ask("say unlogged");
    let settings = "limits.max_connections = 2\ndaily = { lairs = 1, quests = 0 }\n\
                    [server]\nmotd = 'Pizza'\nlog_chat = true\ntelnet = 'never'\n\
                    public_url = 'https://example.org/'";
    fs::write(yore.path("config/yore.toml"), settings).unwrap();
    assert_has(&yore.run_ok("admin reload"), "only a restart applies: telnet.");
    assert_has(&ann.prompt(), "chat goes to the server's log");
    assert_has(&ann.ask("daily"), "game 1 of 1");
    assert_has(&yore.get("/board.json"), r#""url":"https://example.org/""#);

    fs::write(yore.path("config/yore.toml"), "server.motd = oops").unwrap();
    fs::write(yore.path("empty.toml"), "").unwrap();
    for arguments in ["admin reload", "admin reload --config empty.toml"] {
        let ran = yore.run(arguments);
        assert!(ran.code == 2 && ran.err.contains("line 1"), "{}", ran.err);
    }
    let mut bob = Client::new(yore.address);
    assert_has(&bob.prompt(), "Pizza");
    assert_has(&bob.ask("bob"), "keeps a log");
    assert_has(&Client::new(yore.address).rest(), "full");
    bob.ask("tell ann psst");
    drop((ann, bob));
    let log = yore.stop();
    assert!(log.contains(r#"name=bob to="ann" text="psst""#) && !log.contains("unlogged"), "{log}");
}

#[test]
fn an_ignored_name_is_not_heard_and_cannot_watch() {
    let yore = Yore::start();
    let (mut ann, mut pest) = (yore.bot("ann"), yore.bot("pest"));
    pest.ask("watch ann");
    ["notices on", "ignore PEST", "lair 1"].iter().for_each(|line| drop(ann.ask(line)));
    assert_eq!(pest.notice(), json!({"type": "notice", "kind": "left", "player": "ann"}));
    assert_eq!([pest.refused("watch ann"), ann.refused("ignore ann")], ["ignored", "yourself"]);
    ["say one", "tell ann two"].iter().for_each(|line| drop(pest.ask(line)));
    yore.bot("bob").ask("tell ann three");
    assert_eq!(ann.notice()["text"], "three");
    ann.ask("unignore pest");
    pest.ask("say four");
    assert_eq!(ann.notice()["text"], "four");
}

#[test]
fn x_forwarded_for_counts_only_from_a_trusted_proxy_and_only_its_own_entry() {
    // These addresses are only text in a header: nothing connects to them.
    let address_seen = |settings| {
        let yore = Yore::with(settings);
        let mut page = Page::forwarded(&yore, "198.51.100.1, 203.0.113.7");
        page.ask("ann");
        yore.run_ok("admin who").split_whitespace().nth(1).unwrap().to_owned()
    };
    assert_eq!(address_seen(""), "127.0.0.1");
    assert_eq!(address_seen("server.trusted_proxies = ['127.0.0.2']"), "127.0.0.1");
    assert_eq!(address_seen("server.trusted_proxies = ['127.0.0.1']"), "203.0.113.7");
    let yore = Yore::with("server.trusted_proxies = ['127.0.0.1']");
    yore.run_ok("admin ban 203.0.113.7");
    assert_eq!(Page::forwarded(&yore, "203.0.113.7").greeting["closing"]["reason"], "banned");
}
