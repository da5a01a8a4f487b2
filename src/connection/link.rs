//! What a connection needs of its transport. Telnet, SSH and WebSocket each provide it.

use std::io;

use tokio::time::Instant;

use crate::model::{Client, Format, Line, Prompt};
use crate::view::Terminal;

#[cfg_attr(any(test, fuzzing), derive(Debug, PartialEq))]
pub enum Input {
    Line(Line),
    /// A button's line, with the id of the scene on which it was pressed.
    Pressed(Line, u32),
    /// A page's resume token, in place of a name.
    Token(String),
    /// Bytes as they were typed, in place of lines, after [`Link::start_single_keys`].
    Keys(Vec<u8>),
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

pub struct Output {
    pub bytes: Vec<u8>,
    pub format: Format,
    /// The prompt that the bytes end in, if any.
    pub prompt: Option<Prompt>,
}

pub trait Link: Send {
    const FORMAT: Format;

    /// The next input among the bytes already received.
    fn take_input(&mut self) -> Option<Input>;

    /// Waits for more bytes. Cancelling it loses none.
    fn receive(&mut self) -> impl Future<Output = ()> + Send;

    fn queue(&mut self, output: Output);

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

    /// Asks the client for each key at once. Only a client that has a terminal is asked.
    fn start_single_keys(&mut self) {}

    /// Goes back to whole lines, of which the first begin with `typed_ahead`.
    fn stop_single_keys(&mut self, _typed_ahead: &str) {}

    fn starts_in_full_screen(&self) -> bool {
        false
    }

    /// The time to log in counts from here.
    fn opened(&self) -> Instant {
        Instant::now()
    }
}
