//! Bytes to lines and back, for clients that may or may not speak telnet.
//!
//! Byte 255 is never valid UTF-8, so one telnet probe breaks a script that decodes what it reads.
//! The codec therefore offers telnet only to a client that has shown signs of it.

use std::{io, mem};

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::bytes::*;
use super::echo::Echo;
use super::foreign;
use super::options::Options;
use super::scanner::{Scanner, Token};
use crate::connection::{Input, Output};
use crate::model::{Format, Line, MAX_LINE_BYTES, Prompt};
use crate::view::Terminal;

const CTRL_D: u8 = 4;
const BACKSPACE: u8 = 8;
const CTRL_U: u8 = 21;
const CTRL_W: u8 = 23;
const DELETE: u8 = 127;
const KEPT_LINE_CAPACITY: usize = 64;

#[cfg_attr(any(test, fuzzing), derive(Debug, PartialEq))]
pub enum Decoded {
    Input(Input),
    /// A browser has come to the wrong port.
    HttpRequest,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum FirstLine {
    #[default]
    Awaited,
    /// The first line looked typed by hand and ended in CR. If LF or NUL follows, offer telnet.
    Promising,
    Over,
}

#[derive(Default)]
pub struct Codec {
    scanner: Scanner,
    options: Options,
    line: Vec<u8>,
    /// Negotiation that the decoder owes the client. It grows only as fast as input arrives.
    to_client: Vec<u8>,
    first_line: FirstLine,
    /// Whether the server may start a negotiation.
    may_offer: bool,
    /// The first line has taken long enough to have been typed.
    at_human_pace: bool,
    /// The client sends each key at once, as Windows telnet does.
    is_key_by_key: bool,
    /// The last prompt was for a password.
    is_at_password: bool,
    echo: Echo,
    /// The client is a script, and gets no telnet.
    is_json: bool,
    /// The line has been refused, and its rest is dropped as it comes.
    is_skipping_long_line: bool,
    /// A LF or NUL that comes next belongs to the same line ending.
    last_was_cr: bool,
    /// As telnet clients do, and `nc` does not.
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

    /// The text is UTF-8, so it holds no 255 that would need doubling.
    pub fn encode(&mut self, output: Output, dst: &mut Vec<u8>) {
        if output.format == Format::Json {
            if !mem::replace(&mut self.is_json, true) {
                self.options.want_echo(false, dst);
                // The last prompt's line is still open.
                dst.extend_from_slice(b"\r\n");
            }
            return append(dst, output.bytes);
        }
        self.is_at_password = output.prompt == Some(Prompt::Password);
        let might_hide = self.options.speaks_telnet() || (self.may_offer && self.ends_lines_in_cr);
        // Such a client does not go back to its own echo once it has negotiated.
        let keeps_echo =
            self.is_key_by_key && self.options.speaks_telnet() && output.prompt.is_some();
        self.options.want_echo((self.is_at_password && might_hide) || keeps_echo, dst);
        append(dst, output.bytes);
        if output.prompt.is_some() {
            dst.extend_from_slice(self.options.prompt_mark());
            self.has_unmarked_prompt = !self.options.speaks_telnet();
        }
    }

    pub fn take_output(&mut self) -> Vec<u8> {
        mem::take(&mut self.to_client)
    }

    pub fn terminal(&self) -> Terminal {
        self.options.terminal()
    }

    pub fn hides_passwords(&self) -> bool {
        !self.is_json && self.options.speaks_telnet() && !self.options.has_refused_echo()
    }

    #[cfg(any(test, fuzzing))]
    pub fn buffered(&self) -> usize {
        match &self.scanner {
            Scanner::Payload(bytes) | Scanner::PayloadAfterIac(bytes) => {
                self.line.len() + bytes.len()
            }
            _ => self.line.len(),
        }
    }

    /// `ahead` is what has arrived after this token.
    fn take(&mut self, token: Token, ahead: &[u8]) -> Option<Decoded> {
        let input = match token {
            Token::Data(byte) => return self.take_data(byte, ahead),
            Token::Command(code) => self.take_command(code, ahead),
            Token::Negotiation { verb, option } => self.negotiate(verb, option),
            Token::Subnegotiation(payload) => {
                self.options.hear_subnegotiation(&payload, &mut self.to_client);
                None
            }
            Token::EndlessSubnegotiation => Some(Input::Unintelligible),
        };
        input.map(Decoded::Input)
    }

    fn take_data(&mut self, byte: u8, ahead: &[u8]) -> Option<Decoded> {
        self.was_interrupted = false;
        let follows_cr = mem::replace(&mut self.last_was_cr, byte == b'\r');
        match byte {
            b'\n' | 0 if follows_cr => None,
            b'\r' | b'\n' => {
                self.ends_lines_in_cr = byte == b'\r';
                let frame = self.end_line();
                // An offer reads better before the reply than after its prompt.
                ahead.first().inspect(|&&next| self.settle_offer(next));
                frame
            }
            _ if self.is_skipping_long_line => None,
            CTRL_D if self.line.is_empty() => Some(Decoded::Input(Input::Quit)),
            CTRL_U => {
                self.erase_from(0);
                None
            }
            CTRL_W => {
                let last_space = self.line.trim_ascii_end().iter().rposition(|&it| it == b' ');
                self.erase_from(last_space.map_or(0, |space| space + 1));
                None
            }
            _ if self.line.len() == MAX_LINE_BYTES => {
                self.is_skipping_long_line = true;
                let foreign = self.foreign_opening();
                (self.line, self.first_line) = (Vec::new(), FirstLine::Over);
                foreign.or(Some(Decoded::Input(Input::TooLong)))
            }
            _ => {
                self.push(byte);
                let is_binary = self.awaits_first_line() && foreign::is_binary(&self.line);
                is_binary.then_some(Decoded::Input(Input::Unintelligible))
            }
        }
    }

    fn push(&mut self, byte: u8) {
        self.line.push(byte);
        match byte {
            _ if !self.must_echo() => {}
            BACKSPACE | DELETE => self.echo.erase(1, &mut self.to_client),
            _ => self.echo.typed(byte, &mut self.to_client),
        }
    }

    fn erase_from(&mut self, start: usize) {
        let erased = self.line.split_off(start);
        if self.must_echo() {
            self.echo.erase(Line::clean(&erased).as_str().chars().count(), &mut self.to_client);
        }
    }

    fn must_echo(&self) -> bool {
        self.is_key_by_key && self.options.is_echo_agreed() && !self.is_at_password && !self.is_json
    }

    fn end_line(&mut self) -> Option<Decoded> {
        self.echo = Echo::default();
        if mem::take(&mut self.is_skipping_long_line) {
            return None;
        }
        let (foreign, line) = (self.foreign_opening(), Line::clean(&self.line));
        self.line.clear();
        self.line.shrink_to(KEPT_LINE_CAPACITY);
        let looks_typed = self.awaits_first_line()
            && (self.at_human_pace && !self.is_key_by_key)
            && (self.last_was_cr && foreign.is_none())
            && !line.as_str().trim().eq_ignore_ascii_case("json");
        self.first_line = if looks_typed { FirstLine::Promising } else { FirstLine::Over };
        if self.options.has_echo() {
            // The client did not echo the Enter either.
            self.to_client.extend(b"\r\n");
        }
        foreign.or(Some(Decoded::Input(Input::Line(line))))
    }

    fn foreign_opening(&self) -> Option<Decoded> {
        match &self.line {
            _ if !self.awaits_first_line() => None,
            line if foreign::is_http(line) => Some(Decoded::HttpRequest),
            line => foreign::is_other_text(line).then_some(Decoded::Input(Input::Unintelligible)),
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
        match code {
            INTERRUPT | BREAK | SUSPEND | ABORT => {
                self.line.clear();
                self.echo = Echo::default();
                (self.is_skipping_long_line, self.was_interrupted) = (false, true);
                // inetutils telnet hides all output until its timing mark is answered.
                return (!ahead.starts_with(&[IAC, DO, TIMING_MARK])).then_some(Input::Interrupt);
            }
            END_OF_FILE if self.line.is_empty() => return Some(Input::Quit),
            ARE_YOU_THERE if !self.is_json => self.to_client.extend(b"\r\n[Yes]\r\n"),
            ERASE_LINE => self.erase_from(0),
            ERASE_CHARACTER if self.line.len() < MAX_LINE_BYTES => self.push(BACKSPACE),
            _ => {}
        }
        None
    }

    fn negotiate(&mut self, verb: u8, option: u8) -> Option<Input> {
        if (verb, option) == (DO, TIMING_MARK) {
            self.options.hear(verb, option, &mut self.to_client);
            return mem::take(&mut self.was_interrupted).then_some(Input::Interrupt);
        }
        if self.is_json {
            return None;
        }
        let seemed_to_hide = self.hides_passwords();
        if self.may_offer && matches!(verb, WILL | DO) {
            self.options.offer(&mut self.to_client);
        }
        self.options.hear(verb, option, &mut self.to_client);
        // TinyFugue is still hiding the prompt that it got before it proved itself.
        if self.options.speaks_telnet() && mem::take(&mut self.has_unmarked_prompt) {
            self.to_client.extend(self.options.prompt_mark());
        }
        (self.is_at_password && seemed_to_hide && !self.hides_passwords())
            .then_some(Input::EchoRefused)
    }
}

/// With nothing queued before it, a reply is sent from the buffer that it was rendered into.
fn append(dst: &mut Vec<u8>, bytes: Vec<u8>) {
    if dst.is_empty() { *dst = bytes } else { dst.extend_from_slice(&bytes) }
}

impl Decoder for Codec {
    type Item = Decoded;
    type Error = io::Error;

    fn decode(&mut self, src: &mut BytesMut) -> io::Result<Option<Decoded>> {
        let (mut ahead, mut frame) = (&src[..], None);
        while let (None, [byte, rest @ ..]) = (&frame, ahead) {
            self.settle_offer(*byte);
            frame = self.scanner.scan(*byte).and_then(|token| self.take(token, rest));
            ahead = rest;
        }
        src.advance(src.len() - ahead.len());
        Ok(frame)
    }

    /// A last line runs even without an ending.
    fn decode_eof(&mut self, src: &mut BytesMut) -> io::Result<Option<Decoded>> {
        Ok(self.decode(src)?.or_else(|| if self.line.is_empty() { None } else { self.end_line() }))
    }
}
