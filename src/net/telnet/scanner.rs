//! Tells telnet's commands from text, a byte at a time, so that it does not matter where the
//! reads split them.

use std::mem;

use super::bytes::*;

pub const MAX_SUBNEGOTIATION_BYTES: usize = 256;

/// One byte of text, or one whole telnet command.
pub enum Token {
    Data(u8),
    Command(u8),
    Negotiation { verb: u8, option: u8 },
    Subnegotiation(Vec<u8>),
    EndlessSubnegotiation,
}

/// Tracks where the stream is within a telnet command. `Codec` gives it each byte, and gets a token
/// whenever one is complete.
#[derive(Default)]
pub enum Scanner {
    #[default]
    Text,
    AfterIac,
    AfterVerb(u8),
    Payload(Vec<u8>),
    PayloadAfterIac(Vec<u8>),
}

impl Scanner {
    pub fn scan(&mut self, byte: u8) -> Option<Token> {
        match (mem::take(self), byte) {
            (Self::Text, IAC) => *self = Self::AfterIac,
            // A 255 that starts no command came from a client without telnet, and is dropped.
            (Self::Text, _) | (Self::AfterIac, IAC | ..END_OF_FILE) => {
                return Some(Token::Data(byte));
            }
            (Self::AfterIac, WILL | WONT | DO | DONT) => *self = Self::AfterVerb(byte),
            (Self::AfterIac, SUBNEGOTIATION) => *self = Self::Payload(Vec::new()),
            (Self::AfterIac, _) => return Some(Token::Command(byte)),
            (Self::AfterVerb(verb), option) => return Some(Token::Negotiation { verb, option }),
            (Self::PayloadAfterIac(payload), SUBNEGOTIATION_END) => {
                return Some(Token::Subnegotiation(payload));
            }
            (Self::Payload(payload) | Self::PayloadAfterIac(payload), _)
                if payload.len() >= MAX_SUBNEGOTIATION_BYTES =>
            {
                return Some(Token::EndlessSubnegotiation);
            }
            (Self::Payload(payload), IAC) => *self = Self::PayloadAfterIac(payload),
            (Self::Payload(mut payload), _) => {
                payload.push(byte);
                *self = Self::Payload(payload);
            }
            // busybox does not double 255 in a window size, so a lone one is data too. If it is
            // the size's last byte, the IAC that follows it starts the end mark.
            (Self::PayloadAfterIac(mut payload), _) => {
                payload.push(IAC);
                if byte != IAC {
                    payload.push(byte);
                }
                let is_whole_size =
                    byte == IAC && matches!(payload[..], [WINDOW_SIZE, _, _, _, _, ..]);
                *self = if is_whole_size {
                    Self::PayloadAfterIac(payload)
                } else {
                    Self::Payload(payload)
                };
            }
        }
        None
    }
}
