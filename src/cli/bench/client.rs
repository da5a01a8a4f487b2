//! One connection of the load tester.

use std::net::SocketAddr;
use std::time::Duration;

use serde::Serialize;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::observation::{self, Observation};

const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: usize = 64 * 1024;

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
            Self::Refused => "The server refused a name or a move that should be allowed.",
            Self::NotRecorded => "The server could not store results; is its disk full?",
            Self::WebPort => "That is a web port; give the telnet port, usually the one before it.",
            Self::Code => "The server needs its join code; give the right one with --code.",
            Self::BadReply => "A reply made no sense; is that the telnet port of a Yore server?",
        }
    }
}

/// One connection to the server's telnet port. A load-test `Player` sends its commands through it,
/// and gets each reply back as an `Observation`.
pub struct Client {
    stream: TcpStream,
    buffer: Vec<u8>,
    reads_screens: bool,
}

impl Client {
    /// Connects and logs in.
    pub async fn join(
        address: SocketAddr,
        name: String,
        code: Option<&str>,
        reads_screens: bool,
    ) -> Result<Self, ClientError> {
        let connected = timeout(REPLY_TIMEOUT, TcpStream::connect(address)).await;
        let stream = connected.ok().and_then(Result::ok).ok_or(ClientError::Connect)?;
        stream.set_nodelay(true).map_err(|_| ClientError::Connect)?;
        let mut client = Self { stream, buffer: Vec::with_capacity(1024), reads_screens };
        let mut asked = match reads_screens {
            true => client
                .read_until(observation::ends_in_prompt)
                .await
                .and_then(|()| observation::of_screen(&client.buffer))?,
            // Send first, since a web port would never send a greeting.
            false => client.ask("json").await?.0,
        };
        if let (Observation::Code, Some(code)) = (&asked, code) {
            asked = client.ask(code).await?.0;
        }
        if matches!(asked, Observation::Code) {
            return Err(ClientError::Code);
        }
        client.ask(&name).await?;
        if reads_screens {
            client.ask("notices off").await?;
        }
        Ok(client)
    }

    /// Sends a line. Returns what the reply shows, and its size.
    pub async fn ask(&mut self, line: &str) -> Result<(Observation, usize), ClientError> {
        self.buffer.clear();
        self.buffer.extend([line.as_bytes(), b"\n"].into_iter().flatten());
        self.stream.write_all(&self.buffer).await.map_err(|_| ClientError::Closed)?;
        self.buffer.clear();
        let observation = if self.reads_screens {
            self.read_until(observation::ends_in_prompt).await?;
            observation::of_screen(&self.buffer)
        } else {
            self.read_until(|reply| reply.ends_with(b"}\n")).await?;
            observation::of_json(&self.buffer)
        };
        Ok((observation?, self.buffer.len()))
    }

    async fn read_until(&mut self, is_whole: fn(&[u8]) -> bool) -> Result<(), ClientError> {
        let read = async {
            while !is_whole(&self.buffer) {
                if self.buffer.len() > MAX_REPLY_BYTES {
                    return Err(ClientError::BadReply);
                }
                if self.buffer.starts_with(b"HTTP/") {
                    return Err(ClientError::WebPort);
                }
                if !matches!(self.stream.read_buf(&mut self.buffer).await, Ok(1..)) {
                    let is_full = String::from_utf8_lossy(&self.buffer).contains("server is full");
                    return Err(if is_full { ClientError::Full } else { ClientError::Closed });
                }
            }
            Ok(())
        };
        timeout(REPLY_TIMEOUT, read).await.map_err(|_| ClientError::Timeout)?
    }
}
