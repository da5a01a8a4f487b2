use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use jiff::SignedDuration;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use tempfile::TempDir;
use tokio::runtime::Runtime;
use yore_mud::{Server, Settings};

use super::{Bot, Client, Ran, run};

/// A server in this process, whose clock stands still until the test sets it.
pub struct Calendar {
    pub server: Server,
    runtime: Runtime,
    pub now: Arc<Mutex<DateTime>>,
    /// How far the date has been set, while no time passed.
    shift: Arc<Mutex<SignedDuration>>,
    folder: TempDir,
}

impl Calendar {
    pub fn new() -> Self {
        Self::open(tempfile::tempdir().unwrap(), "")
    }

    /// At the last second of Saturday, 1 June 2030.
    pub fn open(folder: TempDir, settings: &str) -> Self {
        Self::open_at(jiff::civil::datetime(2030, 6, 1, 23, 59, 59, 0), folder, settings)
    }

    pub fn open_at(now: DateTime, folder: TempDir, settings: &str) -> Self {
        let data = folder.path().display();
        let settings =
            format!("server = {{ listen = '127.0.0.1:0', data = '{data}' }}\n{settings}");
        let now = Arc::new(Mutex::new(now));
        let (local, runtime) = (now.clone(), Runtime::new().unwrap());
        let shift = Arc::new(Mutex::new(SignedDuration::ZERO));
        let time = move |ahead| -> SystemTime {
            let zoned = local.lock().unwrap().to_zoned_datetime(TimeZone::system());
            zoned.unwrap().timestamp().checked_add(ahead).unwrap().try_into().unwrap()
        };
        let (date, set_by) = (time.clone(), shift.clone());
        let (clock, steady) =
            (move || date(*set_by.lock().unwrap()), move || time(SignedDuration::ZERO));
        let server = runtime.block_on(Server::start(
            &settings.parse::<Settings>().unwrap().with_clock(clock, steady),
        ));
        Self { server: server.unwrap(), runtime, now, shift, folder }
    }

    /// Also sets the clock back to where it began.
    pub fn restart(self, settings: &str) -> Self {
        self.runtime.block_on(self.server.stop());
        Self::open(self.folder, settings)
    }

    pub fn restart_after(self, seconds: i64) -> Self {
        self.runtime.block_on(self.server.stop());
        let later = self
            .now
            .lock()
            .unwrap()
            .checked_add(SignedDuration::from_secs(seconds) + *self.shift.lock().unwrap());
        Self::open_at(later.unwrap(), self.folder, "")
    }

    pub fn pass(&self, seconds: i64) {
        let mut now = self.now.lock().unwrap();
        *now = now.checked_add(SignedDuration::from_secs(seconds)).unwrap();
    }

    pub fn set_date_forward(&self, seconds: i64) {
        *self.shift.lock().unwrap() += SignedDuration::from_secs(seconds);
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path().join("yore.db")).unwrap()
    }

    pub fn pass_midnight(&self) {
        let mut now = self.now.lock().unwrap();
        *now = now.tomorrow().unwrap().start_of_day();
    }

    pub fn bot(&self, name: &str) -> Bot {
        Bot::named(self.server.address(), name)
    }

    pub fn person(&self, name: &str) -> Client {
        let mut client = Client::greeted(self.server.address());
        client.ask(name);
        client
    }

    pub fn get(&self, path: &str) -> String {
        Client::new(self.server.web_address().unwrap()).pipe(format!("GET {path} HTTP/1.0\r\n\r\n"))
    }

    pub fn wall(&self) -> serde_json::Value {
        self.get("/board.json").split_once("\r\n\r\n").unwrap().1.parse().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        run(self.folder.path(), &format!("--data . {arguments}"))
    }

    #[track_caller]
    pub fn run_ok(&self, arguments: &str) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.out
    }
}
