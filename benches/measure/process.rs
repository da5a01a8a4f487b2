//! A server in a process of its own, and what it uses.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, fs};

use crate::floor;

pub const YORE: &str = env!("CARGO_BIN_EXE_yore");

pub struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
    pub address: SocketAddr,
}

impl Process {
    /// With every port on and the default log level, as a host would run it.
    pub fn yore(folder: &Path, settings: &str) -> Self {
        fs::write(folder.join("yore.toml"), settings).unwrap();
        let flags = ["--listen", "127.0.0.1:0", "--config", "yore.toml", "--data", "."];
        Self::start(Command::new(YORE).current_dir(folder).args(flags))
    }

    /// With a cap on its address space, which is the strictest kind.
    pub fn yore_within(folder: &Path, bytes: u64) -> Self {
        let script =
            format!("ulimit -v {} && exec \"$0\" --listen 127.0.0.1:0 --data .", bytes / 1024);
        Self::start(Command::new("sh").current_dir(folder).args(["-c", &script, YORE]))
    }

    pub fn floor(reply: &str) -> Self {
        Self::start(Command::new(env::current_exe().unwrap()).env(floor::REPLY, reply))
    }

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        Self { address: next_address(&mut output), child, output }
    }

    /// Stops it as Ctrl-C would, and waits for it.
    pub fn stop(mut self) {
        assert!(Command::new("kill").arg(self.child.id().to_string()).status().unwrap().success());
        self.child.wait().unwrap();
    }

    /// The web's address at the first call, and SSH's at the second.
    pub fn next_port(&mut self) -> SocketAddr {
        next_address(&mut self.output)
    }

    /// User and system time of all threads.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        let ticks = stat.rsplit(") ").next().unwrap().split(' ').skip(11).take(2);
        ticks.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
    }

    pub fn resident_kib(&self) -> f64 {
        self.status("VmRSS:")
    }

    /// The most that has been resident.
    pub fn peak_kib(&self) -> f64 {
        self.status("VmHWM:")
    }

    fn status(&self, label: &str) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status.split(label).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    pub fn descriptors(&self) -> usize {
        fs::read_dir(format!("/proc/{}/fd", self.child.id())).unwrap().count()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A data folder on the real disk: the usual place for temporary files may be in memory.
pub fn folder() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn next_address(output: &mut impl BufRead) -> SocketAddr {
    let mut line = String::new();
    output.read_line(&mut line).unwrap();
    line.trim().rsplit([' ', '/']).next().unwrap().parse().expect("the server did not start")
}
