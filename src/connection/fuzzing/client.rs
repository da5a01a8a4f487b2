//! A connection without a socket.

use std::collections::VecDeque;
use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use tempfile::TempDir;
use tokio::sync::{mpsc, oneshot};

use crate::config::Settings;
use crate::connection;
use crate::display::{Display, Input, Link, Typing};
use crate::hub::ConnectionHandle;
use crate::messages::Client;
use crate::services::Services;
use crate::tools::Line;

/// Returns services for a test, and the temporary folder that holds their database.
pub fn services() -> (Arc<Services>, TempDir) {
    let mut settings = Settings::default();
    settings.daily.lairs.0 = 1;
    settings.storage.keep_replays.0 = 5;
    Services::for_test(settings)
}

/// Given this line, the link panics, as a bug in the connection's task would.
pub const POISON: &str = "poison the link";

/// One piece of output, and the kind of input that the client was asked to send after it.
pub struct Output {
    pub text: String,
    pub typing: Typing,
    /// An input was waiting for its answer.
    pub is_reply: bool,
}

/// Inputs that arrive together. The sender is dropped once all are dealt with.
type Arrival = (Vec<Input>, oneshot::Sender<()>);

/// A link that uses channels in place of a socket. A `TestClient` holds their other ends.
pub struct ChannelLink {
    arrivals: mpsc::Receiver<Arrival>,
    received: VecDeque<Input>,
    in_hand: Option<oneshot::Sender<()>>,
    /// The connection has taken an input. A notice may come between its arrival and that.
    is_answering: bool,
    outputs: mpsc::Sender<Output>,
    typing: Typing,
    /// Runs each time the connection has caught up with its input.
    between_turns: Box<dyn FnMut() + Send>,
}

impl ChannelLink {
    pub fn pair(between_turns: impl FnMut() + Send + 'static) -> (Self, TestClient) {
        let (arrivals, to_link) = mpsc::channel(1);
        let (from_link, outputs) = mpsc::channel(1024);
        let link = Self {
            arrivals: to_link,
            received: VecDeque::new(),
            in_hand: None,
            is_answering: false,
            outputs: from_link,
            typing: Typing::Commands,
            between_turns: Box::new(between_turns),
        };
        (link, TestClient { arrivals, outputs })
    }
}

impl Link for ChannelLink {
    fn take_input(&mut self) -> Option<Input> {
        self.is_answering = !self.received.is_empty();
        if self.received.is_empty() {
            self.in_hand = None;
            (self.between_turns)();
        }
        self.received.pop_front()
    }

    async fn receive(&mut self) {
        let Some((inputs, in_hand)) = self.arrivals.recv().await else {
            self.received.push_back(Input::End);
            return;
        };
        assert!(!inputs.contains(&Input::Line(Line::clean(POISON.as_bytes()))));
        self.received = inputs.into();
        self.in_hand = Some(in_hand);
    }

    fn expect(&mut self, typing: Typing) {
        self.typing = typing;
    }

    fn queue(&mut self, bytes: Vec<u8>) {
        let text = String::from_utf8(bytes).unwrap();
        let is_reply = self.is_answering;
        let _ = self.outputs.try_send(Output { text, typing: self.typing, is_reply });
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

/// The client's end of a real connection loop. Tests and the fuzzer send it input and read what the
/// server wrote.
pub struct TestClient {
    pub arrivals: mpsc::Sender<Arrival>,
    pub outputs: mpsc::Receiver<Output>,
}

impl TestClient {
    pub fn connect(services: &Arc<Services>) -> Self {
        Self::with_display(services, |_| Display::lines())
    }

    pub fn with_display(
        services: &Arc<Services>,
        display: fn(&mut ChannelLink) -> Display,
    ) -> Self {
        Self::connect_with(services, display, |_| {})
    }

    /// Connects, and calls `between_turns` once at the start and whenever the input runs out.
    pub fn connect_with(
        services: &Arc<Services>,
        display: fn(&mut ChannelLink) -> Display,
        mut between_turns: impl FnMut(&ConnectionHandle) + Send + 'static,
    ) -> Self {
        let permit = services.admit(Ipv4Addr::LOCALHOST.into()).unwrap();
        let handle = permit.handle.clone();
        between_turns(&handle);
        let (mut link, client) = ChannelLink::pair(move || between_turns(&handle));
        let display = display(&mut link);
        tokio::spawn(connection::run(link, display, None, services.clone(), permit));
        client
    }

    /// Sends the inputs, and waits until they are dealt with or the connection has ended.
    pub async fn send(&self, inputs: Vec<Input>) {
        let (in_hand, dealt_with) = oneshot::channel();
        let _ = self.arrivals.send((inputs, in_hand)).await;
        let _ = dealt_with.await;
    }

    pub async fn press(&self, keys: &[u8]) {
        self.send(keys.iter().copied().map(Input::Byte).collect()).await;
    }

    /// Returns all that the server has sent since the last call.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::iter::from_fn(|| self.outputs.try_recv().ok()).collect()
    }

    /// Sends a line, and returns the reply.
    pub async fn ask(&mut self, line: &[u8]) -> String {
        self.send(vec![Input::Line(Line::clean(line))]).await;
        let replies = self.take_outputs().into_iter().filter(|output| output.is_reply);
        replies.map(|reply| reply.text).collect()
    }
}
