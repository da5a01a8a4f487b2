//! Option negotiation. As in RFC 1143, only a change of state is ever answered, so nothing loops.
//!
//! Everything but the four options here is refused, SGA and LINEMODE included. That keeps clients
//! in line mode, with their own editing.

use super::bytes::*;
use crate::view::Terminal;

/// Parts of the names of terminals and MUD clients that show ANSI colour.
const COLOR_TERMINALS: &[&str] = &[
    "ansi",
    "color",
    "xterm",
    "screen",
    "tmux",
    "linux",
    "rxvt",
    "putty",
    "vtnt",
    "cygwin",
    "alacritty",
    "kitty",
    "foot",
    "wezterm",
    "konsole",
    "tintin",
    "tinyfugue",
    "mudlet",
    "mush",
];

/// A client names one terminal each time it is asked. MUD clients name up to three.
const MAX_TERMINAL_TYPES: u8 = 4;
const ASK_TERMINAL_TYPE: [u8; 6] =
    [IAC, SUBNEGOTIATION, TERMINAL_TYPE, SEND, IAC, SUBNEGOTIATION_END];

/// There is no state for "asked to stop": TinTin++ never acknowledges WONT ECHO.
#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Off,
    Asked,
    On,
}

#[derive(Default)]
pub struct Options {
    terminal_type: State,
    window_size: State,
    records: State,
    echo: State,
    /// Whether the server wants the echo, which it mostly takes in order to show nothing.
    wants_echo: bool,
    /// The offer is made once in a connection.
    has_offered: bool,
    speaks_telnet: bool,
    /// The client said no when it was last asked to leave the echo to the server.
    has_refused_echo: bool,
    terminal_types_heard: u8,
    last_terminal_type: Box<str>,
    color: bool,
    columns: Option<u16>,
}

impl Options {
    pub fn terminal(&self) -> Terminal {
        Terminal { color: self.color, columns: self.columns }
    }

    /// Only a WILL or a DO proves it.
    pub fn speaks_telnet(&self) -> bool {
        self.speaks_telnet
    }

    pub fn has_echo(&self) -> bool {
        self.echo != State::Off
    }

    /// Whether the client has agreed to leave the echo to the server.
    pub fn is_echo_agreed(&self) -> bool {
        self.echo == State::On
    }

    pub fn has_refused_echo(&self) -> bool {
        self.has_refused_echo
    }

    /// Tells the client that a prompt has ended, if it speaks telnet.
    pub fn prompt_mark(&self) -> &'static [u8] {
        match (self.speaks_telnet, self.records) {
            (false, _) => &[],
            (true, State::On) => &[IAC, END_OF_RECORD],
            (true, _) => &[IAC, GO_AHEAD],
        }
    }

    pub fn offer(&mut self, out: &mut impl Extend<u8>) {
        if !std::mem::replace(&mut self.has_offered, true) {
            out.extend([IAC, DO, TERMINAL_TYPE, IAC, DO, WINDOW_SIZE, IAC, WILL, RECORDS]);
            [self.terminal_type, self.window_size, self.records] = [State::Asked; 3];
        }
    }

    /// Asks once, however often it is called: busybox refuses a second WILL ECHO.
    pub fn want_echo(&mut self, wanted: bool, out: &mut impl Extend<u8>) {
        let changed = std::mem::replace(&mut self.wants_echo, wanted) != wanted;
        if changed && wanted != self.has_echo() {
            out.extend([IAC, if wanted { WILL } else { WONT }, ECHO]);
            self.echo = if wanted { State::Asked } else { State::Off };
        }
    }

    pub fn hear(&mut self, verb: u8, option: u8, out: &mut impl Extend<u8>) {
        let (is_request, is_about_client) =
            (matches!(verb, WILL | DO), matches!(verb, WILL | WONT));
        self.speaks_telnet |= is_request;
        let (yes, no) = if is_about_client { (DO, DONT) } else { (WILL, WONT) };
        let state = match (is_about_client, option) {
            (true, TERMINAL_TYPE) => &mut self.terminal_type,
            (true, WINDOW_SIZE) => &mut self.window_size,
            (false, RECORDS) => &mut self.records,
            (false, ECHO) if self.wants_echo => &mut self.echo,
            _ if is_request => return out.extend([IAC, no, option]),
            _ => return,
        };
        let before = std::mem::replace(state, if is_request { State::On } else { State::Off });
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
            [WINDOW_SIZE, high, low, ..] => {
                self.columns = Some(u16::from_be_bytes([*high, *low])).filter(|&width| width > 0);
            }
            [TERMINAL_TYPE, IS, name @ ..] => {
                let name = String::from_utf8_lossy(name).to_ascii_lowercase();
                self.color = has_color(&name);
                // The list has ended when a name repeats (RFC 1091).
                let is_new = *self.last_terminal_type != name;
                self.terminal_types_heard = self.terminal_types_heard.saturating_add(1);
                if !self.color && is_new && self.terminal_types_heard < MAX_TERMINAL_TYPES {
                    out.extend(ASK_TERMINAL_TYPE);
                }
                self.last_terminal_type = name.into();
            }
            _ => {}
        }
    }
}

fn has_color(terminal_type: &str) -> bool {
    // The MUD Terminal Type Standard's bit field, whose lowest bit is ANSI colour.
    if let Some(bits) = terminal_type.strip_prefix("mtts ") {
        return bits.parse::<u32>().is_ok_and(|bits| bits & 1 == 1);
    }
    let is_mono = terminal_type.ends_with("-m") || terminal_type.ends_with("-mono");
    !is_mono && COLOR_TERMINALS.iter().any(|part| terminal_type.contains(part))
}
