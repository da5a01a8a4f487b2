//! `who`, `say`, `tell` and notices.

use serde_json::json;

use crate::support::{Bot, Client, Link, Yore, assert_has};

#[test]
fn who_shows_a_screenful_and_counts_the_rest() {
    let yore = Yore::start();
    let mut bots: Vec<_> = (10..40).map(|number| yore.bot(&format!("p{number}"))).collect();
    bots[0].ask("quest");
    bots[1].ask("watch p10");
    let screen = yore.person("zed").ask("who");
    for part in
        ["31 players online", "p10   in a ranked quest", "p11   watching p10", "and 13 more"]
    {
        assert_has(&screen, part);
    }
    assert!(screen.lines().count() <= 24);
    assert_eq!(bots[2].ask("who")["who"][0], json!({"name": "p10", "screen": "quest"}));
}

#[test]
fn a_notice_starts_on_a_new_line_and_is_followed_by_the_prompt() {
    let yore = Yore::start();
    let (mut ann, mut bob) = (yore.person("Ann"), yore.person("bob"));
    bob.ask("lair 1");
    assert_eq!(ann.ask("SAY  Hello,  Bob"), "You say: Hello,  Bob\r\nlobby> ");
    assert_eq!(bob.prompt(), "\r\nAnn says: Hello,  Bob\r\nlair> ");
    assert_eq!(bob.ask("tell ann Psst"), "You tell Ann: Psst\r\nlair> ");
    assert_eq!(ann.prompt(), "\r\nbob tells you: Psst\r\nlobby> ");
}

#[test]
fn say_reaches_all_who_listen_and_tell_reaches_one() {
    let yore = Yore::start();
    let (mut ann, mut deaf) = (yore.bot("ann"), yore.bot("deaf"));
    let [mut bob, mut cy] = ["bob", "cy"].map(|name| yore.bot(name).listening());
    ann.ask("tell bob secret");
    assert_eq!(
        bob.notice(),
        json!({"type": "notice", "kind": "tell", "from": "ann", "text": "secret"})
    );
    ann.ask("say hello");
    let said = json!({"type": "notice", "kind": "say", "from": "ann", "text": "hello"});
    assert_eq!([bob.notice(), cy.notice()], [said.clone(), said]);
    deaf.ask("notices on");
    ann.ask("say again");
    assert_eq!(deaf.notice()["text"], "again");
}

#[test]
fn chat_has_its_refusals() {
    let yore = Yore::start();
    let (mut ann, _deaf) = (yore.bot("ann"), yore.bot("deaf"));
    for (line, code) in [
        ("say", "usage"),
        ("say \x1b[2J ", "usage"),
        ("tell deaf", "usage"),
        ("tell nobody hi", "not_online"),
        ("tell 42 hi", "unknown_player"),
        ("tell ANN hi", "yourself"),
        ("tell deaf hi", "not_listening"),
        ("notices maybe", "usage"),
    ] {
        assert_eq!(ann.refused(line), code, "{line}");
    }
    let text = yore.person("loud").pipe("say x\n".repeat(100));
    assert!(text.matches("You say").count() >= 8);
    assert_has(&text, "You are talking too fast");
    let after_reconnecting = |_| yore.person("loud").ask("say x");
    assert_has(&(0..20).map(after_reconnecting).collect::<String>(), "too fast");
}

#[test]
fn controls_and_overrides_reach_nobody_and_real_text_arrives_whole() {
    let yore = Yore::start();
    let (mut eve, mut person, mut bot) =
        (yore.person("eve"), yore.person("ann"), yore.bot("bot").listening());
    let words = "Zoë 你好 👩‍👩‍👧 ❤️";
    eve.send(format!(
        "say \x1b[2J\u{9b}2J\x1b]0;x\x07\u{85}\u{202e}\u{2067}\u{2028}\x0b\x0c{words}\x07"
    ));
    eve.send("\n");
    eve.send(b"say \x9b2J\x90\n");
    eve.until("it is not UTF-8");
    assert_eq!(person.prompt(), format!("\r\neve says: {words}\r\nlobby> "));
    assert_eq!(bot.notice()["text"], words);
}

#[test]
fn nobody_can_forge_a_line_or_a_prompt() {
    let yore = Yore::start();
    let (mut eve, mut ann) = (yore.person("eve"), yore.person("ann"));
    eve.send(format!("say hi{}bob says: I quit{}Password: END\n", " ".repeat(68), " ".repeat(64)));
    let notice = ann.until("END");
    let lines: Vec<_> = notice.trim().lines().collect();
    assert!(lines.len() > 1 && lines[0].starts_with("eve says: hi"), "{notice}");
    assert!(lines[1..].iter().all(|line| line.starts_with("  | ")), "{notice}");
}

#[test]
fn a_listener_who_falls_behind_loses_the_oldest_notices_and_no_reply() {
    const SPEAKERS: u64 = 60;
    let yore = Yore::start();
    let mut slow = Bot::over(Client::cramped(yore.address));
    ["slow", "notices on"].iter().for_each(|line| drop(slow.ask(line)));
    for speaker in 0..SPEAKERS {
        let mut bot = yore.bot(&format!("p{speaker}"));
        (0..8).for_each(|line| drop(bot.ask(&format!("say {:x>1000}", 8 * speaker + line))));
    }
    assert_eq!(slow.ask("stats")["name"], "slow");
    let (mut next, mut dropped) = (0, 0);
    while next < 8 * SPEAKERS {
        let notice = slow.notice();
        if let Some(count) = notice["count"].as_u64() {
            (next, dropped) = (next + count, dropped + count);
        } else {
            assert_eq!(notice["text"].as_str().unwrap().trim_matches('x'), next.to_string());
            next += 1;
        }
    }
    assert!(dropped > 0);
    assert_eq!(yore.metric("yore_dropped_notices_total"), dropped);
}

#[test]
fn only_a_change_of_leader_among_people_is_announced() {
    let yore = Yore::start();
    let mut listener = yore.bot("listener").listening();
    yore.bot("robot").win_lair();
    let mut ann = yore.person("ann");
    ann.win_lair();
    ann.win_lair();
    ann.ask("say done");
    let leader = json!({"type": "notice", "kind": "leader", "board": "lair", "name": "ann"});
    assert_eq!(listener.notice(), leader);
    assert_eq!(listener.notice()["text"], "done");
}

#[test]
fn a_new_leader_is_announced_to_terminals_and_not_to_what_may_be_a_script() {
    let yore = Yore::start();
    let mut script = yore.person("script");
    let by_ssh = |name, has_terminal| {
        let mut client = Link::Ssh { window: 4096, has_terminal }.connect(&yore);
        client.prompt();
        client.ask(name);
        client
    };
    let mut piped = by_ssh("piped", false);
    let mut terminal = by_ssh("terminal", true);
    let mut telnet = yore.connect();
    telnet.send(b"\xff\xfb\x18telnet\r\n");
    telnet.until_bytes(b"lobby> ");

    yore.person("ann").win_lair();
    terminal.until("ann now leads the");
    telnet.until_bytes(b"ann now leads the");
    for client in [&mut script, &mut piped] {
        assert_has(&client.ask("who"), "players online");
    }
}
