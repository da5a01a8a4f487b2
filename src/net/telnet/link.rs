//! Makes a TCP connection into a [`Link`].
//!
//! It drives the codec itself, because `Framed` holds 16 KiB for each connection and cannot write
//! the decoder's answers.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::BytesMut;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::Instant;
use tokio_util::codec::Decoder;

use super::codec::{Codec, Decoded};
use super::redirect::BrowserRedirect;
use crate::display::{Input, Link, Typing};
use crate::messages::Client;
use crate::net::close;
use crate::view::Terminal;

const READ_BYTES: usize = 128;
/// A first line that comes sooner than this was sent by a script.
const HUMAN_PACE: Duration = Duration::from_millis(500);

/// Carries the input and output of one client of the telnet port, whether or not it speaks telnet.
/// The port makes one for each client and gives it to the connection's loop.
pub struct TcpLink {
    stream: TcpStream,
    codec: Codec,
    incoming: BytesMut,
    outgoing: Vec<u8>,
    greeted: Instant,
    /// The client will send no more.
    is_at_end: bool,
    redirect: Arc<BrowserRedirect>,
}

impl TcpLink {
    pub fn new(stream: TcpStream, may_offer: bool, redirect: Arc<BrowserRedirect>) -> Self {
        Self {
            stream,
            codec: Codec::new(may_offer),
            incoming: BytesMut::new(),
            outgoing: Vec::new(),
            greeted: Instant::now(),
            is_at_end: false,
            redirect,
        }
    }
}

impl Link for TcpLink {
    fn take_input(&mut self) -> Option<Input> {
        if self.incoming.is_empty() && !self.is_at_end {
            return None;
        }
        let frame = if self.is_at_end {
            self.codec.decode_eof(&mut self.incoming)
        } else {
            self.codec.decode(&mut self.incoming)
        };
        self.outgoing.append(&mut self.codec.take_output());
        match frame {
            Ok(Some(Decoded::Input(input))) => Some(input),
            Ok(Some(Decoded::HttpRequest)) => {
                let directions = self.redirect.after_greeting(&self.stream);
                self.outgoing.extend_from_slice(directions.as_bytes());
                Some(Input::End)
            }
            Ok(None) => self.is_at_end.then_some(Input::End),
            Err(_) => Some(Input::Unintelligible),
        }
    }

    async fn receive(&mut self) {
        self.incoming.reserve(READ_BYTES);
        match self.stream.read_buf(&mut self.incoming).await {
            Ok(1)
                if self.codec.awaits_first_line()
                    && self.incoming.last().is_some_and(u8::is_ascii_graphic) =>
            {
                self.codec.note_single_key();
            }
            Ok(1..) => {}
            Ok(0) => self.is_at_end = true,
            // Half a line from a broken link is not what the player meant to send.
            Err(_) => {
                self.codec = Codec::default();
                self.is_at_end = true;
            }
        }
        if self.codec.awaits_first_line() && self.greeted.elapsed() >= HUMAN_PACE {
            self.codec.note_human_pace();
        }
    }

    /// The text is UTF-8, so it holds no 255 that would need doubling.
    fn queue(&mut self, bytes: Vec<u8>) {
        if self.outgoing.is_empty() {
            self.outgoing = bytes;
        } else {
            self.outgoing.extend(bytes);
        }
    }

    fn expect(&mut self, typing: Typing) {
        self.codec.expect(typing, &mut self.outgoing);
    }

    fn mark_prompt(&mut self) {
        self.codec.mark_prompt(&mut self.outgoing);
    }

    fn unsent_bytes(&self) -> usize {
        self.outgoing.len()
    }

    async fn write_some(&mut self) -> io::Result<()> {
        // This avoids `write_buf`, whose `writev` takes a longer way through the kernel than
        // `send`.
        match self.stream.write(&self.outgoing).await? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            // The rest moves to a new buffer, so that a waiting connection holds only what it still
            // owes.
            written => self.outgoing = self.outgoing.split_off(written),
        }
        Ok(())
    }

    async fn close(&mut self) {
        close::gracefully(&mut self.stream).await;
    }

    fn terminal(&self) -> Terminal {
        self.codec.terminal()
    }

    fn client(&self) -> Client {
        self.codec.client()
    }
}
