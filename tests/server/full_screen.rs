//! The full screen by telnet's bytes, and in real clients on a real terminal.

use std::thread::sleep;
use std::time::Duration;

use crate::support::{Terminal, Yore, assert_has, eventually, is_given_back};

const WILL_ECHO_AND_SGA: &[u8] = b"\xff\xfb\x03\xff\xfb\x01";
const WONT_ECHO_OR_SGA: &[u8] = b"\xff\xfc\x03\xff\xfc\x01";
const RIGHT: &str = "\x1b[C";
/// The server tells a person from a script, and a key from one meant for the last screen, by this.
const A_PERSONS_PAUSE: Duration = Duration::from_millis(700);

#[test]
fn only_a_client_that_has_proved_to_speak_telnet_gets_it() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    assert!(!ann.ask("look").contains("screen"));
    assert_has(&ann.ask("screen on"), "needs telnet, or ssh with a terminal");
    ann.send(b"\xff\xfb\x18\xff\xfa\x18\0XTERM\xff\xf0look\r\n");
    ann.until_bytes(b"to play full screen");
    ann.send("screen on\r\n");
    ann.until_bytes(WILL_ECHO_AND_SGA);
    ann.send(b"\xff\xfd\x03\xff\xfd\x01\xff\xfa\x1f\0\x28\0\x0a\xff\xf0");
    ann.until("This window is 40x10.");
    ann.send("screen off\r\0");
    assert!(!ann.until_bytes(b"\x1b[?1049l").contains(&0xff));
    ann.until_bytes(WONT_ECHO_OR_SGA);
    ann.send("who\r\n");
    assert_has(&String::from_utf8_lossy(&ann.until_bytes(b"online")), "Choose a game");
}

/// The keys of a quest that walks the rows and always attacks, found by playing it in lines.
fn keys_of_a_quest(yore: &Yore, start: &str) -> Vec<&'static str> {
    let (mut scout, mut keys) = (yore.person("scout"), Vec::new());
    let mut walk = [&["d"; 9][..], &["w"], &["a"; 9], &["w"]].concat().into_iter().cycle();
    let mut screen = scout.ask(start);
    while !screen.ends_with("lobby> ") {
        keys.push(if screen.contains("'a' to attack") { "a" } else { walk.next().unwrap() });
        screen = scout.ask(keys[keys.len() - 1]);
    }
    keys
}

fn make_move(terminal: &mut Terminal, key: &str, turn: usize) {
    let is_made = |text: &str| {
        let after = text.split_once("Turn").map_or("", |it| it.1.trim_start_matches(':'));
        after.split_whitespace().next() == Some(&turn.to_string())
    };
    terminal.wait_until("end of the warning", |text| !text.contains("too soon"));
    terminal.press(key);
    terminal.wait_until("answer to the key", |text| is_made(text) || text.contains("too soon"));
    if !is_made(&terminal.text()) {
        sleep(A_PERSONS_PAUSE);
        terminal.press(key);
        terminal.wait_until(&format!("turn {turn}"), is_made);
    }
}

fn play_both_games_by_single_keys(yore: &Yore, terminal: &mut Terminal) {
    terminal.press("quest 4\r");
    terminal.wait_for("Practice quest 4", "Press Enter to type");
    let keys = keys_of_a_quest(yore, "quest 4");
    assert!(keys.len() > 20);
    for (index, key) in keys.into_iter().enumerate() {
        make_move(terminal, if key == "d" && index % 2 == 0 { RIGHT } else { key }, index + 1);
    }
    terminal.wait_for("Practice quest 4: lost", "lobby>");
    terminal.press("lair 210\r");
    terminal.wait_for("Practice lair 210", "[Right] move 7");
    for (index, key) in [RIGHT, RIGHT, "c"].into_iter().enumerate() {
        make_move(terminal, key, index + 1);
    }
    terminal.wait_for("Practice lair 210: lost", "The gold was in room 8");
}

fn chat_in_mid_typing(yore: &Yore, terminal: &mut Terminal) {
    let mut bob = yore.person("bob");
    terminal.press("say one tw");
    terminal.wait_for("lobby>", "say one tw");
    bob.ask("say hello");
    terminal.wait_for("bob says: hello", "lobby> say one tw");
    terminal.press("o\r");
    bob.until("ann says: one two\r\n");
}

fn set_a_password(terminal: &mut Terminal) {
    terminal.press("register\r");
    terminal.wait_for("Choose a password", "Password:");
    terminal.press("hunter2");
    terminal.wait_for("Password:", "*******");
    terminal.press("\r");
    terminal.wait_for("same password again", "Password:");
    terminal.press("hunter2\r");
    terminal.wait_for("Your password is set", "lobby>");
    terminal.press("\x1b[A");
    terminal.wait_for("lobby>", "register");
    terminal.press("\x15");
    assert!(!String::from_utf8_lossy(&terminal.bytes).contains("hunter"));
}

fn play(client: &str, is_ssh: bool) {
    let yore = Yore::start();
    // It measures its window only when it starts, and never returns to single keys.
    let is_busybox = client.starts_with("busybox");
    let command_line = format!("sh -c '{client}; echo Ended; read line; echo \"Read $line.\"'");
    let mut terminal = Terminal::run(&yore, &command_line, 24);
    terminal.wait_for("Welcome to Yore", "Name:");
    sleep(A_PERSONS_PAUSE);
    terminal.press("ann\r");
    terminal.wait_for("Well met, ann.", "lobby>");
    if !is_ssh {
        // The client names its terminal some time after the first menu.
        while !terminal.text().contains("Type 'screen on'") {
            let menus = terminal.text().matches("lobby> \n").count();
            terminal.press("\r");
            terminal.wait_until("prompt", |text| {
                text.matches("lobby> \n").count() > menus && text.ends_with("lobby> ")
            });
        }
        terminal.press("screen on\r");
    }
    terminal.wait_for("Yore: Lobby", "[Enter] send");
    eventually(|| !terminal.echoes_by_itself());
    play_both_games_by_single_keys(&yore, &mut terminal);
    chat_in_mid_typing(&yore, &mut terminal);

    let (columns, rows) = if is_busybox { (80, 24) } else { (100, 30) };
    terminal.resize(100, 30);
    terminal.wait_until("frame of that size", |text| {
        let lines: Vec<_> = text.lines().collect();
        lines.len() == rows && lines[0].len() == columns && lines[rows - 1].starts_with("lobby>")
    });
    set_a_password(&mut terminal);
    assert_eq!(terminal.text().contains("encrypted"), !is_ssh);

    terminal.press("screen off\r");
    terminal.wait_until("lines", |text| {
        !text.contains("Yore: ") && text.trim_end().ends_with("lobby>")
    });
    assert!(is_given_back(terminal.screen.screen()));
    eventually(|| terminal.echoes_by_itself() != is_ssh);
    terminal.press("screen on");
    terminal.wait_until("echo", |text| text.trim_end().ends_with("lobby> screen on"));
    terminal.press("\r");
    if is_busybox {
        terminal.wait_for("will not send single keys", "lobby>");
    } else {
        terminal.wait_for("Yore: Lobby", "[Enter] send");
        eventually(|| !terminal.echoes_by_itself());
    }

    yore.run_ok("admin kick ann");
    terminal.wait_for("The host has disconnected you.", "Ended");
    assert!(is_given_back(terminal.screen.screen()));
    terminal.press("still works\r");
    terminal.wait_for("still works\n", "Read still works.");
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn inetutils_telnet() {
    play("inetutils-telnet HOST PORT", false);
}

#[test]
#[ignore = "needs busybox"]
fn busybox_telnet() {
    play("busybox telnet HOST PORT", false);
}

#[test]
#[ignore = "needs putty-tools"]
fn plink_by_telnet() {
    play("plink -telnet -P PORT HOST", false);
}

#[test]
#[ignore = "needs putty-tools"]
fn plink_by_ssh() {
    play("plink -ssh -no-antispoof -noagent -hostkey KEY -P SSH_PORT me@HOST", true);
}

#[test]
#[ignore = "needs openssh-client"]
fn openssh() {
    let options = "-F none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null";
    play(&format!("ssh {options} -o IdentityAgent=none -p SSH_PORT HOST"), true);
}
