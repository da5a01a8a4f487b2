//! Negotiates telnet options. As in RFC 1143, only a change of state is answered, so nothing loops.
//!
//! Any option that is not here is refused, and so is Suppress Go Ahead (SGA) outside the full
//! screen. That keeps clients in line mode, with their own editing.

use super::bytes::*;
use crate::net::terminal_type;
use crate::view::Terminal;

/// A client names one terminal each time it is asked. MUD clients name up to three.
const MAX_TERMINAL_TYPES: u8 = 4;
const ASK_TERMINAL_TYPE: [u8; 6] =
    [IAC, SUBNEGOTIATION, TERMINAL_TYPE, SEND, IAC, SUBNEGOTIATION_END];

/// The state of one option. There is none for "asked to stop", because TinTin++ never acknowledges
/// WONT ECHO.
#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Off,
    Asked,
    On,
}

/// Tracks the options agreed with one client, and what it has said about its terminal. `Codec`
/// passes it each negotiation, and tells it what the server wants.
#[derive(Default)]
pub struct Options {
    terminal_type: State,
    window_size: State,
    records: State,
    echo: State,
    /// This is SGA, which together with the echo makes a client send each key at once.
    single_keys: State,
    wants_single_keys: bool,
    /// The server wants to take over the echo, usually in order to hide a password.
    wants_echo: bool,
    /// The offer is made once in a connection.
    has_offered: bool,
    speaks_telnet: bool,
    /// The client said no when it was last asked to leave the echo to the server.
    has_refused_echo: bool,
    terminal_types_heard: u8,
    last_terminal_type: Box<str>,
    color: bool,
    is_spoken: bool,
    suits_full_screen: bool,
    columns: Option<u16>,
    rows: Option<u16>,
}

impl Options {
    pub fn terminal(&self) -> Terminal {
        let Self { color, is_spoken, columns, rows, .. } = *self;
        Terminal { color, is_spoken, columns, rows, ..Terminal::PLAIN }
    }

    /// Judges by the first terminal type only, since a MUD client names itself before a terminal.
    pub fn suits_full_screen(&self) -> bool {
        self.suits_full_screen
    }

    pub fn wants_single_keys(&self) -> bool {
        self.wants_single_keys
    }

    /// Returns whether the client has sent a WILL or a DO, which is the only proof of telnet.
    pub fn speaks_telnet(&self) -> bool {
        self.speaks_telnet
    }

    pub fn has_echo(&self) -> bool {
        self.echo != State::Off
    }

    /// Returns whether the client has agreed to leave the echo to the server.
    pub fn is_echo_agreed(&self) -> bool {
        self.echo == State::On
    }

    pub fn has_refused_echo(&self) -> bool {
        self.has_refused_echo
    }

    /// Returns the bytes that mark the end of a prompt, or none if the client does not speak
    /// telnet.
    pub fn prompt_mark(&self) -> &'static [u8] {
        match (self.speaks_telnet, self.records) {
            (false, _) => &[],
            (true, State::On) => &[IAC, END_OF_RECORD],
            (true, _) => &[IAC, GO_AHEAD],
        }
    }

    pub fn offer(&mut self, out: &mut impl Extend<u8>) {
        if !self.has_offered {
            self.has_offered = true;
            out.extend([IAC, DO, TERMINAL_TYPE, IAC, DO, WINDOW_SIZE, IAC, WILL, RECORDS]);
            self.terminal_type = State::Asked;
            self.window_size = State::Asked;
            self.records = State::Asked;
        }
    }

    /// Takes or releases the echo. It asks only once, because busybox refuses a second WILL ECHO.
    pub fn want_echo(&mut self, wanted: bool, out: &mut impl Extend<u8>) {
        let changed = self.wants_echo != wanted;
        self.wants_echo = wanted;
        if changed && wanted != self.has_echo() {
            out.extend([IAC, if wanted { WILL } else { WONT }, ECHO]);
            self.echo = if wanted { State::Asked } else { State::Off };
        }
    }

    pub fn want_single_keys(&mut self, wanted: bool, out: &mut impl Extend<u8>) {
        self.wants_single_keys = wanted;
        if wanted != (self.single_keys != State::Off) {
            out.extend([IAC, if wanted { WILL } else { WONT }, SUPPRESS_GO_AHEAD]);
            self.single_keys = if wanted { State::Asked } else { State::Off };
        }
    }

    pub fn hear(&mut self, verb: u8, option: u8, out: &mut impl Extend<u8>) {
        let is_request = matches!(verb, WILL | DO);
        let is_about_client = matches!(verb, WILL | WONT);
        self.speaks_telnet |= is_request;
        let yes = if is_about_client { DO } else { WILL };
        let no = if is_about_client { DONT } else { WONT };
        let state = match (is_about_client, option) {
            (true, TERMINAL_TYPE) => &mut self.terminal_type,
            (true, WINDOW_SIZE) => &mut self.window_size,
            (false, RECORDS) => &mut self.records,
            (false, ECHO) if self.wants_echo => &mut self.echo,
            (false, SUPPRESS_GO_AHEAD) if self.wants_single_keys => &mut self.single_keys,
            _ => {
                if is_request {
                    out.extend([IAC, no, option]);
                }
                return;
            }
        };
        let before = *state;
        *state = if is_request { State::On } else { State::Off };
        match (before, is_request) {
            (State::Off, true) => out.extend([IAC, yes, option]),
            (State::On, false) => out.extend([IAC, no, option]),
            _ => {}
        }
        // A DONT that only acknowledges the server's own WONT finds the option off.
        if option == ECHO && (is_request || before != State::Off) {
            self.has_refused_echo = !is_request;
        }
        if option == TERMINAL_TYPE && is_request && before != State::On {
            out.extend(ASK_TERMINAL_TYPE);
        }
    }

    pub fn hear_subnegotiation(&mut self, payload: &[u8], out: &mut impl Extend<u8>) {
        match payload {
            [WINDOW_SIZE, size @ ..] => {
                let mut lengths = size.as_chunks().0.iter().copied().map(u16::from_be_bytes);
                self.columns = lengths.next().filter(|&width| width > 0);
                self.rows = lengths.next().filter(|&height| height > 0);
            }
            [TERMINAL_TYPE, IS, name @ ..] => self.hear_terminal_type(name, out),
            _ => {}
        }
    }

    fn hear_terminal_type(&mut self, name: &[u8], out: &mut impl Extend<u8>) {
        let name = String::from_utf8_lossy(name).to_ascii_lowercase();
        let is_mtts = terminal_type::mtts(&name).is_some();
        self.color = terminal_type::has_color(&name) || (self.color && !is_mtts);
        self.is_spoken |= terminal_type::has_screen_reader(&name);
        if self.terminal_types_heard == 0 {
            self.suits_full_screen = terminal_type::suits_full_screen(&name);
        }
        // The list has ended when a name repeats (RFC 1091).
        let is_new = *self.last_terminal_type != name;
        self.terminal_types_heard = self.terminal_types_heard.saturating_add(1);
        // A MUD client may yet say that it has a screen reader.
        let is_known = is_mtts || (self.color && self.suits_full_screen);
        if !is_known && is_new && self.terminal_types_heard < MAX_TERMINAL_TYPES {
            out.extend(ASK_TERMINAL_TYPE);
        }
        self.last_terminal_type = name.into();
    }
}
