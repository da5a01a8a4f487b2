//! Bytes from a terminal to keys.

use std::collections::VecDeque;
use std::mem;

use vte::{Params, Parser, Perform};

use crate::view::Arrow;

const ESCAPE: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    /// A character between the marks that a terminal puts around a paste. A line break is a space.
    Pasted(char),
    /// Ctrl with this small letter.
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
}

/// It holds a fixed number of bytes, however long a sequence runs.
#[derive(Default)]
pub struct KeyReader {
    parser: Parser,
    /// The last byte was ESC, which may be a key or the start of one.
    has_escape: bool,
    found: Found,
}

#[derive(Default)]
struct Found {
    keys: VecDeque<Key>,
    sequence_start: Option<Start>,
    is_in_paste: bool,
}

/// What the parser takes for a whole sequence, though one more letter belongs to it.
enum Start {
    /// `ESC O`.
    Keypad,
    /// `ESC [ [`, from Linux's console.
    FunctionKey,
}

impl KeyReader {
    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            // The parser is shown no other sequences: after Alt-] it would swallow every key.
            if mem::replace(&mut self.has_escape, byte == ESCAPE) {
                match byte {
                    b'[' | b'O' => self.parser.advance(&mut self.found, &[ESCAPE]),
                    _ => self.found.push(Key::Escape),
                }
            }
            if byte != ESCAPE {
                self.parser.advance(&mut self.found, &[byte]);
            }
        }
    }

    pub fn has_escape(&self) -> bool {
        self.has_escape
    }

    /// Call it when nothing has followed ESC for a while.
    pub fn end_escape(&mut self) {
        if mem::take(&mut self.has_escape) {
            // A way out of a paste whose end was lost.
            self.found.is_in_paste = false;
            self.found.push(Key::Escape);
        }
    }

    pub fn take(&mut self) -> Option<Key> {
        self.found.keys.pop_front()
    }

    /// Those that have arrived and are not yet taken.
    pub fn waiting(&self) -> &VecDeque<Key> {
        &self.found.keys
    }
}

impl Found {
    fn push(&mut self, key: Key) {
        self.is_in_paste &= key != Key::Control('c');
        self.keys.push_back(match key {
            _ if !self.is_in_paste => key,
            Key::Char(c) => Key::Pasted(c),
            Key::Enter | Key::Tab => Key::Pasted(' '),
            _ => return,
        });
    }

    fn push_by_letter(&mut self, letter: char) {
        self.push(match letter {
            'A' => Key::Arrow(Arrow::Up),
            'B' => Key::Arrow(Arrow::Down),
            'C' => Key::Arrow(Arrow::Right),
            'D' => Key::Arrow(Arrow::Left),
            'H' => Key::Home,
            'F' => Key::End,
            _ => return,
        });
    }
}

impl Perform for Found {
    fn print(&mut self, c: char) {
        match (self.sequence_start.take(), c) {
            (Some(Start::Keypad), 'M') => self.push(Key::Enter),
            (Some(Start::Keypad), _) => self.push_by_letter(c),
            (Some(Start::FunctionKey), _) => {}
            (None, '\x7f') => self.push(Key::Backspace),
            (None, _) if c.is_control() => {}
            (None, _) => self.push(Key::Char(c)),
        }
    }

    fn execute(&mut self, byte: u8) {
        self.push(match byte {
            b'\r' | b'\n' => Key::Enter,
            b'\t' => Key::Tab,
            b'\x08' => Key::Backspace,
            1..=26 => Key::Control(char::from(b'a' + byte - 1)),
            0x80.. => Key::Char(char::REPLACEMENT_CHARACTER),
            _ => return,
        });
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, _: u8) {
        self.sequence_start = Some(Start::Keypad);
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, last: char) {
        match (last, params.iter().next()) {
            ('~', Some([1 | 7])) => self.push(Key::Home),
            ('~', Some([4 | 8])) => self.push(Key::End),
            ('~', Some([3])) => self.push(Key::Delete),
            ('~', Some([5])) => self.push(Key::PageUp),
            ('~', Some([6])) => self.push(Key::PageDown),
            ('~', Some([200])) => self.is_in_paste = true,
            ('~', Some([201])) => self.is_in_paste = false,
            ('[', _) => self.sequence_start = Some(Start::FunctionKey),
            _ => self.push_by_letter(last),
        }
    }
}
