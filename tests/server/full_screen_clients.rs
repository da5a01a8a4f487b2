//! The full screen in real clients on a real terminal.

use std::thread::sleep;
use std::time::Duration;

use crate::support::{Terminal, Yore, eventually, is_given_back};

/// Telnet is offered only to a first line that comes at a person's pace.
const A_PERSONS_PAUSE: Duration = Duration::from_millis(700);
const LEFT: &str = "\x1b[D";
const RIGHT: &str = "\x1b[C";

/// Every key is pressed once, with no wait but for the last one's turn to show.
fn make_moves(terminal: &mut Terminal, keys: &[&str]) {
    for (key, turn) in keys.iter().zip(1..) {
        terminal.press(key);
        terminal.wait_until(&format!("turn {turn}"), |text| {
            let after = text.split_once("Turn").map_or("", |it| it.1.trim_start_matches(':'));
            after.split_whitespace().next() == Some(&turn.to_string())
        });
    }
}

fn play_both_games_by_single_keys(terminal: &mut Terminal) {
    terminal.press("quest 4\r");
    terminal.wait_for("Practice quest 4", "Press Enter to type");
    make_moves(terminal, &["d", RIGHT, "a", "a", "a", LEFT]);
    terminal.press("\rabandon\r");
    terminal.wait_for("You lost the quest in 6 turns.", "lobby>");
    terminal.press("lair 210\r");
    terminal.wait_for("Practice lair 210", "[Right] move 7");
    make_moves(terminal, &[RIGHT, "18\r", "c\r"]);
    terminal.wait_for("Practice lair 210: lost", "You lost the lair in 3 turns.");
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
    play_both_games_by_single_keys(&mut terminal);
    chat_in_mid_typing(&yore, &mut terminal);

    let (columns, rows) = if is_busybox { (80, 24) } else { (100, 30) };
    terminal.resize(100, 30);
    terminal.wait_until("frame of that size", |text| {
        let lines: Vec<_> = text.lines().collect();
        lines.len() == rows
            && lines[0].chars().count() == columns
            && lines[rows - 1].starts_with("lobby>")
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
