//! An SSH session channel as a [`Link`].

use std::pin::Pin;
use std::{io, mem};

use bytes::{Buf, Bytes};
use russh::server::Msg;
use russh::{Channel, ChannelMsg};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::connection::{Input, Link, Typing};
use crate::model::{Client, Line};
use crate::net::line_reader::{CTRL_C, LineReader};
use crate::net::terminal_type;
use crate::view::Terminal;

const NO_COMMANDS: &str = "Yore runs no commands. Connect without one to play.\r\n";
const STANDARD_ERROR: u32 = 1;
const MAX_KEY_BYTES_AT_ONCE: usize = 256;

pub struct SshLink {
    channel: Channel<Msg>,
    /// It waits for the client's window, so nothing piles up for a client that does not read.
    writer: Pin<Box<dyn AsyncWrite + Send>>,
    /// Closed once the socket is.
    is_up: oneshot::Sender<()>,
    opened: Instant,
    /// `None` for `ssh -T` and for pipes.
    pty: Option<Pty>,
    incoming: Bytes,
    outgoing: Vec<u8>,
    lines: LineReader,
    typing: Typing,
    was_resized: bool,
    /// Ctrl-C was the last key, and a second one leaves.
    was_interrupted: bool,
    /// The client will send no more.
    is_at_end: bool,
}

/// The client's terminal, which leaves the echo and all editing to the server.
struct Pty {
    terminal: Terminal,
    is_dumb: bool,
}

impl SshLink {
    /// `None` if the client leaves, or asks for a command instead.
    pub async fn wait_for_shell(
        channel: Channel<Msg>,
        is_up: oneshot::Sender<()>,
        opened: Instant,
    ) -> Option<Self> {
        let mut link = Self {
            writer: Box::pin(channel.make_writer()),
            channel,
            is_up,
            opened,
            pty: None,
            incoming: Bytes::new(),
            outgoing: Vec::new(),
            lines: LineReader::default(),
            typing: Typing::Commands,
            was_resized: false,
            was_interrupted: false,
            is_at_end: false,
        };
        loop {
            match link.channel.wait().await? {
                ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                    let name = term.to_ascii_lowercase();
                    let color = terminal_type::has_color(&name);
                    let terminal = Terminal { color, ..Terminal::PLAIN };
                    link.pty = Some(Pty { terminal, is_dumb: matches!(&*name, "dumb" | "") });
                    link.resize(col_width, row_height);
                }
                ChannelMsg::WindowChange { col_width, row_height, .. } => {
                    link.resize(col_width, row_height);
                }
                ChannelMsg::RequestShell { .. } => return Some(link),
                ChannelMsg::Exec { .. } => {
                    link.channel.extended_data_bytes(STANDARD_ERROR, NO_COMMANDS).await.ok()?;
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

    /// Zero means that the client does not know.
    fn resize(&mut self, columns: u32, rows: u32) {
        let known = |length| Some(u16::try_from(length).unwrap_or(u16::MAX)).filter(|&it| it > 0);
        if let Some(Pty { terminal, .. }) = &mut self.pty {
            (terminal.columns, terminal.rows) = (known(columns), known(rows));
        }
    }

    fn take_keys(&mut self) -> Option<Input> {
        let bytes = self.incoming.split_to(self.incoming.len().min(MAX_KEY_BYTES_AT_ONCE));
        let keys = bytes.iter().copied().filter(|&byte| !self.lines.completes_ending(byte));
        (!bytes.is_empty()).then(|| Input::Keys(keys.collect()))
    }

    fn take_line(&mut self) -> Option<Input> {
        let mut input = None;
        while input.is_none() && self.incoming.has_remaining() {
            let byte = self.incoming.get_u8();
            if !self.lines.completes_ending(byte) {
                input = self.edit_line(byte);
            }
        }
        input
    }

    fn edit_line(&mut self, byte: u8) -> Option<Input> {
        let was_interrupted = mem::replace(&mut self.was_interrupted, byte == CTRL_C);
        if self.pty.is_some() && byte == CTRL_C {
            self.lines.clear();
            return Some(if was_interrupted { Input::Quit } else { Input::Interrupt });
        }
        let echo = self.is_echoing().then_some(&mut self.outgoing);
        let input = self.lines.take(byte, echo);
        if self.pty.is_some() && input.is_some() && self.typing != Typing::Script {
            self.outgoing.extend(b"\r\n");
        }
        input
    }

    fn is_echoing(&self) -> bool {
        self.pty.is_some() && self.typing == Typing::Commands
    }

    /// Waits for the client to close, which shows that it has had everything.
    async fn exit(&mut self, status: u32) {
        let Self { channel, is_up, .. } = self;
        // These fail only once the socket is closed.
        let _ = channel.exit_status(status).await;
        let _ = channel.eof().await;
        let _ = channel.close().await;
        while channel.wait().await.is_some() {}
        is_up.closed().await;
    }
}

impl Link for SshLink {
    fn take_input(&mut self) -> Option<Input> {
        if mem::take(&mut self.was_resized) {
            return Some(Input::Redraw);
        }
        let input =
            if self.typing == Typing::SingleKeys { self.take_keys() } else { self.take_line() };
        match input {
            None if self.is_at_end && self.lines.typed().is_empty() => Some(Input::End),
            // A last line runs even without an ending.
            None if self.is_at_end => self.lines.take(b'\n', None),
            input => input,
        }
    }

    async fn receive(&mut self) {
        match self.channel.wait().await {
            Some(ChannelMsg::Data { data }) => self.incoming = data,
            Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                self.resize(col_width, row_height);
                self.was_resized = true;
            }
            Some(ChannelMsg::Eof) => self.is_at_end = true,
            // Half a line from a broken link is not what the player meant to send.
            Some(ChannelMsg::Close) | None => {
                self.lines.clear();
                self.is_at_end = true;
            }
            Some(_) => {}
        }
    }

    fn queue(&mut self, bytes: Vec<u8>) {
        self.outgoing.extend(bytes);
    }

    fn expect(&mut self, typing: Typing) {
        if mem::replace(&mut self.typing, typing) == Typing::Password && typing != Typing::Password
        {
            // Half a password must not be shown at another prompt.
            self.lines.clear();
        }
    }

    fn mark_prompt(&mut self) {
        if self.is_echoing() {
            // A notice has come between the prompt and a half-typed line.
            self.outgoing.extend(Line::clean(self.lines.typed()).as_str().as_bytes());
        }
    }

    fn unsent_bytes(&self) -> usize {
        self.outgoing.len()
    }

    async fn write_some(&mut self) -> io::Result<()> {
        let written = tokio::select! {
            biased;
            written = self.writer.write(&self.outgoing) => written?,
            () = self.is_up.closed() => return Err(io::ErrorKind::BrokenPipe.into()),
        };
        self.outgoing = self.outgoing.split_off(written);
        Ok(())
    }

    async fn close(&mut self) {
        self.exit(0).await;
    }

    fn terminal(&self) -> Terminal {
        self.pty.as_ref().map_or(Terminal::PLAIN, |pty| pty.terminal)
    }

    fn client(&self) -> Client {
        Client {
            is_encrypted: true,
            hides_passwords: self.pty.is_some(),
            has_terminal: self.pty.is_some(),
            suits_full_screen: self.pty.as_ref().is_some_and(|pty| !pty.is_dumb),
        }
    }

    fn put_back(&mut self, typed_ahead: &str) {
        self.incoming = [typed_ahead.as_bytes(), &self.incoming].concat().into();
    }

    fn opened(&self) -> Instant {
        self.opened
    }
}
