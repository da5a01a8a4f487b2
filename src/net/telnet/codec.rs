//! Decodes bytes into lines, for clients that may or may not speak telnet.
//!
//! Byte 255 is never valid UTF-8, so one telnet probe breaks a script that decodes what it reads.
//! The codec therefore offers telnet only to a client that has shown signs of it.

use std::{io, mem};

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::bytes::*;
use super::foreign;
use super::options::Options;
use super::scanner::{Scanner, Token};
use crate::display::{Input, Typing};
use crate::messages::Client;
use crate::net::line_reader::{BACKSPACE, CTRL_C, CTRL_D, CTRL_U, LineReader};
use crate::view::Terminal;

#[cfg_attr(any(test, fuzzing), derive(Debug, PartialEq))]
pub enum Decoded {
    Input(Input),
    /// A browser has come to the wrong port.
    HttpRequest,
}

/// How far the first line has come. That line decides whether the server offers telnet.
#[derive(Clone, Copy, Default, PartialEq)]
enum FirstLine {
    #[default]
    Awaited,
    /// The first line looked typed by hand and ended in CR. If LF or NUL follows, offer telnet.
    Promising,
    Over,
}

/// Turns one client's bytes into inputs, and answers its telnet negotiation. It does no I/O:
/// `TcpLink` feeds it and sends what `take_output` returns.
#[derive(Default)]
pub struct Codec {
    scanner: Scanner,
    options: Options,
    lines: LineReader,
    /// Holds the answers that the decoder owes the client. It grows only as fast as input arrives.
    to_client: Vec<u8>,
    first_line: FirstLine,
    /// The server is allowed to start a negotiation.
    may_offer: bool,
    /// The first line has taken long enough to have been typed.
    at_human_pace: bool,
    /// The client sends each key at once, as Windows telnet does.
    is_key_by_key: bool,
    /// The client has been asked for this kind of input.
    typing: Typing,
    /// The last line ended in CR, as it does from a telnet client and not from `nc`.
    ends_lines_in_cr: bool,
    /// Ctrl-C was the last key, so a timing mark that follows belongs to it.
    was_interrupted: bool,
    /// The last prompt went out before the client proved to speak telnet.
    has_unmarked_prompt: bool,
}

impl Codec {
    pub fn new(may_offer: bool) -> Self {
        Self { may_offer, ..Self::default() }
    }

    /// Says that enough time has passed since the greeting for a person to have typed.
    pub fn note_human_pace(&mut self) {
        self.at_human_pace = true;
    }

    /// Says that a key of the first line came by itself.
    pub fn note_single_key(&mut self) {
        self.is_key_by_key = true;
    }

    pub fn awaits_first_line(&self) -> bool {
        self.first_line == FirstLine::Awaited
    }

    /// Writes to `dst` the negotiation that the client needs in order to send this kind of input.
    pub fn expect(&mut self, typing: Typing, dst: &mut Vec<u8>) {
        self.typing = typing;
        let speaks_telnet = self.options.speaks_telnet();
        let wants_echo = match typing {
            // A key-by-key client does not go back to its own echo once it has negotiated.
            Typing::Commands => self.is_key_by_key && speaks_telnet,
            Typing::Password => speaks_telnet || (self.may_offer && self.ends_lines_in_cr),
            Typing::SingleKeys => true,
            Typing::Script | Typing::Nothing => false,
        };
        self.options.want_single_keys(typing == Typing::SingleKeys, dst);
        self.options.want_echo(wants_echo, dst);
    }

    pub fn mark_prompt(&mut self, dst: &mut Vec<u8>) {
        dst.extend_from_slice(self.options.prompt_mark());
        self.has_unmarked_prompt = !self.options.speaks_telnet();
    }

    pub fn take_output(&mut self) -> Vec<u8> {
        mem::take(&mut self.to_client)
    }

    pub fn terminal(&self) -> Terminal {
        self.options.terminal()
    }

    pub fn client(&self) -> Client {
        let has_terminal = self.options.speaks_telnet();
        Client {
            hides_passwords: self.hides_passwords(),
            has_terminal,
            suits_full_screen: has_terminal && self.options.suits_full_screen(),
            ..Client::default()
        }
    }

    pub fn hides_passwords(&self) -> bool {
        self.options.speaks_telnet() && !self.options.has_refused_echo()
    }

    #[cfg(any(test, fuzzing))]
    pub fn buffered(&self) -> usize {
        match &self.scanner {
            Scanner::Payload(bytes) | Scanner::PayloadAfterIac(bytes) => {
                self.lines.typed().len() + bytes.len()
            }
            _ => self.lines.typed().len(),
        }
    }

    /// Takes plain text in one piece where no single byte of it could matter, and returns its
    /// length.
    fn take_text(&mut self, bytes: &[u8]) -> usize {
        let is_plain = matches!(self.scanner, Scanner::Text)
            && self.first_line == FirstLine::Over
            && !self.was_interrupted
            && !self.leaves_editing_to_server();
        if is_plain { self.lines.take_text(bytes) } else { 0 }
    }

    /// Handles one token. `ahead` is what has arrived after it.
    fn take(&mut self, token: Token, ahead: &[u8]) -> Option<Decoded> {
        let input = match token {
            Token::Data(byte) => return self.take_data(byte, ahead),
            Token::Command(code) => self.take_command(code, ahead),
            Token::Negotiation { verb, option } => self.negotiate(verb, option),
            Token::Subnegotiation(payload) => {
                self.options.hear_subnegotiation(&payload, &mut self.to_client);
                let is_resize = payload.first() == Some(&WINDOW_SIZE);
                if is_resize && self.options.wants_single_keys() {
                    Some(Input::Redraw)
                } else {
                    None
                }
            }
            Token::EndlessSubnegotiation => Some(Input::Unintelligible),
        };
        input.map(Decoded::Input)
    }

    fn take_data(&mut self, byte: u8, ahead: &[u8]) -> Option<Decoded> {
        self.was_interrupted = false;
        if self.lines.completes_ending(byte) {
            return None;
        }
        if self.leaves_editing_to_server() {
            return Some(Decoded::Input(Input::Byte(byte)));
        }
        let is_ending = matches!(byte, b'\r' | b'\n');
        let ends_first_line = self.awaits_first_line() && (is_ending || self.lines.is_full());
        let foreign = if ends_first_line { foreign_opening(self.lines.typed()) } else { None };
        let input = self.lines.take(byte);
        if is_ending {
            self.ends_lines_in_cr = byte == b'\r';
        }
        match &input {
            Some(Input::Line(line)) => {
                self.note_line(line.as_str(), foreign.is_some());
                // An offer reads better before the reply than after its prompt.
                if let Some(&next) = ahead.first() {
                    self.settle_offer(next);
                }
            }
            Some(Input::TooLong) => self.first_line = FirstLine::Over,
            None if self.awaits_first_line() && foreign::is_binary(self.lines.typed()) => {
                return Some(Decoded::Input(Input::Unintelligible));
            }
            _ => {}
        }
        foreign.or(input.map(Decoded::Input))
    }

    /// Returns whether the client sends each key at once and the server echoes it.
    fn leaves_editing_to_server(&self) -> bool {
        match self.typing {
            Typing::SingleKeys => true,
            Typing::Commands => self.is_key_by_key && self.options.is_echo_agreed(),
            Typing::Password | Typing::Script | Typing::Nothing => false,
        }
    }

    fn note_line(&mut self, line: &str, is_foreign: bool) {
        let looks_typed = self.awaits_first_line()
            && self.at_human_pace
            && !self.is_key_by_key
            && self.ends_lines_in_cr
            && !is_foreign
            && !line.trim().eq_ignore_ascii_case("json");
        self.first_line = if looks_typed { FirstLine::Promising } else { FirstLine::Over };
        if self.options.has_echo() {
            // The client did not echo the Enter either.
            self.to_client.extend(b"\r\n");
        }
    }

    fn settle_offer(&mut self, after_cr: u8) {
        if self.first_line == FirstLine::Promising {
            self.first_line = FirstLine::Over;
            if self.may_offer && matches!(after_cr, b'\n' | 0) {
                self.options.offer(&mut self.to_client);
            }
        }
    }

    fn take_command(&mut self, code: u8, ahead: &[u8]) -> Option<Input> {
        if self.leaves_editing_to_server() {
            return key_for(code).map(Input::Byte);
        }
        match code {
            INTERRUPT | BREAK | SUSPEND | ABORT => {
                self.lines.clear();
                self.was_interrupted = true;
                // inetutils telnet hides all output until its timing mark is answered.
                if !ahead.starts_with(&[IAC, DO, TIMING_MARK]) {
                    return Some(Input::Interrupt);
                }
            }
            END_OF_FILE if self.lines.typed().is_empty() => return Some(Input::Quit),
            ARE_YOU_THERE if self.typing != Typing::Script => {
                self.to_client.extend(b"\r\n[Yes]\r\n");
            }
            ERASE_LINE => return self.lines.take(CTRL_U),
            ERASE_CHARACTER if !self.lines.is_full() => return self.lines.take(BACKSPACE),
            _ => {}
        }
        None
    }

    fn negotiate(&mut self, verb: u8, option: u8) -> Option<Input> {
        if verb == DO && option == TIMING_MARK {
            self.options.hear(verb, option, &mut self.to_client);
            let was_interrupted = mem::take(&mut self.was_interrupted);
            return was_interrupted.then_some(Input::Interrupt);
        }
        if self.typing == Typing::Script {
            return None;
        }
        let seemed_to_hide = self.hides_passwords();
        if self.may_offer && matches!(verb, WILL | DO) {
            self.options.offer(&mut self.to_client);
        }
        self.options.hear(verb, option, &mut self.to_client);
        // TinyFugue hides a prompt until it is marked, and the last one went out without a mark.
        if self.options.speaks_telnet() && self.has_unmarked_prompt {
            self.has_unmarked_prompt = false;
            self.to_client.extend(self.options.prompt_mark());
        }
        if self.options.wants_single_keys() {
            return if self.options.has_echo() { None } else { Some(Input::KeysRefused) };
        }
        if self.typing == Typing::Password && seemed_to_hide && !self.hides_passwords() {
            return Some(Input::EchoRefused);
        }
        None
    }
}

fn foreign_opening(line: &[u8]) -> Option<Decoded> {
    if foreign::is_http(line) {
        return Some(Decoded::HttpRequest);
    }
    if foreign::is_other_text(line) {
        return Some(Decoded::Input(Input::Unintelligible));
    }
    None
}

/// Returns the key that a telnet command stands for. Some clients send these commands even when
/// they send each key at once.
fn key_for(command: u8) -> Option<u8> {
    match command {
        INTERRUPT | BREAK => Some(CTRL_C),
        END_OF_FILE => Some(CTRL_D),
        ERASE_CHARACTER => Some(BACKSPACE),
        ERASE_LINE => Some(CTRL_U),
        _ => None,
    }
}

impl Decoder for Codec {
    type Item = Decoded;
    type Error = io::Error;

    fn decode(&mut self, src: &mut BytesMut) -> io::Result<Option<Decoded>> {
        let text_length = self.take_text(src);
        let mut ahead = &src[text_length..];
        let mut frame = None;
        while frame.is_none()
            && let [byte, rest @ ..] = ahead
        {
            self.settle_offer(*byte);
            if let Some(token) = self.scanner.scan(*byte) {
                frame = self.take(token, rest);
            }
            ahead = rest;
        }
        src.advance(src.len() - ahead.len());
        Ok(frame)
    }

    /// A last line runs even without an ending.
    fn decode_eof(&mut self, src: &mut BytesMut) -> io::Result<Option<Decoded>> {
        let frame = self.decode(src)?;
        let has_last_line = frame.is_none() && !self.lines.typed().is_empty();
        Ok(if has_last_line { self.take_data(b'\n', &[]) } else { frame })
    }
}
