//! Whose a name without a password is, as each kind of client meets the rule.

#![cfg(target_os = "linux")]

use serde_json::{Value, json};

use crate::support::{Bot, Calendar, Client, Link, Page, Yore, assert_has};

#[derive(Debug, PartialEq)]
enum Met {
    LoggedIn,
    Asked,
    Refused,
}

use Met::{Asked, LoggedIn, Refused};

/// A server whose date the test moves, with or without a join code.
struct Room {
    yore: Calendar,
    code: Option<&'static str>,
}

impl Room {
    fn both() -> [Self; 2] {
        [None, Some("tulip")].map(|code| {
            let yore = Calendar::new();
            yore.run_ok(&format!("admin join-code {}", code.unwrap_or("off")));
            Self { yore, code }
        })
    }

    fn restart(self) -> Self {
        Self { yore: self.yore.restart_after(0), code: self.code }
    }

    fn terminal(&self, host: u8) -> Client {
        let mut client = Client::from_host(host, self.yore.server.address());
        client.prompt();
        self.code.map(|code| client.ask(code));
        client
    }

    fn bot(&self, host: u8) -> Bot {
        let mut bot = Bot::over(Client::from_host(host, self.yore.server.address()));
        self.code.map(|code| bot.ask(code));
        bot
    }

    fn browser(&self, host: u8, secret: char) -> Page {
        let client = Client::from_host(host, self.yore.server.web_address().unwrap());
        let mut page = Page::of_browser(client, secret);
        self.code.map(|code| page.ask(code));
        page
    }

    /// Gives the name once in a terminal, and leaves.
    fn try_terminal(&self, host: u8, name: &str) -> Met {
        let mut client = self.terminal(host);
        let reply = client.ask(name);
        client.pipe("quit\n");
        if reply.ends_with("lobby> ") {
            LoggedIn
        } else if reply.contains("has been here before") {
            Asked
        } else {
            assert_has(&reply, "on another device");
            Refused
        }
    }

    fn try_browser(&self, host: u8, secret: char, name: &str) -> Met {
        met(&self.browser(host, secret).ask(name))
    }
}

fn met(frame: &Value) -> Met {
    match (frame["screen"] == "lobby", frame["confirm"].is_string()) {
        (true, _) => LoggedIn,
        (false, true) => Asked,
        (false, false) => Refused,
    }
}

fn lose_a_lair(client: &mut Client) {
    client.ask("lair");
    assert_has(&client.ask("abandon"), "lobby> ");
}

#[test]
fn a_name_is_kept_from_other_devices_for_the_day_and_then_they_are_asked() {
    for room in Room::both() {
        let mut emma = room.terminal(1);
        emma.ask("Emma");
        assert_eq!(room.try_terminal(2, "emma"), Refused, "she is online");
        emma.pipe("quit\n");
        assert_eq!(room.try_terminal(2, "emma"), LoggedIn, "nothing was stored");

        let mut emma = room.terminal(1);
        emma.ask("Emma");
        lose_a_lair(&mut emma);
        emma.pipe("quit\n");
        let room = room.restart();
        assert_eq!(room.try_terminal(2, "emma"), Refused, "she has played today");
        assert_eq!(room.bot(2).refused("emma"), "name_in_use");
        assert_eq!(room.try_browser(2, 'a', "emma"), Refused);
        assert_eq!(room.try_terminal(1, "emma"), LoggedIn);

        room.yore.pass_midnight();
        let mut laptop = room.terminal(2);
        assert_has(&laptop.ask("emma"), "has finished 1 game, last on 2030-06-01");
        assert_has(&laptop.ask("emma"), "lobby> ");
        laptop.pipe("quit\n");
        let room = room.restart();
        assert_eq!(room.try_terminal(1, "emma"), Asked, "the name has moved to the laptop");
        assert_eq!(room.bot(3).ask("emma")["screen"], "lobby", "JSON mode is not asked");
    }
}

#[test]
fn an_entrant_is_kept_from_other_devices_until_the_host_admits_them() {
    for room in Room::both() {
        room.yore.run_ok("admin contest open 7B --time 2d");
        let mut phone = room.browser(1, 'a');
        phone.ask("Ann");
        phone.ask("contest");
        room.yore.run_ok("admin contest start --countdown 0");
        let room = room.restart();
        room.yore.pass_midnight();
        assert_eq!(room.try_browser(1, 'b', "ann"), Refused);
        assert_eq!([1, 2].map(|host| room.try_terminal(host, "ann")), [Refused, Refused]);
        assert_eq!(room.try_browser(2, 'a', "ann"), LoggedIn, "her phone has a new address");

        room.yore.run_ok("admin contest admit ann");
        let mut lent = room.browser(3, 'c');
        assert_eq!([met(&lent.ask("ann")), met(&lent.ask("ann"))], [Asked, LoggedIn]);
        assert_eq!(room.try_browser(2, 'a', "ann"), Refused);
    }
}

#[test]
fn admitting_a_latecomer_who_is_here_does_not_open_her_name() {
    for room in Room::both() {
        room.yore.run_ok("admin contest open 7B");
        let mut zoe = room.terminal(2);
        zoe.ask("Zoe");
        room.yore.run_ok("admin contest admit zoe");
        assert_eq!(room.try_terminal(3, "zoe"), Refused);
        room.yore.run_ok("admin contest start --countdown 0");
        zoe.until("lair> ");
        zoe.send("abandon\n");
        zoe.until("In the lobby, 'replay 1' shows it again.");
    }
}

#[test]
fn at_one_address_a_browser_is_told_apart_from_another_and_from_a_bot() {
    for room in Room::both() {
        let mut first = room.browser(1, 'a');
        for line in ["Ann", "lair", "abandon"] {
            first.ask(line);
        }
        assert_eq!(room.try_browser(1, 'b', "ann"), Asked);
        assert_eq!(room.try_terminal(1, "ann"), Asked);
        assert_eq!(room.try_browser(2, 'b', "ann"), Refused);
        assert_eq!(first.ask("look")["screen"], "lobby", "asking disturbed nobody");

        assert_eq!(room.bot(1).ask("ann")["screen"], "lobby", "her own bot needs no question");
        assert_eq!(room.try_browser(1, 'a', "ann"), LoggedIn);
        let room = room.restart();
        assert_eq!(['b', 'a'].map(|secret| room.try_browser(1, secret, "ann")), [Asked, LoggedIn]);
    }
}

#[test]
fn after_log_out_every_device_is_asked_and_forget_takes_the_device() {
    for room in Room::both() {
        let mut shared = room.browser(1, 'a');
        for line in ["Ann", "lair", "abandon"] {
            shared.ask(line);
        }
        assert!(shared.send(&json!({"log_out": true}))["closing"].is_object());
        let room = room.restart();
        assert_eq!([room.try_browser(1, 'a', "ann"), room.try_terminal(2, "ann")], [Asked, Asked]);
        room.yore.run_ok("admin forget ann --yes");
        assert_eq!(room.try_terminal(2, "ann"), LoggedIn);
    }
}

#[test]
fn log_out_counts_for_a_newcomer_whom_the_host_has_admitted() {
    for room in Room::both() {
        room.yore.run_ok("admin contest open 7B");
        let mut shared = room.browser(1, 'a');
        shared.ask("Ann");
        room.yore.run_ok("admin contest admit ann");
        assert_has(&shared.frame().to_string(), "7B");
        let mut frame = shared.send(&json!({"log_out": true}));
        while !frame["closing"].is_object() {
            frame = shared.frame();
        }
        assert_eq!(room.try_browser(1, 'a', "ann"), Asked);
    }
}

#[test]
fn neither_a_drop_in_nor_a_contest_with_no_games_left_holds_a_name() {
    for (flags, lines) in [("--drop-in", &[][..]), ("--lairs 1 --quests 0", &["abandon"])] {
        let room = Room { yore: Calendar::new(), code: None };
        room.yore.run_ok(&format!("admin contest open 7B --time 3d {flags}"));
        let (mut ann, mut bob) = (room.yore.bot("ann"), room.yore.bot("bob"));
        ann.ask("contest");
        bob.ask("contest");
        if flags != "--drop-in" {
            room.yore.run_ok("admin contest start --countdown 0");
        }
        ann.ask("contest");
        lines.iter().for_each(|line| drop(ann.ask(line)));
        let room = room.restart();
        room.yore.pass_midnight();
        assert_eq!(room.try_browser(2, 'a', "ann"), Asked, "{flags}");
    }
}

#[test]
fn the_rule_is_the_same_by_ssh() {
    let yore = Yore::start();
    let mut emma = Client::from_elsewhere(yore.address);
    emma.prompt();
    emma.ask("Emma");
    let mut other = Link::Ssh { window: 4096, has_terminal: false }.connect(&yore);
    other.prompt();
    assert_has(&other.ask("emma"), "on another device");
}

#[test]
fn a_mud_clients_second_line_never_becomes_a_name() {
    let mut yore = Yore::start();
    let mut ann = yore.person("ann");
    for refused in ["ann", "no such name"] {
        let mut mud = Client::from_elsewhere(yore.address);
        mud.prompt();
        mud.ask(refused);
        assert_has(&mud.ask("hunter2"), "type it once more");
        assert!(!ann.ask("who").contains("hunter2"));
        mud.ask("bob");
        assert_has(&mud.ask("bob"), "Well met, bob");
        mud.pipe("quit\n");
    }
    assert!(!yore.stop().contains("hunter2"));
}

#[test]
fn the_store_has_only_a_hash_of_a_browsers_secret() {
    let mut yore = Yore::start();
    let mut page = Page::of_browser(Client::new(yore.web), 'z');
    for line in ["Ann", "lair", "abandon"] {
        page.ask(line);
    }
    let log = yore.stop();
    let file = std::fs::read(yore.path("yore-data/yore.db")).unwrap();
    assert!(!(log + &String::from_utf8_lossy(&file)).contains("zzzzzzzz"));
}
