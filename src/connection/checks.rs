//! A whole session without a socket, and what must hold of it for any lines. The property tests
//! and the fuzzer both check it.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::SystemTime;

use argon2::Params;
use tempfile::TempDir;
use tokio::sync::mpsc;

use super::{Display, Input, Link, Typing};
use crate::auth::Auth;
use crate::clock::Clock;
use crate::command::{self, Command};
use crate::config::Settings;
use crate::hub::ConnectionHandle;
use crate::model::{Client, Line, MAX_LINE_BYTES, Prompt};
use crate::services::{Ports, Services};

/// A line of one byte over 127 stands for one of these, so that random bytes get far.
const COMMANDS: &[&str] = &[
    "ann",
    "bob",
    "json",
    "lair",
    "quest",
    "lair 7",
    "quest 7",
    "daily",
    "lobby",
    "abandon",
    "look",
    "map",
    "describe",
    "rules",
    "help",
    "top",
    "top daily",
    "stats",
    "history",
    "who",
    "say hi",
    "tell bob hi",
    "watch bob",
    "replay 1",
    "replay 2",
    "all",
    "",
    "register",
    "color on",
    "notices off",
    "w",
    "a",
    "s",
    "d",
    "wwwdddd",
    "p",
    "r",
    "cast",
    "hide",
    "cast 1",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "7",
    "8",
    "9",
    "10",
    "11",
    "12",
    "13",
    "14",
    "15",
    "16",
    "again",
    "back",
    "fight",
    "3 11 17",
    "5d",
    "reply hi",
    "help move",
    "top 30",
    "hint",
    "review",
    "review 1",
    "contest",
    "top contest",
    "top lair week",
    "ignore bob",
    "screen on",
    "screen off",
];

/// With the folder that holds their database.
pub fn services() -> (Arc<Services>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut settings = Settings::default();
    settings.server.data = folder.path().into();
    (settings.daily.lairs.0, settings.storage.keep_replays.0) = (1, 5);
    let auth = Auth::start(Params::new(8, 1, 1, None).unwrap()).unwrap();
    let ports = Ports { telnet: (Ipv4Addr::LOCALHOST, 0).into(), web: None, ssh: None };
    let clock = Clock::new(SystemTime::now);
    let services = Services::open(&settings, settings.capacity(10), ports, auth, clock).unwrap();
    (Arc::new(services), folder)
}

/// Given this line, the link panics, as a bug in the connection's task would.
pub const POISON: &str = "poison the link";

pub struct Output {
    pub bytes: Vec<u8>,
    typing: Typing,
}

pub struct ChannelLink {
    typing: Typing,
    lines: mpsc::Receiver<Line>,
    received: Option<Input>,
    /// With each output, whether a line was waiting for its reply.
    outputs: mpsc::Sender<(bool, Output)>,
    is_answering: bool,
    /// Runs each time the connection has caught up with its input.
    between_turns: Box<dyn FnMut() + Send>,
}

impl ChannelLink {
    pub fn pair(between_turns: impl FnMut() + Send + 'static) -> (Self, TestClient) {
        let ((lines, to_link), (from_link, outputs)) = (mpsc::channel(1), mpsc::channel(1024));
        let link = Self {
            lines: to_link,
            received: None,
            typing: Typing::Commands,
            outputs: from_link,
            is_answering: false,
            between_turns: Box::new(between_turns),
        };
        (link, TestClient { lines, outputs })
    }
}

impl Link for ChannelLink {
    fn take_input(&mut self) -> Option<Input> {
        self.is_answering = self.received.is_some();
        if !self.is_answering {
            (self.between_turns)();
        }
        self.received.take()
    }

    async fn receive(&mut self) {
        let line = self.lines.recv().await;
        assert!(line.as_ref().is_none_or(|line| line.as_str() != POISON));
        self.received = Some(line.map_or(Input::End, Input::Line));
    }

    fn expect(&mut self, typing: Typing) {
        self.typing = typing;
    }

    fn queue(&mut self, bytes: Vec<u8>) {
        // The line ending that goes before the first JSON is no reply.
        if bytes == b"\r\n" {
            return;
        }
        let output = Output { bytes, typing: self.typing };
        let _ = self.outputs.try_send((self.is_answering, output));
    }

    fn unsent_bytes(&self) -> usize {
        0
    }

    async fn write_some(&mut self) -> io::Result<()> {
        Ok(())
    }

    async fn close(&mut self) {}

    fn client(&self) -> Client {
        Client { hides_passwords: true, ..Client::default() }
    }
}

pub struct TestClient {
    pub lines: mpsc::Sender<Line>,
    pub outputs: mpsc::Receiver<(bool, Output)>,
}

impl TestClient {
    pub fn connect(services: &Arc<Services>) -> Self {
        Self::connect_with(services, |_| {})
    }

    /// `between_turns` also runs once before the first.
    pub fn connect_with(
        services: &Arc<Services>,
        mut between_turns: impl FnMut(&ConnectionHandle) + Send + 'static,
    ) -> Self {
        let permit = services.admit(Ipv4Addr::LOCALHOST.into()).unwrap();
        let handle = permit.handle.clone();
        between_turns(&handle);
        let (link, client) = ChannelLink::pair(move || between_turns(&handle));
        tokio::spawn(super::run(link, Display::lines(), None, services.clone(), permit));
        client
    }

    /// Checks every output up to the line's reply, and returns that.
    pub async fn ask(&mut self, line: &[u8]) -> String {
        self.lines.send(Line::clean(line)).await.unwrap();
        loop {
            let (is_reply, output) = self.outputs.recv().await.expect("a line got no reply");
            let text = check_output(output);
            if is_reply {
                assert!(
                    !self.outputs.try_recv().is_ok_and(|next| next.0),
                    "a line got two replies"
                );
                return text;
            }
        }
    }
}

fn check_output(Output { bytes, typing }: Output) -> String {
    let text = String::from_utf8(bytes).unwrap();
    if typing == Typing::Script {
        for line in text.strip_suffix('\n').unwrap().split('\n') {
            assert!(serde_json::from_str::<serde_json::Value>(line).unwrap()["type"].is_string());
        }
        return text;
    }
    assert_eq!(typing != Typing::Nothing, text.ends_with(": ") || text.ends_with("> "), "{text}");
    for line in text.split("\r\n") {
        assert!(!line.contains(|c: char| c.is_control() && c != '\x1b'), "{line:?}");
        assert!(!line.is_ascii() || textwrap::core::display_width(line) <= 80, "{line}");
    }
    text
}

/// Each line gets exactly one well-formed reply, with another player in the middle of a game.
pub fn check_session(script: &[u8]) {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    runtime.block_on(async {
        let (services, _folder) = services();
        let (mut bob, mut client) =
            (TestClient::connect(&services), TestClient::connect(&services));
        bob.ask(b"bob").await;
        bob.ask(b"quest").await;
        let mut wrong_passwords = 0;
        for line in script.split(|&byte| byte == b'\n') {
            let line = match line {
                &[code @ 128..=255] => COMMANDS[usize::from(code) % COMMANDS.len()].as_bytes(),
                _ => &line[..line.len().min(MAX_LINE_BYTES)],
            };
            let text = Line::clean(line);
            let has_quit =
                matches!(command::parse(text.as_str(), Prompt::Lobby), Ok(Command::Quit));
            let is_parting = has_quit || text.as_str() == POISON;
            // A fourth guess would be made to wait.
            if is_parting || wrong_passwords == 3 {
                break;
            }
            let reply = client.ask(line).await;
            assert!(!reply.is_empty() && (reply.is_ascii() || !script_is_plain(script)), "{reply}");
            wrong_passwords += usize::from(reply.contains("Wrong password"));
        }
        services.hub.connections.close_all().await;
        services.store.close().await;
    });
}

/// Whether anything beyond ASCII in a reply would have to be the server's own.
fn script_is_plain(script: &[u8]) -> bool {
    script.split(|&byte| byte == b'\n').all(|line| line.len() == 1 || line.is_ascii())
}
