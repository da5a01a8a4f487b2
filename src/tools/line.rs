//! A line of input, cleaned once so that nothing further in can meet a control character.

use std::iter::Peekable;

pub const MAX_LINE_BYTES: usize = 1024;

/// One line of printable text from a client, ready to be parsed. It has no `Debug` outside tests,
/// since it may be a password.
#[derive(Clone, PartialEq, Eq)]
#[cfg_attr(any(test, fuzzing), derive(Debug))]
pub struct Line {
    text: String,
    is_utf8: bool,
}

impl Line {
    /// Applies backspaces, and drops escape sequences, control characters and bidi overrides.
    ///
    /// Bytes that are not UTF-8 are read as Latin-1, because a stored password hash may have been
    /// made from that reading. Such a line is refused everywhere but at a prompt for an existing
    /// password.
    pub fn clean(bytes: &[u8]) -> Self {
        let text = str::from_utf8(bytes);
        let is_utf8 = text.is_ok();
        if let Ok(text) = text
            && bytes.iter().all(|byte| matches!(byte, b' '..=b'~'))
        {
            return Self { text: text.into(), is_utf8 };
        }
        let mut chars = decode(bytes).peekable();
        let mut text = String::with_capacity(bytes.len());
        while let Some(c) = chars.next() {
            match c {
                '\x08' | '\x7f' => {
                    text.pop();
                }
                '\t' => text.push(' '),
                '\x1b' => skip_escape(&mut chars),
                '\u{9b}' => skip_control_sequence(&mut chars),
                _ if c.is_control() || steers_layout(c) => {}
                _ => text.push(c),
            }
        }
        Self { text, is_utf8 }
    }

    /// Makes a line from the server's own editor, which knows whether all its keys were UTF-8.
    pub fn typed(text: &str, is_utf8: bool) -> Self {
        Self { is_utf8, ..Self::clean(text.as_bytes()) }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_utf8(&self) -> bool {
        self.is_utf8
    }
}

/// Reads UTF-8, and takes each byte that is not UTF-8 as Latin-1.
fn decode(bytes: &[u8]) -> impl Iterator<Item = char> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let latin_1 = chunk.invalid().iter().copied().map(char::from);
        chunk.valid().chars().chain(latin_1)
    })
}

/// Whether this is a bidi control, a line or paragraph separator, or the byte-order mark.
fn steers_layout(c: char) -> bool {
    let bidi_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    bidi_mark || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Skips the rest of an ECMA-48 escape sequence after its ESC.
fn skip_escape(chars: &mut Peekable<impl Iterator<Item = char>>) {
    match chars.next_if(|c| matches!(c, '[' | 'O' | ']' | 'P' | 'X' | '^' | '_')) {
        Some('[' | 'O') => skip_control_sequence(chars),
        // A string ends at BEL, or at a terminator that is an escape sequence of its own.
        Some(_) => while chars.next_if(|c| !matches!(c, '\x07' | '\x1b' | '\u{9c}')).is_some() {},
        None => {
            while chars.next_if(|c| matches!(c, ' '..='/')).is_some() {}
            chars.next_if(|c| matches!(c, '0'..='~'));
        }
    }
}

fn skip_control_sequence(chars: &mut Peekable<impl Iterator<Item = char>>) {
    while chars.next_if(|c| matches!(c, ' '..='?')).is_some() {}
    chars.next_if(|c| matches!(c, '@'..='~'));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_cleans(bytes: impl AsRef<[u8]>, text: &str) {
        assert_eq!(Line::clean(bytes.as_ref()).as_str(), text);
    }

    #[test]
    fn backspace_removes_one_character_however_many_bytes() {
        for typed in ["lx\x08ook", "lx\x7fook", "l龍\x08ook", "\x08\x08look", "lx\x1b[D\x08ook"] {
            assert_cleans(typed, "look");
        }
    }

    #[test]
    fn whole_escape_sequences_are_dropped() {
        let keys = ["\x1b[A", "\x1bOP", "\x1b[1;5C", "\x1b[200~", "\u{9b}2J", "\x1b(B", "\x1bc"];
        for sequence in keys.into_iter().chain(["\x1b]0;title\x07", "\x1bPq\x1b\\", "\x1b\x1b[A"]) {
            assert_cleans(format!("lo{sequence}ok"), "look");
        }
        assert_cleans("look\x1b[1", "look");
    }

    #[test]
    fn controls_overrides_and_the_byte_order_mark_are_dropped() {
        assert_cleans("\u{feff}l\0o\x07\u{85}o\u{202e}\u{2066}\u{2028}k", "look");
        assert_cleans("move\t3", "move 3");
    }

    #[test]
    fn bytes_that_are_not_utf8_are_noted_and_read_as_stored_passwords_were() {
        assert_cleans(b"caf\xe9 \x93x\x9d!", "café x!");
        for bytes in [b"Jos\x82", b"Mam\xa0", b"Jos\xe9"] {
            assert!(!Line::clean(bytes).is_utf8());
        }
        assert!(Line::clean(b"Jos\xc3\xa9 \xc2\x82").is_utf8());
    }

    #[test]
    fn real_text_is_left_whole() {
        let text = "  Zoë  你好 👩‍👩‍👧 ❤️ שלום ";
        assert_cleans(text, text);
    }
}
