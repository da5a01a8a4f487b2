//! Shows a client its own typing. An SSH client with a terminal never does that itself, and
//! Windows telnet stops for good once the server has hidden a password.

const ESCAPE: u8 = 0x1b;
/// It is no part of UTF-8, and would start a command in telnet.
const NEVER_TEXT: u8 = 0xff;

#[derive(Default)]
pub struct Echo {
    /// How many characters of the line are on the screen.
    shown: usize,
    /// Within an arrow key or the like, which is no part of the line.
    is_in_escape: bool,
}

impl Echo {
    pub fn typed(&mut self, byte: u8, out: &mut Vec<u8>) {
        if self.is_in_escape || byte == ESCAPE {
            self.is_in_escape = byte == ESCAPE || matches!(byte, b'[' | b'O' | b' '..=b'?');
        } else if !byte.is_ascii_control() && byte != NEVER_TEXT {
            let continues_a_character = matches!(byte, 0x80..=0xbf);
            self.shown += usize::from(!continues_a_character);
            out.push(byte);
        }
    }

    /// Rubs out up to this many characters, but never the prompt.
    pub fn erase(&mut self, characters: usize, out: &mut Vec<u8>) {
        let erased = characters.min(self.shown);
        out.extend(b"\x08 \x08".repeat(erased));
        self.shown -= erased;
    }
}
