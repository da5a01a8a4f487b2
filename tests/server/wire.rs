//! Input as people and scripts really send it, on a real socket. The codec's own tests try each
//! of these at every split between reads.

use crate::support::{Client, Stopwatch, Yore, assert_has};

const OFFER: &[u8] = b"\xff\xfd\x18\xff\xfd\x1f\xff\xfb\x19";
const LOBBY: &str = "Choose a game:";

#[test]
fn every_spelling_of_a_line_runs_once() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    let spellings: [&[u8]; 9] = [
        b"look\n",
        b"look\r\n",
        b"look\r\0",
        b"look\r",
        b"\nlx\x08ook\r\n",
        b"lx\x7fook\n",
        b"\x1b[Alook\n",
        b"\xef\xbb\xbflook\n",
        b"  LOOK \t\n",
    ];
    for bytes in spellings {
        ann.send(bytes);
        assert!(ann.prompt().starts_with(LOBBY), "{}", bytes.escape_ascii());
    }
    assert_eq!(ann.pipe(""), "");
}

#[test]
fn a_line_that_is_not_utf8_is_refused_with_the_cause_and_the_next_line_runs() {
    let text = Yore::start().connect().pipe(b"caf\xe9\ncaf\xc3\xa9\ncaf\xc3\xa9\n");
    assert!(text.contains("UTF-8") && text.matches("Well met, café.").count() == 1, "{text}");
}

#[test]
fn a_client_that_speaks_telnet_gets_marks_colour_and_its_own_width() {
    let yore = Yore::start();
    let mut client = yore.connect();
    client.send(b"\xff");
    client.send(b"\xfb\x1f\xff\xfa\x1f\0\x28\0\x18\xff\xf0\xff\xfb\x18\xff\xfa\x18\0xterm\xff\xf0\xff\xfd\x19");
    assert_eq!(
        client.until_bytes(b"\xff\xf0"),
        [OFFER, b"\xff\xf9\xff\xfa\x18\x01\xff\xf0"].concat()
    );
    client.send("bob\r\n");
    assert_has(&client.prompt(), "\x1b[1mWell met, bob.\x1b[0m");
    assert_eq!(client.until_bytes(b"\xef"), b"\xff\xef");
    client.ask("color off");
    client.until_bytes(b"\xff\xef");
    let screen = client.ask("lair 1");
    assert_eq!(screen.lines().map(str::len).max(), Some(39), "{screen}");
}

#[test]
fn only_a_crlf_line_at_a_persons_pace_brings_the_offer() {
    let (auto, never) = (Stopwatch::with(""), Stopwatch::with("server.telnet = 'never'"));
    let (mut telnet, nc, slow_script, unwanted) =
        (auto.connect(), auto.connect(), auto.connect(), never.connect());
    [&auto, &never].iter().for_each(|server| server.pass(1));
    telnet.send("ann\r\n");
    assert_eq!(telnet.until_bytes(b"\x19"), OFFER);
    assert!(nc.pipe("bob\n").is_ascii());
    assert!(slow_script.pipe("json\r\ncy\r\n").is_ascii());
    assert!(unwanted.pipe("dee\r\nregister\r\n").is_ascii());
}

#[test]
fn telnet_that_changes_nothing_is_not_answered() {
    let yore = Yore::start();
    let bytes = [&b"\xff\xfe\x01".repeat(3)[..], b"\xff\xfa\x1f\0\xff\xff\0\x32\xff\xf0"].concat();
    assert_eq!(yore.connect().pipe(bytes), "");
}

#[test]
fn ctrl_c_drops_the_line_answers_the_mark_and_says_how_to_quit() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    ann.send(b"qui\xff\xf4\xff\xfd\x06");
    assert_eq!(
        ann.until_bytes(b"\xff\xf9"),
        b"\xff\xfc\x06\r\nTo leave, type 'quit'.\r\nlobby> \xff\xf9"
    );
    assert!(ann.ask("look").starts_with(LOBBY));
}

#[test]
fn ctrl_d_quits_and_saves() {
    let yore = Yore::start();
    for key in [&b"\x04"[..], b"\xff\xec"] {
        let mut ann = yore.person("ann");
        ann.ask("lair");
        ann.send(key);
        assert!(ann.rest().starts_with("Your game is saved.\r\nFarewell"));
    }
}

#[test]
fn a_subnegotiation_without_an_end_gets_a_message_and_a_close() {
    let yore = Yore::start();
    let mut client = yore.connect();
    client.flood([&b"\xff\xfa\x18"[..], &vec![b'x'; 1 << 20]].concat());
    client.until("cannot understand this client");
    assert_eq!(client.through_any(&[b"Name: "]), None);
}

#[test]
fn a_long_line_gets_one_refusal_that_names_the_limit() {
    let text = Yore::start().person("ann").pipe(format!("say {}\nlook\n", "x".repeat(100_000)));
    assert!(text.starts_with("That line was over the limit of 1024 bytes"), "{text}");
    assert_eq!((text.matches("lobby> ").count(), text.matches(LOBBY).count()), (2, 1));
}

#[test]
fn the_goodbye_arrives_though_more_input_follows_quit() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    ann.send(format!("quit\n{}", "look\n".repeat(4000)));
    assert_eq!(ann.rest(), "Farewell, and come back to Yore soon.\r\n");
}

#[test]
fn another_protocol_runs_nothing_and_a_browser_is_sent_to_the_page() {
    let yore = Yore::start();
    for opening in [&b"SSH-2.0-OpenSSH\r\nann\nlair\n"[..], b"\x16\x03\x01\x02\x00\nann\nlair\n"] {
        let text = yore.connect().pipe(opening);
        assert!(text.contains("cannot understand") && !text.contains("Well met"), "{text}");
    }
    let page = format!("http://{}/", yore.web);
    let text = yore.connect().pipe("POST / HTTP/1.1\r\nHost: x\r\n\r\nann\nlair\n");
    assert_eq!(text, format!("\r\nThis port is for telnet. The web page is at {page}\r\n"));
    let second_try = Client::new(yore.address).pipe("GET / HTTP/1.1\r\n\r\n");
    assert!(second_try.starts_with(&format!("HTTP/1.1 302 Found\r\nLocation: {page}\r\n")));
    assert_eq!(yore.metric("yore_commands_total"), 0);
}

#[test]
fn tables_fit_a_window_of_forty_columns() {
    let yore = Yore::start();
    let lines =
        b"\xff\xfa\x1f\0\x28\0\x18\xff\xf0Christopher_Columbus\ndaily\nabandon\nlair\nabandon\n";
    let mut client = yore.connect();
    client.send(lines);
    (0..5).for_each(|_| drop(client.prompt()));
    for (line, part) in
        [("top", "Games 1"), ("top daily", "Wins"), ("stats", "Rank 1"), ("history", "lost")]
    {
        let screen = client.ask(line);
        assert!(screen.contains(part) && screen.lines().all(|row| row.len() < 40), "{screen}");
    }
}

#[test]
fn a_name_that_comes_key_by_key_brings_no_offer() {
    let yore = Stopwatch::with("");
    let mut client = yore.connect();
    for key in ["a", "n", "n"] {
        client.send(key);
        // The server has one thread, so it has read the key once it has greeted somebody else.
        drop(yore.connect());
        yore.pass(1);
    }
    assert!(client.pipe("\r\n").is_ascii());
}
