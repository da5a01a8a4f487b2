//! Values that need no escaping: the server's own words, numbers and flags.
//!
//! They are most of a game's reply, and through serde they cost more than the turn itself. Their
//! lengths are as random as the game, so the commonest are written without a branch.

use std::io::Write;

use crate::game::{Action, lair};
use crate::view::spelling;

pub trait Plain {
    fn write(self, out: &mut Vec<u8>);
}

/// The lifetime keeps a player's words out.
impl Plain for &'static str {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        debug_assert!(!self.contains(['"', '\\']));
        out.push(b'"');
        out.extend_from_slice(self.as_bytes());
        out.push(b'"');
    }
}

impl Plain for bool {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        write_first(5 - usize::from(self), [b"false", b"true "][usize::from(self)], out);
    }
}

impl Plain for u8 {
    fn write(self, out: &mut Vec<u8>) {
        u16::from(self).write(out);
    }
}

impl Plain for u16 {
    #[inline(never)]
    fn write(self, out: &mut Vec<u8>) {
        if self >= 100 {
            // Writing to a vector cannot fail.
            return drop(write!(out, "{self}"));
        }
        let digits = [self / 10, self % 10].map(|digit| b'0' + digit as u8);
        let skipped = usize::from(self < 10);
        write_first(2 - skipped, &[digits[skipped], digits[1]], out);
    }
}

/// As it is typed.
impl Plain for Action {
    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        let (verb, room) = match self {
            Self::Lair(lair::Action::Move(room)) => (b"\"move ", room),
            Self::Lair(lair::Action::Aim(room)) => (b"\"cast ", room),
            _ => return spelling::typed(self).write(out),
        };
        out.extend_from_slice(verb);
        room.number().write(out);
        out.push(b'"');
    }
}

pub struct List<I>(pub I);

impl<I: IntoIterator<Item: Plain>> Plain for List<I> {
    fn write(self, out: &mut Vec<u8>) {
        let start = out.len();
        for item in self.0 {
            out.push(b',');
            item.write(out);
        }
        enclose(b"[]", start, out);
    }
}

/// Brackets the items from `start` on. Each begins with a comma, and the first one's gives way.
#[inline(always)]
pub fn enclose(&[open, close]: &[u8; 2], start: usize, out: &mut Vec<u8>) {
    match out.get_mut(start) {
        Some(comma) => *comma = open,
        None => out.push(open),
    }
    out.push(close);
}

#[inline(always)]
fn write_first<const N: usize>(count: usize, bytes: &[u8; N], out: &mut Vec<u8>) {
    let end = out.len() + count;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use serde::Serialize;

    use super::*;

    #[track_caller]
    fn assert_written_as(value: impl Plain, expected: impl Serialize) {
        let mut out = Vec::new();
        value.write(&mut out);
        assert_eq!(String::from_utf8(out).unwrap(), serde_json::to_string(&expected).unwrap());
    }

    #[test]
    fn numbers_and_flags_read_as_serde_would_write_them() {
        (0..=u16::MAX).for_each(|number| assert_written_as(number, number));
        assert_written_as(List([true, false]), [true, false]);
    }

    #[test]
    fn a_command_reads_as_it_is_typed() {
        let into = |room| [lair::Action::Move(room), lair::Action::Aim(room)];
        let commands = lair::Room::all().into_iter().flat_map(into).chain([lair::Action::Hide]);
        for command in commands.map(Action::Lair) {
            assert_written_as(command, spelling::typed(command));
        }
    }
}
