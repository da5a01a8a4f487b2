//! What a connection needs of its transport. Telnet, SSH and WebSocket each provide it.

use std::io;

use tokio::time::Instant;

use crate::model::{Client, Form, Line};
use crate::view::Terminal;

/// What a link has received. [`Display::read`](super::Display::read) turns it into a command.
#[cfg_attr(any(test, fuzzing), derive(Debug, PartialEq))]
pub enum Input {
    Line(Line),
    /// The page has sent a line, which answers this form's question and no other.
    Form(Form, Line),
    /// A button of the page was pressed. This has its name, and the id of the scene that it was on.
    Tap(String, u32),
    /// A byte as it was typed, from a client that leaves the echo and the editing to the server.
    Byte(u8),
    /// The client has lost what it was showing, or its window has a new size.
    Redraw,
    TooLong,
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D on an empty line.
    Quit,
    /// The client was asked to hide a password, and will not.
    EchoRefused,
    /// The client was asked for single keys, and will not send them.
    KeysRefused,
    /// Bytes that no client of a text game would send.
    Unintelligible,
    /// The client will send no more.
    End,
}

/// What the client is to send next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Typing {
    #[default]
    Commands,
    /// A line that must not show as it is typed.
    Password,
    /// Each key at once. Only a client that has a terminal is asked for this.
    SingleKeys,
    /// A program's lines, among which no telnet may be sent.
    Script,
    /// The connection is about to end.
    Nothing,
}

/// One client's transport. The connection's loop waits on it, and the display reads its input and
/// queues its output. Only `receive`, `write_some` and `close` ever wait.
pub trait Link: Send {
    /// The next input among the bytes already received.
    fn take_input(&mut self) -> Option<Input>;

    /// Waits for more bytes. Cancelling it loses none.
    fn receive(&mut self) -> impl Future<Output = ()> + Send;

    fn queue(&mut self, bytes: Vec<u8>);

    /// Comes before the output that asks for it.
    fn expect(&mut self, _typing: Typing) {}

    /// Says that the output so far ends in a prompt.
    fn mark_prompt(&mut self) {}

    /// Says that the player has logged in.
    fn note_login(&mut self) {}

    /// How many bytes are queued and not yet written.
    fn unsent_bytes(&self) -> usize;

    /// Waits until some of the backlog is written. Cancelling it loses none.
    fn write_some(&mut self) -> impl Future<Output = io::Result<()>> + Send;

    /// Ends the connection in a way that lets the last words arrive.
    fn close(&mut self) -> impl Future<Output = ()> + Send;

    fn terminal(&self) -> Terminal {
        Terminal::PLAIN
    }

    fn client(&self) -> Client;

    /// The time to log in counts from here.
    fn opened(&self) -> Instant {
        Instant::now()
    }
}
