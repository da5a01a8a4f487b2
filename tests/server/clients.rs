//! Real clients, each on a real terminal, from the greeting into a game.

use std::io::{Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::{TIMEOUT, Yore, eventually};

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: mpsc::Receiver<Vec<u8>>,
    screen: vt100::Parser,
    bytes: Vec<u8>,
}

impl Terminal {
    fn run(yore: &Yore, command_line: &str) -> Self {
        let pair =
            native_pty_system().openpty(PtySize { rows: 120, cols: 80, ..PtySize::default() });
        let pair = pair.unwrap();
        let address = command_line
            .replace("HOST", "127.0.0.1")
            .replace("PORT", &yore.address.port().to_string());
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", &format!("PATH=$PATH:/usr/games exec {address}")]);
        command.env("TERM", "xterm");
        command.env("HOME", yore.folder.path());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        let (keys, screen) = (
            pair.master.take_writer().unwrap(),
            vt100::Parser::new(120.try_into().unwrap(), 80.try_into().unwrap(), 0),
        );
        Self { child, pty: pair.master, keys, output, screen, bytes: Vec::new() }
    }

    fn text(&self) -> String {
        self.screen.screen().contents()
    }

    /// Waits until the screen has `first`, and somewhere after it `then`.
    #[track_caller]
    fn wait_for(&mut self, first: &str, then: &str) {
        while !self.text().split_once(first).is_some_and(|(_, after)| after.contains(then)) {
            let Ok(bytes) = self.output.recv_timeout(TIMEOUT) else {
                panic!("no {first:?} and then {then:?} on this screen:\n{}", self.text().trim())
            };
            self.screen.process(&bytes);
            self.bytes.extend(bytes);
        }
    }

    fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    fn echoes_by_itself(&self) -> bool {
        format!("{:?}", self.pty.get_termios().unwrap().local_flags)
            .split(['(', ' ', ')'])
            .any(|flag| flag == "ECHO")
    }

    fn hero_is_coloured(&self) -> bool {
        let screen = self.screen.screen();
        let row = screen.rows(0, 80).position(|row| row.starts_with("H---------")).unwrap();
        screen.cell(row as u16, 0).unwrap().fgcolor() != vt100::Color::Default
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Plays into a fight, and checks the screen and the bytes behind it.
fn play(yore: &Yore, command_line: &str, has_colour: bool) -> Terminal {
    let mut terminal = Terminal::run(yore, command_line);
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
    assert_eq!(terminal.hero_is_coloured(), has_colour);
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
    play_and_hide_a_password(&Yore::start(), "tt++ -G -e '#session yore HOST PORT'");
}

#[test]
#[ignore = "needs tf5"]
fn tinyfugue() {
    play_and_hide_a_password(&Yore::start(), "tf5 -v HOST PORT");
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
