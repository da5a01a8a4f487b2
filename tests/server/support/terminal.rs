//! A real client on a real terminal.

use std::io::{Read, Write};
use std::sync::mpsc;
use std::thread;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{TIMEOUT, Yore, emulator};

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    pty: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: mpsc::Receiver<Vec<u8>>,
    pub screen: vt100::Parser,
    pub bytes: Vec<u8>,
}

impl Terminal {
    /// In the command line, HOST, SSH_PORT, KEY and PORT stand for the server's.
    pub fn run(yore: &Yore, command_line: &str, rows: u16) -> Self {
        let pair = native_pty_system().openpty(PtySize { rows, cols: 80, ..PtySize::default() });
        let pair = pair.unwrap();
        let address = command_line
            .replace("HOST", "127.0.0.1")
            .replace("SSH_PORT", &yore.ssh.port().to_string())
            .replace("PORT", &yore.address.port().to_string())
            .replace("KEY", &yore.ssh_fingerprint);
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
        let (keys, screen) = (pair.master.take_writer().unwrap(), emulator(80, rows));
        Self { child, pty: pair.master, keys, output, screen, bytes: Vec::new() }
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    /// Waits until the screen has `first`, and somewhere after it `then`.
    #[track_caller]
    pub fn wait_for(&mut self, first: &str, then: &str) {
        let is_there = |text: &str| text.split_once(first).is_some_and(|it| it.1.contains(then));
        self.wait_until(&format!("{first:?} and then {then:?}"), is_there);
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&str) -> bool) {
        while !holds(&self.text()) {
            let Ok(bytes) = self.output.recv_timeout(TIMEOUT) else {
                panic!("no {what} on this screen:\n{}", self.text().trim())
            };
            self.screen.process(&bytes);
            self.bytes.extend(bytes);
        }
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.screen.set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.pty.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    pub fn echoes_by_itself(&self) -> bool {
        format!("{:?}", self.pty.get_termios().unwrap().local_flags)
            .split(['(', ' ', ')'])
            .any(|flag| flag == "ECHO")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
