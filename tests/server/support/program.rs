use std::fs;
use std::io::{BufRead, BufReader, Read, Seek, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use super::{Bot, Client, TIMEOUT};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_yore");

/// A server in a folder of its own, killed when dropped.
pub struct Yore {
    pub folder: TempDir,
    pub address: SocketAddr,
    pub web: SocketAddr,
    pub ssh: SocketAddr,
    pub ssh_fingerprint: String,
    /// The rest of what start-up printed, which ends with its words on the database.
    pub about_data: String,
    child: Child,
    log: Option<std::thread::JoinHandle<String>>,
}

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn yore_in(folder: &Path) -> Command {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).env("RUST_LOG", "trace");
    command
}

pub fn run(folder: &Path, arguments: &str) -> Ran {
    Ran::of(yore_in(folder).args(arguments.split_whitespace()).env("RUST_LOG", "error"))
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let [mut out, mut err] = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command
            .stdin(Stdio::null())
            .stdout(out.try_clone().unwrap())
            .stderr(err.try_clone().unwrap());
        let (mut child, began) = (command.spawn().unwrap(), Instant::now());
        while child.try_wait().unwrap().is_none() && began.elapsed() < TIMEOUT {
            std::thread::sleep(Duration::from_millis(1));
        }
        let _ = child.kill();
        let code = child.wait().unwrap().code().filter(|_| began.elapsed() < TIMEOUT);
        let [out, err] = [&mut out, &mut err]
            .map(|file| file.rewind().and_then(|()| std::io::read_to_string(file)).unwrap());
        Self { code: code.unwrap_or_else(|| panic!("{command:?} did not end")), out, err }
    }
}

impl Yore {
    pub fn start() -> Self {
        Self::with("")
    }

    pub fn with(settings: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("config")).unwrap();
        fs::write(folder.path().join("config/yore.toml"), settings).unwrap();
        Self::launch(yore_in(folder.path()), folder)
    }

    pub fn with_database(file: &Path) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("yore-data")).unwrap();
        fs::copy(file, folder.path().join("yore-data/yore.db")).unwrap();
        Self::launch(yore_in(folder.path()), folder)
    }

    #[cfg(unix)]
    pub fn under_ulimit(flags: &str) -> Self {
        Self::after_shell(&format!("ulimit {flags}"))
    }

    #[cfg(unix)]
    pub fn after_shell(command: &str) -> Self {
        let (folder, mut shell) = (tempfile::tempdir().unwrap(), Command::new("sh"));
        let script = format!(r#"{command} && exec "$0" "$@""#);
        shell.current_dir(folder.path()).args(["-c", &script, PROGRAM]);
        Self::launch(shell, folder)
    }

    fn launch(mut command: Command, folder: TempDir) -> Self {
        command.args(["--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let errors = child.stderr.take().unwrap();
        let log = std::thread::spawn(|| std::io::read_to_string(errors).unwrap());
        let mut output = BufReader::new(child.stdout.take().unwrap());
        let mut ready = (&mut output).lines().map(Result::unwrap);
        let mut after = |start| Some(ready.next()?.strip_prefix(start)?.to_owned());
        let addresses =
            ["Listening on ", "Web on http://", "SSH on "].map(|it| after(it)?.parse().ok());
        let [Some(address), Some(web), Some(ssh)] = addresses else {
            panic!("the server did not start: {}", log.join().unwrap());
        };
        let ssh_fingerprint = after("SSH key fingerprint: ").unwrap();
        // All the lines come in one write.
        let about_data = String::from_utf8_lossy(output.buffer()).into_owned();
        Self { folder, address, web, ssh, ssh_fingerprint, about_data, child, log: Some(log) }
    }

    #[cfg(target_os = "linux")]
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Acts as a disk with little room: no file can grow past so many bytes. `None` lifts that.
    #[cfg(target_os = "linux")]
    pub fn limit_files_to(&self, bytes: Option<u64>) {
        let limits = Some((bytes.unwrap_or(rlimit::INFINITY), rlimit::INFINITY));
        rlimit::prlimit(self.pid() as i32, rlimit::Resource::FSIZE, limits, None).unwrap();
    }

    /// Leaves room in SQLite's log for so many more pages.
    #[cfg(target_os = "linux")]
    pub fn leave_room_for(&self, pages: u64) {
        let log = self.path("yore-data/yore.db-wal").metadata().map_or(0, |log| log.len());
        self.limit_files_to(Some(log + 32 + pages * (4096 + 24)));
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    #[cfg(unix)]
    /// Stops it as a service manager would, and returns its whole log.
    pub fn stop(&mut self) -> String {
        self.signal(Signal::TERM);
        self.exit()
    }

    #[cfg(unix)]
    pub fn exit(&mut self) -> String {
        self.exit_with(0)
    }

    #[cfg(unix)]
    pub fn exit_with(&mut self, code: i32) -> String {
        assert_eq!(self.child.wait().unwrap().code(), Some(code));
        self.log.take().unwrap().join().unwrap()
    }

    /// Windows has no signal that a test could send to one process. This leaves the files as a
    /// stop does, and tells no player.
    #[cfg(windows)]
    pub fn stop(&mut self) -> String {
        self.kill();
        self.database().query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(())).unwrap();
        self.log.take().unwrap().join().unwrap()
    }

    /// Starts another server on the same folder, after killing this one if it still runs.
    pub fn restart(mut self) -> Self {
        self.kill();
        let folder = std::mem::replace(&mut self.folder, tempfile::tempdir().unwrap());
        Self::launch(yore_in(folder.path()), folder)
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("yore-data/yore.db")).unwrap()
    }

    /// Runs another `yore` command in the same folder.
    pub fn run(&self, arguments: &str) -> Ran {
        run(self.folder.path(), arguments)
    }

    #[track_caller]
    pub fn run_ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.out
    }

    /// A text client at the name prompt.
    pub fn connect(&self) -> Client {
        Client::greeted(self.address)
    }

    pub fn person(&self, name: &str) -> Client {
        let mut client = self.connect();
        assert!(client.ask(name).ends_with("lobby> "));
        client
    }

    pub fn bot(&self, name: &str) -> Bot {
        Bot::named(self.address, name)
    }

    pub fn http(&self, request: &str) -> String {
        let (mut stream, mut response) = (TcpStream::connect(self.web).unwrap(), Vec::new());
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        // A refusal may reset the connection while the request is still going out.
        let _ = stream.write_all(request.as_bytes());
        let _ = stream.read_to_end(&mut response);
        String::from_utf8(response).unwrap()
    }

    pub fn get(&self, path: &str) -> String {
        self.http(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.web))
    }

    /// A series' value, or 0 if it has none yet.
    pub fn metric(&self, series: &str) -> u64 {
        let (text, start) = (self.get("/metrics"), format!("{series} "));
        text.lines().find_map(|line| line.strip_prefix(&start)).map_or(0, |n| n.parse().unwrap())
    }
}

impl Drop for Yore {
    fn drop(&mut self) {
        self.kill();
    }
}
