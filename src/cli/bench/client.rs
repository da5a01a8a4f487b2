//! One connection of the load tester.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::Options;
use super::client_error::ClientError;
use super::observation::{self, Observation};

const REPLY_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: usize = 64 * 1024;
const NOTICE: &[u8] = br#"{"type":"notice""#;

/// One connection to the server's telnet port. A load-test `Player` sends its commands through it,
/// and gets each reply back as an `Observation`.
pub struct Client {
    stream: TcpStream,
    /// Holds what has arrived and has not been read yet.
    unread: Vec<u8>,
    reads_screens: bool,
}

/// One reply of the server.
pub struct Reply {
    pub observation: Observation,
    /// This is its size on the wire.
    pub bytes: usize,
}

impl Client {
    /// Connects and logs in.
    pub async fn join(name: &str, options: &Options) -> Result<Self, ClientError> {
        let mut client = Self::connect(options.address, options.screens).await?;
        let mut reply = if options.screens {
            client.read_reply().await?
        } else {
            // Send first, since a web port would never send a greeting.
            client.ask("json").await?
        };
        if matches!(reply.observation, Observation::Code)
            && let Some(code) = &options.code
        {
            reply = client.ask(code).await?;
        }
        if matches!(reply.observation, Observation::Code) {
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
        let Ok(Ok(stream)) = connected else { return Err(ClientError::Connect) };
        stream.set_nodelay(true).map_err(|_| ClientError::Connect)?;
        Ok(Self { stream, unread: Vec::with_capacity(1024), reads_screens })
    }

    /// Sends a line, and waits for its reply.
    pub async fn ask(&mut self, line: &str) -> Result<Reply, ClientError> {
        let line = [line.as_bytes(), b"\n"].concat();
        self.stream.write_all(&line).await.map_err(|_| ClientError::Closed)?;
        self.read_reply().await
    }

    async fn read_reply(&mut self) -> Result<Reply, ClientError> {
        let length = timeout(REPLY_TIMEOUT, self.wait_for_reply()).await;
        let length = length.map_err(|_| ClientError::Timeout)??;
        let observe =
            if self.reads_screens { observation::of_screen } else { observation::of_json };
        let observation = observe(&self.unread[..length]);
        self.unread.drain(..length);
        Ok(Reply { observation: observation?, bytes: length })
    }

    /// Reads until `unread` starts with a whole reply, and returns that reply's length.
    async fn wait_for_reply(&mut self) -> Result<usize, ClientError> {
        loop {
            if let Some(length) = self.first_length() {
                if !self.unread.starts_with(NOTICE) {
                    return Ok(length);
                }
                // A notice answers no command, so it is passed over.
                self.unread.drain(..length);
                continue;
            }
            if self.unread.starts_with(b"HTTP/") {
                return Err(ClientError::WebPort);
            }
            if self.unread.starts_with(b"SSH-") {
                return Err(ClientError::SshPort);
            }
            if self.unread.len() > MAX_REPLY_BYTES {
                return Err(ClientError::BadReply);
            }
            let read = self.stream.read_buf(&mut self.unread).await;
            if matches!(read, Ok(0) | Err(_)) {
                let is_full = String::from_utf8_lossy(&self.unread).contains("server is full");
                return Err(if is_full { ClientError::Full } else { ClientError::Closed });
            }
        }
    }

    /// Returns the length of the first screen or JSON object, if it has arrived whole.
    fn first_length(&self) -> Option<usize> {
        if self.reads_screens {
            return observation::ends_in_prompt(&self.unread).then_some(self.unread.len());
        }
        let last_brace = self.unread.windows(2).position(|pair| pair == b"}\n")?;
        Some(last_brace + 2)
    }
}
