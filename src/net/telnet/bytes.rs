//! Names the codes of the telnet protocol.
//!
//! They come from RFC 854, 857, 858, 860, 885, 1073, 1091 and 1184.

pub const IAC: u8 = 255;
pub const DONT: u8 = 254;
pub const DO: u8 = 253;
pub const WONT: u8 = 252;
pub const WILL: u8 = 251;
pub const SUBNEGOTIATION: u8 = 250;
pub const GO_AHEAD: u8 = 249;
pub const ERASE_LINE: u8 = 248;
pub const ERASE_CHARACTER: u8 = 247;
pub const ARE_YOU_THERE: u8 = 246;
pub const INTERRUPT: u8 = 244;
pub const BREAK: u8 = 243;
pub const SUBNEGOTIATION_END: u8 = 240;
pub const END_OF_RECORD: u8 = 239;
pub const ABORT: u8 = 238;
pub const SUSPEND: u8 = 237;
/// This is the lowest command code.
pub const END_OF_FILE: u8 = 236;

pub const ECHO: u8 = 1;
pub const SUPPRESS_GO_AHEAD: u8 = 3;
pub const TIMING_MARK: u8 = 6;
pub const TERMINAL_TYPE: u8 = 24;
pub const RECORDS: u8 = 25;
pub const WINDOW_SIZE: u8 = 31;

pub const IS: u8 = 0;
pub const SEND: u8 = 1;
