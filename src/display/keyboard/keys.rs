//! Turns the bytes from a terminal into keys.

use std::collections::VecDeque;
use std::mem;
use std::time::Duration;

use tokio::time::Instant;
use vte::{Params, Parser, Perform};

const ESCAPE: u8 = 0x1b;
/// ESC is both a key and the first byte of other keys. If nothing follows within this time, it is
/// the Esc key.
const SEQUENCE_GAP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// This character is part of a bracketed paste. A pasted line break becomes a space.
    Pasted(char),
    /// This byte is not valid UTF-8.
    Unreadable(u8),
    /// Ctrl was held with this lower-case letter.
    Control(char),
    Arrow(Arrow),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    WordLeft,
    WordRight,
    WheelUp,
    WheelDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrow {
    Left,
    Up,
    Down,
    Right,
}

/// Decodes a terminal's bytes into keys. `Display` feeds it each byte and takes the keys out. It
/// holds a fixed number of bytes, however long an escape sequence runs.
#[derive(Default)]
pub struct KeyReader {
    parser: Parser,
    escape: Escape,
    /// Holds the first bytes of an unfinished UTF-8 character.
    partial: Vec<u8>,
    found: Found,
}

#[derive(Clone, Copy, Default)]
enum Escape {
    #[default]
    None,
    /// ESC was the last byte, and more may have come with it.
    Fresh,
    /// ESC arrived alone. It is the Esc key, unless a sequence was split.
    AloneSince(Instant),
}

/// Collects the keys that the parser finds, and remembers what affects the next one.
#[derive(Default)]
struct Found {
    keys: VecDeque<Key>,
    is_in_paste: bool,
    /// The sequence being read began with `ESC O`.
    is_keypad: bool,
    /// The sequence being read came with Alt, which some terminals send as a second ESC.
    has_alt: bool,
    /// This many more bytes belong to the last sequence, though the parser has ended it.
    bytes_to_skip: u8,
}

impl KeyReader {
    /// Reads one byte. The caller should take the keys after each call.
    pub fn feed(&mut self, byte: u8) {
        if self.found.bytes_to_skip > 0 {
            self.found.bytes_to_skip -= 1;
            return;
        }
        if byte.is_ascii() {
            self.give_up_character();
        }
        match (mem::take(&mut self.escape), byte) {
            (Escape::None, _) => self.feed_plain(byte),
            // `ESC O` has the same shape as `ESC [`. The parser is shown no other sequence: after
            // Alt-] it would swallow every key.
            (_, b'[' | b'O') => {
                self.found.is_keypad = byte == b'O';
                self.parser.advance(&mut self.found, b"\x1b[");
            }
            (Escape::Fresh, ESCAPE) => {
                self.escape = Escape::Fresh;
                self.found.has_alt = true;
            }
            (Escape::Fresh, _) => self.found.push_with_alt(byte),
            (Escape::AloneSince(_), _) => {
                self.found.push_escape();
                self.feed_plain(byte);
            }
        }
    }

    /// Says that no more bytes have arrived.
    pub fn pause(&mut self, now: Instant) {
        match self.escape {
            Escape::Fresh => self.escape = Escape::AloneSince(now),
            Escape::AloneSince(since) if since + SEQUENCE_GAP <= now => {
                self.escape = Escape::None;
                self.found.push_escape();
            }
            Escape::AloneSince(_) | Escape::None => {}
        }
    }

    /// Returns when [`pause`](Self::pause) will next have a key to give.
    pub fn deadline(&self) -> Option<Instant> {
        if let Escape::AloneSince(since) = self.escape { Some(since + SEQUENCE_GAP) } else { None }
    }

    pub fn take(&mut self) -> Option<Key> {
        self.found.keys.pop_front()
    }

    fn feed_plain(&mut self, byte: u8) {
        match byte {
            ESCAPE => self.escape = Escape::Fresh,
            ..0x80 => self.parser.advance(&mut self.found, &[byte]),
            _ => {
                if !matches!(byte, 0x80..=0xbf) {
                    self.give_up_character();
                }
                self.partial.push(byte);
                match str::from_utf8(&self.partial) {
                    Ok(character) => {
                        for c in character.chars() {
                            self.found.print(c);
                        }
                        self.partial.clear();
                    }
                    Err(flaw) if flaw.error_len().is_some() => self.give_up_character(),
                    Err(_) => {}
                }
            }
        }
    }

    fn give_up_character(&mut self) {
        for byte in self.partial.drain(..) {
            self.found.push(Key::Unreadable(byte));
        }
    }
}

impl Found {
    fn push(&mut self, key: Key) {
        if key == Key::Control('c') {
            self.is_in_paste = false;
        }
        let key = match key {
            _ if !self.is_in_paste => key,
            Key::Char(c) => Key::Pasted(c),
            Key::Unreadable(_) => key,
            Key::Enter | Key::Tab => Key::Pasted(' '),
            _ => return,
        };
        self.keys.push_back(key);
    }

    fn push_escape(&mut self) {
        // Esc also ends a paste whose closing mark was lost.
        self.is_in_paste = false;
        self.has_alt = false;
        self.push(Key::Escape);
    }

    fn push_with_alt(&mut self, byte: u8) {
        self.has_alt = false;
        match byte {
            b'\x7f' | b'\x08' => self.push(Key::Control('w')),
            b'b' => self.push(Key::WordLeft),
            b'f' => self.push(Key::WordRight),
            _ => {}
        }
    }
}

impl Perform for Found {
    fn print(&mut self, c: char) {
        match c {
            '\x7f' => self.push(Key::Backspace),
            _ if c.is_control() => {}
            _ => self.push(Key::Char(c)),
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\r' | b'\n' => self.push(Key::Enter),
            b'\t' => self.push(Key::Tab),
            b'\x08' => self.push(Key::Backspace),
            1..=26 => self.push(Key::Control(char::from(b'a' + byte - 1))),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, marks: &[u8], _: bool, last: char) {
        let first = params.iter().flatten().next().copied().unwrap_or(0);
        let has_alt = mem::take(&mut self.has_alt);
        let is_plain = !has_alt && params.len() <= 1 && first <= 1;
        let key = match (marks, last, first) {
            (b"<", 'M', 64) => Key::WheelUp,
            (b"<", 'M', 65) => Key::WheelDown,
            ([_, ..], ..) => return,
            (_, '~', 1 | 7) | (_, 'H', _) => Key::Home,
            (_, '~', 4 | 8) | (_, 'F', _) => Key::End,
            (_, '~', 3) => Key::Delete,
            (_, '~', 5) => Key::PageUp,
            (_, '~', 6) => Key::PageDown,
            // These mark the start and the end of a paste.
            (_, '~', 200 | 201) => {
                self.is_in_paste = first == 200;
                return;
            }
            // Linux's console sends F1 as `ESC [ [ A`.
            (_, '[', _) => {
                self.bytes_to_skip = 1;
                return;
            }
            (_, 'A', _) if is_plain => Key::Arrow(Arrow::Up),
            (_, 'B', _) if is_plain => Key::Arrow(Arrow::Down),
            (_, 'C', _) if is_plain => Key::Arrow(Arrow::Right),
            (_, 'D', _) if is_plain => Key::Arrow(Arrow::Left),
            (_, 'C', _) => Key::WordRight,
            (_, 'D', _) => Key::WordLeft,
            (_, 'M', _) if self.is_keypad => Key::Enter,
            // This starts an old-style mouse report, whose three bytes could pass for keys.
            (_, 'M', _) => {
                self.bytes_to_skip = 3;
                return;
            }
            // In its application mode, the keypad sends `*` to `9` moved up by 64.
            (_, 'j'..='y', _) if self.is_keypad => Key::Char(char::from(last as u8 - 64)),
            _ => return,
        };
        self.push(key);
    }
}
