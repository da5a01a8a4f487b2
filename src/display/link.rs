//! Defines what a connection needs from its transport. Telnet, SSH and WebSocket each provide it.

use std::io;

use tokio::time::Instant;

use crate::messages::{Client, Form};
use crate::model::names::Name;
use crate::tools::Line;
use crate::view::Terminal;

/// A link receives these, and [`Display::read`](super::Display::read) turns them into commands.
#[cfg_attr(any(test, fuzzing), derive(Debug, PartialEq))]
pub enum Input {
    Line(Line),
    /// The page has sent a line, which answers this form's question and no other.
    Form(Form, Line),
    /// The page has come back to the password prompt of this name.
    ReturnToPassword(Name),
    /// A button or the picture was tapped. This has the command as it would be typed, and the id of
    /// the scene.
    Tap(String, u32),
    /// The player typed this byte, at a client that leaves the echo and the editing to the server.
    Byte(u8),
    /// The client has lost what it was showing, or its window has a new size.
    Redraw,
    TooLong,
    /// The player pressed Ctrl-C.
    Interrupt,
    /// The player pressed Ctrl-D on an empty line.
    Quit,
    /// The client was asked to hide a password, and will not.
    EchoRefused,
    /// The client was asked for single keys, and will not send them.
    KeysRefused,
    /// The client sent bytes that no client of a text game would send.
    Unintelligible,
    /// The client will send no more.
    End,
}

/// Says what kind of input the client should send next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Typing {
    #[default]
    Commands,
    /// The next line must not show as it is typed.
    Password,
    /// The client should send each key at once. Only a client that has a terminal is asked for
    /// this.
    SingleKeys,
    /// A program is sending the lines, so the server must not negotiate telnet options.
    Script,
    /// The connection is about to end.
    Nothing,
}

/// A link is one client's transport. The connection's loop waits on it, and the display reads its
/// input and queues its output. Only `receive`, `write_some` and `close` ever wait.
pub trait Link: Send {
    /// Returns the next input among the bytes already received.
    fn take_input(&mut self) -> Option<Input>;

    /// Waits for more bytes. Cancelling it loses none.
    fn receive(&mut self) -> impl Future<Output = ()> + Send;

    fn queue(&mut self, bytes: Vec<u8>);

    /// Says what input comes next. Call it before queuing the output that asks for that input.
    fn expect(&mut self, _typing: Typing) {}

    /// Says that the output so far ends in a prompt.
    fn mark_prompt(&mut self) {}

    /// Says that the player has logged in.
    fn note_login(&mut self) {}

    /// Returns the number that the page gave to the last line or tap that was taken.
    fn last_line_number(&self) -> u64 {
        0
    }

    /// Returns how many bytes are queued and not yet written.
    fn unsent_bytes(&self) -> usize;

    /// Waits until some of the backlog is written. Cancelling it loses none.
    fn write_some(&mut self) -> impl Future<Output = io::Result<()>> + Send;

    /// Ends the connection in a way that lets the last words arrive.
    fn close(&mut self) -> impl Future<Output = ()> + Send;

    fn terminal(&self) -> Terminal {
        Terminal::PLAIN
    }

    fn client(&self) -> Client;

    /// Returns when the connection opened, which is when the login timeout starts.
    fn opened(&self) -> Instant {
        Instant::now()
    }
}
