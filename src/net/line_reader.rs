//! Gathers bytes into lines, for a client that shows its own typing. Some send their editing keys
//! too.

use crate::display::Input;
use crate::tools::{Line, MAX_LINE_BYTES};

pub const CTRL_C: u8 = 3;
pub const CTRL_D: u8 = 4;
pub const BACKSPACE: u8 = 8;
pub const CTRL_U: u8 = 21;
const CTRL_W: u8 = 23;
const KEPT_CAPACITY: usize = 64;

/// Builds lines of bounded length from bytes, and applies Ctrl-U, Ctrl-W and Ctrl-D. The telnet
/// codec uses it, and so does an SSH link that has no terminal.
#[derive(Default)]
pub struct LineReader {
    line: Vec<u8>,
    /// The line has been refused, and its rest is dropped as it comes.
    is_skipping_long_line: bool,
    last_was_cr: bool,
}

impl LineReader {
    /// Returns whether this byte is the LF or NUL after a CR, which should be dropped. Call it for
    /// every byte.
    pub fn completes_ending(&mut self, byte: u8) -> bool {
        let follows_cr = self.last_was_cr;
        self.last_was_cr = byte == b'\r';
        follows_cr && matches!(byte, b'\n' | 0)
    }

    /// Takes the printable ASCII that starts `bytes`, as far as the line has room, and returns how
    /// much that was. It does at once what `take` would do for each byte.
    pub fn take_text(&mut self, bytes: &[u8]) -> usize {
        let room = if self.is_skipping_long_line { 0 } else { MAX_LINE_BYTES - self.line.len() };
        let length = bytes.iter().take(room).take_while(|byte| matches!(byte, b' '..=b'~')).count();
        self.line.extend_from_slice(&bytes[..length]);
        if length > 0 {
            self.last_was_cr = false;
        }
        length
    }

    pub fn take(&mut self, byte: u8) -> Option<Input> {
        match byte {
            b'\r' | b'\n' if self.is_skipping_long_line => self.clear(),
            b'\r' | b'\n' => {
                let line = Line::clean(&self.line);
                self.clear();
                return Some(Input::Line(line));
            }
            _ if self.is_skipping_long_line => {}
            CTRL_D if self.line.is_empty() => return Some(Input::Quit),
            CTRL_U => self.line.clear(),
            CTRL_W => {
                let last_space = self.line.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
                self.line.truncate(last_space.map_or(0, |space| space + 1));
            }
            _ if self.is_full() => {
                self.clear();
                self.is_skipping_long_line = true;
                return Some(Input::TooLong);
            }
            _ => self.line.push(byte),
        }
        None
    }

    /// Returns the line so far, before any cleaning.
    pub fn typed(&self) -> &[u8] {
        &self.line
    }

    pub fn is_full(&self) -> bool {
        self.line.len() == MAX_LINE_BYTES
    }

    pub fn clear(&mut self) {
        self.line.clear();
        self.line.shrink_to(KEPT_CAPACITY);
        self.is_skipping_long_line = false;
    }
}
