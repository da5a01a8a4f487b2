//! An SSH session channel as a [`Link`].

use std::pin::Pin;
use std::{io, mem};

use bytes::{Buf, Bytes};
use russh::server::Msg;
use russh::{Channel, ChannelMsg};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::sync::oneshot;
use tokio::time::Instant;

use crate::connection::{Input, Link};
use crate::model::Client;
use crate::net::line_reader::LineReader;
use crate::net::terminal_type;
use crate::view::Terminal;

const NO_COMMANDS: &str = "Yore runs no commands. Connect without one to play.\r\n";
const STANDARD_ERROR: u32 = 1;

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
    wants_no_color: bool,
    has_utf8: bool,
    was_resized: bool,
    is_mid_line: bool,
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
            wants_no_color: false,
            has_utf8: false,
            was_resized: false,
            is_mid_line: false,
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
                ChannelMsg::SetEnv { variable_name, variable_value, .. } => {
                    link.set_variable(&variable_name, &variable_value);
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

    fn set_variable(&mut self, name: &str, value: &str) {
        match name {
            "NO_COLOR" => self.wants_no_color = !value.is_empty(),
            "LANG" | "LC_CTYPE" | "LC_ALL" if !value.is_empty() => {
                self.has_utf8 = value.to_ascii_lowercase().replace('-', "").contains("utf8");
            }
            _ => {}
        }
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
        while self.incoming.has_remaining() {
            let byte = self.incoming.get_u8();
            if self.lines.completes_ending(byte) {
                continue;
            }
            self.is_mid_line = !byte.is_ascii_control();
            let input =
                if self.pty.is_some() { Some(Input::Byte(byte)) } else { self.lines.take(byte) };
            if input.is_some() {
                return input;
            }
        }
        self.is_at_end.then_some(Input::End)
    }

    async fn receive(&mut self) {
        match self.channel.wait().await {
            Some(ChannelMsg::Data { data }) => self.incoming = data,
            Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                self.resize(col_width, row_height);
                self.was_resized = true;
            }
            Some(ChannelMsg::Eof) => {
                // A last line runs even without an ending.
                if self.is_mid_line {
                    self.incoming = "\n".into();
                }
                self.is_at_end = true;
            }
            // Half a line from a broken link is not what the player meant to send.
            Some(ChannelMsg::Close) | None => self.is_at_end = true,
            Some(_) => {}
        }
    }

    fn queue(&mut self, bytes: Vec<u8>) {
        self.outgoing.extend(bytes);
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
