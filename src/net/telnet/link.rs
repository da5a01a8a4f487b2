//! A TCP connection as the driver's [`Link`].
//!
//! It drives the codec itself, because `Framed` holds 16 KiB for each connection and cannot write
//! the decoder's answers.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::{Buf, BytesMut};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_util::codec::{Decoder, Encoder};

use super::codec::{Codec, Frame};
use super::signpost::Signpost;
use crate::driver::{Input, Link, Output};
use crate::model::Format;
use crate::net::doorway;
use crate::view::Terminal;

const READ_BYTES: usize = 128;
/// A first line that comes sooner than this was sent by a script.
const HUMAN_PACE: Duration = Duration::from_millis(500);

pub struct TcpLink {
    stream: TcpStream,
    codec: Codec,
    incoming: BytesMut,
    outgoing: BytesMut,
    greeted: Instant,
    is_at_end: bool,
    signpost: Arc<Signpost>,
}

impl TcpLink {
    pub fn new(stream: TcpStream, may_offer: bool, signpost: Arc<Signpost>) -> Self {
        Self {
            stream,
            codec: Codec::new(may_offer),
            incoming: BytesMut::new(),
            outgoing: BytesMut::new(),
            greeted: Instant::now(),
            is_at_end: false,
            signpost,
        }
    }
}

impl Link for TcpLink {
    const FORMAT: Format = Format::Text;

    fn take_input(&mut self) -> Option<Input> {
        let decode = if self.is_at_end { Codec::decode_eof } else { Codec::decode };
        let frame = decode(&mut self.codec, &mut self.incoming);
        self.outgoing.extend_from_slice(&self.codec.take_answers());
        match frame {
            Ok(Some(Frame::Input(input))) => Some(input),
            Ok(Some(Frame::HttpRequest)) => {
                self.outgoing
                    .extend_from_slice(self.signpost.after_greeting(&self.stream).as_bytes());
                Some(Input::End)
            }
            Ok(None) => self.is_at_end.then_some(Input::End),
            Err(_) => Some(Input::Nonsense),
        }
    }

    async fn receive(&mut self) {
        self.incoming.reserve(READ_BYTES);
        match self.stream.read_buf(&mut self.incoming).await {
            Ok(1..) => {}
            Ok(0) => self.is_at_end = true,
            // Half a line from a broken link is not what the player meant to send.
            Err(_) => (self.codec, self.is_at_end) = (Codec::default(), true),
        }
        if self.codec.awaits_first_line() && self.greeted.elapsed() >= HUMAN_PACE {
            self.codec.note_human_pace();
        }
    }

    fn queue(&mut self, output: Output) {
        // Encoding into memory cannot fail.
        let _ = self.codec.encode(output, &mut self.outgoing);
    }

    fn backlog(&self) -> usize {
        self.outgoing.len()
    }

    async fn write_some(&mut self) -> io::Result<()> {
        // Not `write_buf`: its `writev` takes a longer way through the kernel than `send`.
        match self.stream.write(&self.outgoing).await? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => self.outgoing.advance(written),
        }
        if self.outgoing.is_empty() {
            // A waiting connection holds no write buffer.
            self.outgoing = BytesMut::new();
        }
        Ok(())
    }

    async fn close(&mut self) {
        doorway::close(&mut self.stream).await;
    }

    fn terminal(&self) -> Terminal {
        self.codec.terminal()
    }

    fn hides_passwords(&self) -> bool {
        self.codec.hides_passwords()
    }
}
