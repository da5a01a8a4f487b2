//! Real clients, each on a real terminal, from the greeting into a game in line mode.

use std::thread;
use std::time::Duration;

use crate::support::{Terminal, Yore, eventually};

fn hero_is_coloured(screen: &vt100::Screen) -> bool {
    let row = screen.rows(0, 80).position(|row| row.starts_with("H---------")).unwrap();
    screen.cell(row as u16, 0).unwrap().fgcolor() != vt100::Color::Default
}

/// Plays into a fight, and checks the screen and the bytes behind it.
fn play(yore: &Yore, command_line: &str, has_colour: bool) -> Terminal {
    let mut terminal = Terminal::run(yore, command_line, 120);
    terminal.wait_for("Welcome to Yore", "What is your name?");
    // The server tells a person from a script by this pause.
    thread::sleep(Duration::from_millis(700));
    terminal.press("ann\r");
    terminal.wait_for("Well met, ann.", "lobby>");
    terminal.press("stats\r");
    terminal.wait_for("has not finished a ranked game", "lobby>");
    terminal.press("quest 1\r");
    terminal.wait_for("Hero begins his journey", "Enter direction (wasd) or 'p' to use a potion:");
    terminal.press("w\r");
    terminal
        .wait_for("The monster engages!", "Enter an action ('r' to run, 'a' to attack, or 'p' to");

    let text = terminal.text();
    let rows: Vec<_> = text.lines().map(str::trim_end).collect();
    let map = [["----------"; 9].as_slice(), &["H---------"]].concat();
    assert!(rows.windows(10).any(|window| window == map), "{text}");
    let ours = &text[text.find("Welcome to Yore").unwrap()..text.rfind("Enter an action").unwrap()];
    assert!(ours.is_ascii() && !ours.contains(['^', '[']), "{text}");
    assert!(str::from_utf8(&terminal.bytes).is_ok(), "{}", terminal.bytes.escape_ascii());
    assert_eq!(hero_is_coloured(terminal.screen.screen()), has_colour);
    terminal
}

fn play_and_hide_a_password(yore: &Yore, command_line: &str) -> Terminal {
    let mut terminal = play(yore, command_line, true);
    terminal.press("lobby\r");
    terminal.wait_for("Your practice game is over", "lobby>");
    terminal.press("register\r");
    terminal.wait_for("Choose a password", "Password:");
    eventually(|| !terminal.echoes_by_itself());
    terminal.press("hunter2\r");
    terminal.wait_for("same password again", "Password:");
    terminal.press("hunter2\r");
    terminal.wait_for("Your password is set", "lobby>");
    assert!(!terminal.text().contains("hunter2"), "{}", terminal.text());
    terminal.press("color off");
    terminal.wait_for("Your password is set", "color off");
    terminal.press("\r");
    terminal.wait_for("Color is off", "lobby>");
    terminal
}

fn play_without_telnet(command_line: &str) {
    let yore = Yore::start();
    assert!(!play(&yore, command_line, false).bytes.contains(&0x1b));
}

#[test]
#[ignore = "needs inetutils-telnet"]
fn inetutils_telnet() {
    let yore = Yore::start();
    let mut terminal = play_and_hide_a_password(&yore, "inetutils-telnet HOST PORT");
    terminal.press("half a line\x03");
    terminal.wait_for("To leave, type 'quit'.", "lobby>");
    terminal.press("\x04");
    terminal.wait_for("Farewell", "Connection closed");
}

#[test]
#[ignore = "needs busybox"]
fn busybox_telnet() {
    play_and_hide_a_password(&Yore::start(), "busybox telnet HOST PORT");
}

#[test]
#[ignore = "needs putty-tools"]
fn plink() {
    play_and_hide_a_password(&Yore::start(), "plink -telnet -P PORT HOST");
}

#[test]
#[ignore = "needs tintin++"]
fn tintin() {
    let command_line = "tt++ -G -e '#session yore HOST PORT'";
    assert!(!play_and_hide_a_password(&Yore::start(), command_line).text().contains("screen on"));
}

#[test]
#[ignore = "needs tf5"]
fn tinyfugue() {
    let terminal = play_and_hide_a_password(&Yore::start(), "tf5 -v HOST PORT");
    assert!(!terminal.text().contains("screen on"));
}

#[test]
#[ignore = "needs netcat-openbsd"]
fn openbsd_nc() {
    play_without_telnet("nc.openbsd HOST PORT");
    play_without_telnet("nc.openbsd -t HOST PORT");
}

#[test]
#[ignore = "needs ncat"]
fn ncat() {
    play_without_telnet("ncat HOST PORT");
}

#[test]
#[ignore = "needs socat"]
fn socat() {
    play_without_telnet("socat - TCP:HOST:PORT");
}
