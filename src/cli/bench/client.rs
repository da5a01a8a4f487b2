//! One connection of the load tester.

use std::net::SocketAddr;
use std::time::Duration;

use serde::Serialize;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::Options;
use super::observation::{self, Observation};

const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: usize = 64 * 1024;
const NOTICE: &[u8] = br#"{"type":"notice""#;

/// What can go wrong for a client. Any of these ends that client's play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ClientError {
    Full,
    Connect,
    Closed,
    Timeout,
    Refused,
    NotRecorded,
    BadReply,
    WebPort,
    SshPort,
    Code,
}

impl ClientError {
    pub fn advice(self) -> &'static str {
        match self {
            Self::Full => {
                "The server is full: lower --clients, or raise its max_connections, \
                 max_per_address or open-file limit."
            }
            Self::Connect => "Some clients could not connect: lower --clients.",
            Self::Closed => "The server closed connections; its log says why.",
            Self::Timeout => "The server took over ten seconds to reply.",
            Self::Refused => "The server refused a name, a move or a line of chat; is chat off?",
            Self::NotRecorded => "The server could not store results; is its disk full?",
            Self::Code => "The server needs its join code; give the right one with --code.",
            Self::BadReply | Self::WebPort | Self::SshPort => {
                "A reply made no sense; is that the telnet port of a Yore server?"
            }
        }
    }
}

/// One connection to the server's telnet port. A load-test `Player` sends its commands through it,
/// and gets each reply back as an `Observation`.
pub struct Client {
    stream: TcpStream,
    /// Holds what has arrived and has not been read yet.
    unread: Vec<u8>,
    reads_screens: bool,
}

impl Client {
    /// Connects and logs in.
    pub async fn join(name: &str, options: &Options) -> Result<Self, ClientError> {
        let mut client = Self::connect(options.address, options.screens).await?;
        let mut asked = match options.screens {
            true => client.read_reply().await?.0,
            // Send first, since a web port would never send a greeting.
            false => client.ask("json").await?.0,
        };
        if let (Observation::Code, Some(code)) = (&asked, &options.code) {
            asked = client.ask(code).await?.0;
        }
        if matches!(asked, Observation::Code) {
            return Err(ClientError::Code);
        }
        client.ask(name).await?;
        if options.screens {
            client.ask("notices off").await?;
        } else if options.talkers > 0 {
            client.ask("notices on").await?;
        }
        Ok(client)
    }

    /// Checks that a Yore server answers, and waits until it has freed the connection's place.
    pub async fn try_port(address: SocketAddr) -> Result<(), ClientError> {
        let mut client = Self::connect(address, false).await?;
        client.ask("json").await?;
        let _ = client.stream.shutdown().await;
        // This ends in an error, when the server closes its side.
        let _ = client.read_reply().await;
        Ok(())
    }

    async fn connect(address: SocketAddr, reads_screens: bool) -> Result<Self, ClientError> {
        let connected = timeout(REPLY_TIMEOUT, TcpStream::connect(address)).await;
        let stream = connected.ok().and_then(Result::ok).ok_or(ClientError::Connect)?;
        stream.set_nodelay(true).map_err(|_| ClientError::Connect)?;
        Ok(Self { stream, unread: Vec::with_capacity(1024), reads_screens })
    }

    /// Sends a line. Returns what the reply shows, and its size.
    pub async fn ask(&mut self, line: &str) -> Result<(Observation, usize), ClientError> {
        let line = [line.as_bytes(), b"\n"].concat();
        self.stream.write_all(&line).await.map_err(|_| ClientError::Closed)?;
        self.read_reply().await
    }

    async fn read_reply(&mut self) -> Result<(Observation, usize), ClientError> {
        let length = timeout(REPLY_TIMEOUT, self.wait_for_reply()).await;
        let length = length.map_err(|_| ClientError::Timeout)??;
        let observe =
            if self.reads_screens { observation::of_screen } else { observation::of_json };
        let observation = observe(&self.unread[..length]);
        self.unread.drain(..length);
        Ok((observation?, length))
    }

    /// Reads until `unread` starts with a whole reply, and returns that reply's length.
    async fn wait_for_reply(&mut self) -> Result<usize, ClientError> {
        loop {
            match (self.first_length(), &self.unread[..]) {
                (Some(length), unread) if unread.starts_with(NOTICE) => {
                    self.unread.drain(..length);
                    continue;
                }
                (Some(length), _) => return Ok(length),
                (_, [b'H', b'T', b'T', b'P', b'/', ..]) => return Err(ClientError::WebPort),
                (_, [b'S', b'S', b'H', b'-', ..]) => return Err(ClientError::SshPort),
                (_, unread) if unread.len() > MAX_REPLY_BYTES => return Err(ClientError::BadReply),
                _ => {}
            }
            if !matches!(self.stream.read_buf(&mut self.unread).await, Ok(1..)) {
                let is_full = String::from_utf8_lossy(&self.unread).contains("server is full");
                return Err(if is_full { ClientError::Full } else { ClientError::Closed });
            }
        }
    }

    /// Returns the length of the first screen or JSON object, if it has arrived whole.
    fn first_length(&self) -> Option<usize> {
        match self.reads_screens {
            true => observation::ends_in_prompt(&self.unread).then_some(self.unread.len()),
            false => self.unread.windows(2).position(|pair| pair == b"}\n").map(|at| at + 2),
        }
    }
}
