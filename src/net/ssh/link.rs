//! Makes an SSH session channel into a [`Link`].

use std::future::{pending, poll_fn};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::{io, mem};

use bytes::{Buf, BytesMut};
use futures_util::future::join3;
use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::io::AsyncWrite;
use tokio::time::Instant;

use super::WINDOW_BYTES;
use super::protocol::{Progress, Protocol};
use crate::display::{Input, Link};
use crate::messages::Client;
use crate::net::line_reader::LineReader;
use crate::net::terminal_type;
use crate::view::Terminal;

const NO_COMMANDS: &str = "Yore runs no commands. Connect without one to play.\r\n";
const STANDARD_ERROR: u32 = 1;
/// Only a client that mixes requests into a flood, and does not read, gets this far ahead.
const MAX_INCOMING_BYTES: usize = 3 * WINDOW_BYTES;

/// Carries one SSH player's input and output. The SSH port makes it when the client asks for a
/// shell, and gives it to the connection's loop.
pub struct SshLink {
    protocol: Protocol,
    messages: ChannelReadHalf,
    channel: ChannelWriteHalf<Msg>,
    /// The writer waits for the client's window, so nothing piles up for a client that does not
    /// read.
    writer: Pin<Box<dyn AsyncWrite + Send>>,
    opened: Instant,
    /// This is `None` for `ssh -T` and for pipes. A terminal leaves echo and editing to the server.
    pty: Option<Pty>,
    /// This and `has_utf8` come from the client's environment variables.
    wants_no_color: bool,
    has_utf8: bool,
    incoming: BytesMut,
    outgoing: Vec<u8>,
    lines: LineReader,
    is_mid_line: bool,
    was_resized: bool,
    /// The client will send no more.
    is_at_end: bool,
    /// The client will read no more either.
    is_closed: bool,
}

struct Pty {
    terminal: Terminal,
    is_dumb: bool,
}

impl SshLink {
    /// Waits until the client asks for a shell. Returns `None` if it leaves, or asks to run a
    /// command.
    pub async fn wait_for_shell(
        protocol: Protocol,
        channel: Channel<Msg>,
        opened: Instant,
    ) -> Option<Self> {
        let (messages, channel) = channel.split();
        let mut link = Self {
            protocol,
            messages,
            writer: Box::pin(channel.make_writer()),
            channel,
            opened,
            pty: None,
            wants_no_color: false,
            has_utf8: false,
            incoming: BytesMut::new(),
            outgoing: Vec::new(),
            lines: LineReader::default(),
            is_mid_line: false,
            was_resized: false,
            is_at_end: false,
            is_closed: false,
        };
        loop {
            match link.next_message().await? {
                ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                    let name = term.to_ascii_lowercase();
                    let terminal =
                        Terminal { color: terminal_type::has_color(&name), ..Terminal::PLAIN };
                    link.pty = Some(Pty { terminal, is_dumb: matches!(&*name, "dumb" | "") });
                    link.resize(col_width, row_height);
                }
                ChannelMsg::WindowChange { col_width, row_height, .. } => {
                    link.resize(col_width, row_height);
                }
                ChannelMsg::SetEnv { variable_name, variable_value, .. } => {
                    link.set_variable(&variable_name, &variable_value);
                }
                ChannelMsg::RequestShell { .. } => return Some(link),
                ChannelMsg::Exec { .. } => {
                    let refusal = link.channel.extended_data_bytes(STANDARD_ERROR, NO_COMMANDS);
                    link.protocol.run_until(refusal).await?.ok()?;
                    link.exit(1).await;
                    return None;
                }
                _ => {}
            }
        }
    }

    pub fn starts_in_full_screen(&self) -> bool {
        let terminal = self.terminal();
        // `ssh -tt` in a pipe asks for a terminal of no size.
        self.client().suits_full_screen
            && terminal.rows.is_some()
            && terminal.columns.is_some()
            && terminal.fits_full_screen()
    }

    /// Records the window's size. Zero means that the client does not know it.
    fn resize(&mut self, columns: u32, rows: u32) {
        let known = |length: u32| match length {
            0 => None,
            _ => Some(u16::try_from(length).unwrap_or(u16::MAX)),
        };
        if let Some(Pty { terminal, .. }) = &mut self.pty {
            terminal.columns = known(columns);
            terminal.rows = known(rows);
        }
    }

    fn set_variable(&mut self, name: &str, value: &str) {
        match name {
            "NO_COLOR" => self.wants_no_color = !value.is_empty(),
            "LANG" | "LC_CTYPE" | "LC_ALL" if !value.is_empty() => {
                self.has_utf8 = value.to_ascii_lowercase().replace('-', "").contains("utf8");
            }
            _ => {}
        }
    }

    async fn next_message(&mut self) -> Option<ChannelMsg> {
        self.protocol.run_until(self.messages.wait()).await?
    }

    fn take_message(&mut self, message: Option<ChannelMsg>) {
        match message {
            Some(ChannelMsg::Data { data }) if !self.is_at_end => {
                self.is_mid_line = data.last().is_some_and(|byte| !byte.is_ascii_control());
                self.incoming.extend_from_slice(&data);
            }
            Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                self.resize(col_width, row_height);
                self.was_resized = true;
            }
            Some(ChannelMsg::Eof) => {
                // A last line runs even without an ending.
                if self.is_mid_line {
                    self.incoming.extend_from_slice(b"\n");
                    self.is_mid_line = false;
                }
                self.is_at_end = true;
            }
            // Half a line from a broken link is not what the player meant to send.
            Some(ChannelMsg::Close) | None => {
                self.is_at_end = true;
                self.is_closed = true;
            }
            Some(_) => {}
        }
    }

    /// Writes some of the output.
    ///
    /// A write may have to wait for the client's message that widens its window. russh cannot read
    /// that message while the channel's queue is full. Emptying the queue at every chance would let
    /// the client send without limit, so a message is taken from it only when russh is blocked.
    /// Plain input never blocks russh, because consecutive input is merged in the queue.
    fn poll_write(&mut self, cx: &mut Context) -> Poll<io::Result<usize>> {
        loop {
            let part = &self.outgoing[..self.outgoing.len().min(WINDOW_BYTES)];
            let written = self.writer.as_mut().poll_write(cx, part);
            let progress = self.protocol.advance(cx);
            if written.is_ready() {
                return written;
            }
            match progress {
                Progress::BlockedOnChannel if self.incoming.len() < MAX_INCOMING_BYTES => {
                    let message = ready!(pin!(self.messages.wait()).poll(cx));
                    self.take_message(message);
                }
                Progress::Waiting | Progress::BlockedOnChannel if !self.is_closed => {
                    return Poll::Pending;
                }
                _ => return Poll::Ready(Err(io::ErrorKind::BrokenPipe.into())),
            }
        }
    }

    /// Sends the exit status and waits for the client to close, which shows that all output
    /// arrived.
    async fn exit(&mut self, status: u32) {
        let Self { protocol, messages, channel, .. } = self;
        let say_all = async {
            // These fail only once the socket is closed.
            let _ = channel.exit_status(status).await;
            let _ = channel.eof().await;
            let _ = channel.close().await;
        };
        let drop_input = async { while messages.wait().await.is_some() {} };
        protocol.run_until(join3(say_all, drop_input, pending::<()>())).await;
    }
}

impl Link for SshLink {
    fn take_input(&mut self) -> Option<Input> {
        if mem::take(&mut self.was_resized) {
            return Some(Input::Redraw);
        }
        while self.incoming.has_remaining() {
            let byte = self.incoming.get_u8();
            if self.lines.completes_ending(byte) {
                continue;
            }
            let input = match self.pty {
                Some(_) => Some(Input::Byte(byte)),
                None => self.lines.take(byte),
            };
            if input.is_some() {
                return input;
            }
        }
        self.is_at_end.then_some(Input::End)
    }

    async fn receive(&mut self) {
        // `poll_write` may already have received some input.
        if self.incoming.is_empty() && !self.was_resized && !self.is_at_end {
            let message = self.next_message().await;
            self.take_message(message);
        }
    }

    fn queue(&mut self, bytes: Vec<u8>) {
        self.outgoing.extend(bytes);
    }

    fn unsent_bytes(&self) -> usize {
        self.outgoing.len()
    }

    async fn write_some(&mut self) -> io::Result<()> {
        let written = poll_fn(|cx| self.poll_write(cx)).await?;
        self.outgoing = self.outgoing.split_off(written);
        Ok(())
    }

    async fn close(&mut self) {
        self.exit(0).await;
    }

    fn terminal(&self) -> Terminal {
        let terminal = self.pty.as_ref().map_or(Terminal::PLAIN, |pty| pty.terminal);
        Terminal {
            color: terminal.color && !self.wants_no_color,
            has_line_drawing: self.has_utf8,
            ..terminal
        }
    }

    fn client(&self) -> Client {
        Client {
            is_encrypted: true,
            hides_passwords: self.pty.is_some(),
            has_terminal: self.pty.is_some(),
            suits_full_screen: self.pty.as_ref().is_some_and(|pty| !pty.is_dumb),
        }
    }

    fn opened(&self) -> Instant {
        self.opened
    }
}
