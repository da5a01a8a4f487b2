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

/// Undoes the wrapping of lines.
fn prose(text: &str) -> String {
    text.replace("\r\n", " ")
}

fn lose_a_lair(client: &mut Client) {
    client.ask("lair");
    assert_has(&client.ask("abandon"), "lobby> ");
}

#[test]
fn another_device_is_refused_while_a_name_is_online_and_is_then_asked() {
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
        assert_eq!(room.try_terminal(2, "emma"), Asked, "though she has played today");
        assert_eq!(room.try_browser(2, 'a', "emma"), Asked);
        assert_eq!(room.try_terminal(1, "emma"), LoggedIn);

        let mut laptop = room.terminal(2);
        assert_has(&prose(&laptop.ask("emma")), "finished 1 game. They last played on 2030-06-01.");
        assert_has(&laptop.ask("emma"), "Type 'register' to set a password");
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
fn a_second_emma_is_told_what_is_at_stake_and_is_offered_a_free_name() {
    for room in Room::both() {
        room.bot(4).ask("Emma2");
        let mut stored = room.bot(4);
        stored.ask("Emma2");
        stored.lose("lair");
        let mut first = room.browser(1, 'a');
        first.ask("Emma");
        first.ask("quest");
        let question = room.browser(1, 'b').ask("emma");
        assert_eq!([&question["offer"], &question["confirm"]], ["Emma3", "Emma"]);
        assert_has(&question.to_string(), "an unfinished game. Somebody is playing under that");

        let mut second = room.terminal(2);
        assert_has(
            &prose(&second.ask("Emma")),
            "If it is not yours, choose another, such as Emma3",
        );
        assert_has(&second.ask("Emma3"), "Well met, Emma3.");
        second.pipe("quit\n");

        first.ask("quit");
        let mut second = room.terminal(2);
        let question = prose(&second.ask("Emma"));
        assert_has(&question, "They have an unfinished game. If that is not you, type 'Emma3'");
        let welcome = second.ask("Emma3");
        assert!(welcome.contains("Well met, Emma3.") && !welcome.contains("register"), "{welcome}");
    }
}

#[test]
fn a_name_that_is_nearly_a_members_gets_the_members_as_a_suggestion() {
    let yore = Yore::start();
    std::fs::write(yore.path("7B.txt"), "Mira Holt\nJosé Núñez\n山田 花\nZoë").unwrap();
    yore.run_ok("admin group add 7B 7B.txt");
    for (typed, member) in [
        ("Mira Holt", "Mira-Holt"),
        ("MiraHolt", "Mira-Holt"),
        ("Jose-Nunez", "José-Núñez"),
        ("山田ー花", "山田-花"),
    ] {
        let mut pupil = yore.connect();
        assert_has(&prose(&pupil.ask(typed)), &format!("Did you mean {member}?"));
        assert_has(&pupil.ask(member), "Password: ");
        assert_eq!(Page::open(&yore).ask(typed)["offer"], member);
    }
    assert!(!yore.connect().pipe("Mira Holt\nMira Holt\n").contains("Well met"));
    assert_has(&yore.connect().pipe("Zoe\nZoe\n"), "Well met, Zoe.");
    assert_eq!(Bot::over(yore.connect()).ask("MiraHolt")["name"], "MiraHolt");
}

#[test]
fn an_admission_outlasts_a_login_from_the_own_device_and_ends_with_its_contest() {
    let room = Room { yore: Calendar::new(), code: None };
    room.yore.run_ok("admin contest open First");
    let mut ann = room.bot(1);
    ann.ask("ann");
    ann.ask("contest");
    room.yore.run_ok("admin contest admit ann");
    let mut ann = room.bot(1);
    ann.ask("ann");
    assert_eq!(room.try_terminal(2, "ann"), Asked, "she is admitted, though online");
    room.yore.run_ok("admin contest cancel");
    room.yore.run_ok("admin contest open Second");
    ann.ask("contest");
    assert_has(&prose(&room.terminal(2).ask("ann")), "is in the contest, on another device");
    assert_has(&room.yore.run("admin contest admit host").err, "reserved");
}

#[test]
fn an_entry_and_its_device_survive_a_kill_together() {
    let yore = Yore::start();
    yore.run_ok("admin contest open 7B");
    let (mut ann, _bob) = (yore.bot("ann"), yore.bot("bob"));
    ann.ask("contest");
    yore.run_ok("admin contest admit bob");
    let yore = yore.restart();
    for name in ["ann", "bob"] {
        assert_eq!(Bot::over(Client::from_elsewhere(yore.address)).refused(name), "name_in_use");
        assert_eq!(yore.bot(name).ask("look")["contest"]["entered"], true);
    }
}

#[test]
fn entering_a_drop_in_offers_a_password_to_whoever_has_none() {
    let yore = Yore::start();
    yore.run_ok("admin contest open Week --drop-in");
    assert_has(&yore.person("ann").ask("contest"), "'register'");
    let mut page = Page::open(&yore);
    page.ask("bob");
    assert_has(&page.ask("contest").to_string(), r#""command":"register""#);
    let guarded = yore.connect().pipe("cy\nregister\nsecret\nsecret\ncontest\n");
    assert!(!guarded.contains("'register'"), "{guarded}");
}

#[test]
fn refusals_are_counted_and_only_those_of_somebodys_name_are_logged() {
    let mut yore = Yore::start();
    assert_has(&yore.get("/metrics"), "yore_refused_logins_total{reason=\"in_contest\"} 0");
    let _ann = yore.person("ann");
    yore.bot("bob").register("secret");
    Client::from_elsewhere(yore.address).pipe("hunter 2\nh0st\nann\nbob\nhunter3\n");
    for (reason, count) in [("online", 1), ("wrong_password", 1), ("bad_name", 2)] {
        let series = format!("yore_refused_logins_total{{reason=\"{reason}\"}}");
        assert_eq!(yore.metric(&series), count, "{reason}");
    }
    Client::from_elsewhere(yore.address).pipe("ann\n".repeat(300));
    let log = yore.stop();
    assert_has(&log, "refused a login name=ann address=127.0.0.2 reason=\"online\"");
    assert_has(&log, "refused a login name=bob address=127.0.0.2 reason=\"wrong_password\"");
    assert!(!log.contains("hunter") && !log.contains("h0st"));
    assert!(log.matches("refused a login").count() < 100);
}

#[test]
fn a_name_with_a_password_keeps_no_address() {
    let mut yore = Yore::start();
    let mut ann = yore.bot("ann");
    ann.lose("lair");
    ann.register("secret");
    yore.run_ok("admin contest open 7B");
    let mut page = Page::of_browser(Client::from_elsewhere(yore.web), 'a');
    for line in ["ann", "secret", "contest", "lair", "abandon"] {
        page.ask(line);
    }
    yore.stop();
    let sql = "SELECT * FROM players WHERE address NOTNULL OR secret NOTNULL";
    assert!(!yore.database().prepare(sql).unwrap().exists([]).unwrap());
}

#[test]
fn a_player_who_is_renamed_at_the_password_prompt_is_asked_for_a_name_again() {
    let yore = Yore::start();
    yore.bot("Emam").register("secret");
    let mut pupil = yore.connect();
    pupil.ask("Emam");
    yore.run_ok("admin rename Emam Emma");
    let reply = pupil.ask("secret");
    assert!(reply.contains("changed or removed") && reply.ends_with("Name: "), "{reply}");
    assert_has(&pupil.ask("secret"), "once more");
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
        let question = prose(&mud.ask("hunter2"));
        assert_has(&question, "Some clients send a password");
        assert_has(&question, "type it once more");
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
