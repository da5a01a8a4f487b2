//! Writes the escape sequences that bring a terminal from one frame to the next.
//!
//! ratatui's own comparison needs the whole last `Buffer`. In the largest window, that alone is
//! over the 400 KiB that a player may cost.

use std::io::Write;
use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use textwrap::core::display_width;

/// Switches to the alternate screen, turns on bracketed paste, and stops the mouse wheel from being
/// sent as arrow keys.
pub const ENTER: &[u8] = b"\x1b[?1049h\x1b[?2004h\x1b[?1007l";
/// Restores the terminal's modes and shows the cursor. It clears the screen first, in case the
/// terminal has no alternate screen.
pub const LEAVE: &[u8] =
    b"\x1b[0m\x1b[H\x1b[2J\x1b[?1000l\x1b[?1006l\x1b[?1007h\x1b[?2004l\x1b[?1049l\x1b[?25h";
pub const BELL: u8 = 7;
/// Wrapping is off only within a frame, so that a dropped connection leaves it on.
const WRAP_OFF: &[u8] = b"\x1b[?7l";
const WRAP_ON: &[u8] = b"\x1b[?7h";
const MOUSE_ON: &[u8] = b"\x1b[?1006h\x1b[?1000h";
const MOUSE_OFF: &[u8] = b"\x1b[?1000l";
const CLEAR: &[u8] = b"\x1b[H\x1b[2J";
const CLEAR_REST_OF_ROW: &[u8] = b"\x1b[K";
const SHOW_CURSOR: &[u8] = b"\x1b[?25h";
const HIDE_CURSOR: &[u8] = b"\x1b[?25l";

/// Remembers what the terminal shows, so that `Window` can send only the changes. It has no rows
/// while the terminal's contents are unknown.
#[derive(Default)]
pub struct Shown {
    rows: Vec<Row>,
    cursor: Option<Position>,
    reports_mouse: bool,
}

/// Holds one row's characters, without trailing blanks.
#[derive(Clone, Default, PartialEq)]
struct Row(Vec<(char, Look)>);

#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    color: Option<u8>,
    is_bold: bool,
}

impl Shown {
    pub fn forget(&mut self) {
        self.rows.clear();
    }

    /// Returns the bytes that turn mouse reports on or off. Some terminals always send the wheel as
    /// arrow keys unless they report the mouse. With reports on, selecting text needs Shift, so
    /// they are on only while the arrows make moves.
    pub fn report_mouse(&mut self, on: bool) -> &'static [u8] {
        if on == self.reports_mouse {
            return &[];
        }
        self.reports_mouse = on;
        if on { MOUSE_ON } else { MOUSE_OFF }
    }

    pub fn update(&mut self, frame: &Buffer, cursor: Option<Position>, color: bool) -> Vec<u8> {
        let mut out = Vec::new();
        if self.rows.len() != usize::from(frame.area.height) {
            out.extend([HIDE_CURSOR, CLEAR].concat());
            self.rows = vec![Row::default(); frame.area.height.into()];
            self.cursor = None;
        }
        for (y, old) in (0..).zip(&mut self.rows) {
            let new = Row::of(frame, y, color);
            if new != *old {
                new.write_over(old, y, &mut out);
                *old = new;
            }
        }
        if !out.is_empty() {
            out = [WRAP_OFF, &out, WRAP_ON].concat();
        }
        let is_cursor_misplaced = !out.is_empty() || cursor != self.cursor;
        if is_cursor_misplaced && let Some(Position { x, y }) = cursor {
            move_to(x.into(), y, &mut out);
        }
        if cursor.is_some() != self.cursor.is_some() {
            out.extend(if cursor.is_some() { SHOW_CURSOR } else { HIDE_CURSOR });
        }
        self.cursor = cursor;
        out
    }
}

impl Row {
    fn of(frame: &Buffer, y: u16, color: bool) -> Self {
        let mut row = Vec::with_capacity(frame.area.width.into());
        let mut x = 0;
        while let Some(cell) = frame.cell((x, y)) {
            let symbol = cell.symbol();
            let mut look = Look::default();
            if color && symbol != " " {
                look.is_bold = cell.modifier.contains(Modifier::BOLD);
                look.color = if let Color::Indexed(index) = cell.fg { Some(index) } else { None };
            }
            row.extend(symbol.chars().map(|c| (c, look)));
            let is_wide = !symbol.is_ascii() && display_width(symbol) > 1;
            x += if is_wide { 2 } else { 1 };
        }
        while let Some((' ', _)) = row.last() {
            row.pop();
        }
        row.shrink_to_fit();
        Self(row)
    }

    fn write_over(&self, old: &Self, y: u16, out: &mut Vec<u8>) {
        let Self(new) = self;
        let Self(old) = old;
        // Terminals disagree on the widths of non-ASCII characters, so such a row is written whole.
        if !new.iter().chain(old).all(|(c, _)| c.is_ascii()) {
            move_to(0, y, out);
            out.extend(CLEAR_REST_OF_ROW);
            self.write(0..new.len(), out);
            return;
        }
        let differs = |&column: &usize| new.get(column) != old.get(column);
        let start = (0..new.len()).find(differs).unwrap_or(new.len());
        let end = (0..new.len()).rfind(differs).map_or(start, |last| last + 1);
        move_to(start, y, out);
        if new.len() < old.len() {
            self.write(start..new.len(), out);
            out.extend(CLEAR_REST_OF_ROW);
        } else {
            self.write(start..end, out);
        }
    }

    fn write(&self, part: Range<usize>, out: &mut Vec<u8>) {
        // A space shows no colour, so it need not interrupt one.
        let mut current = anstyle::Style::new();
        for &(c, look) in &self.0[part] {
            if c != ' ' && look.style() != current {
                let _ = write!(out, "{current:#}{}", look.style());
                current = look.style();
            }
            out.extend(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
        // Writing to a vector cannot fail.
        let _ = write!(out, "{current:#}");
    }
}

impl Look {
    fn style(self) -> anstyle::Style {
        let color = self.color.and_then(|index| anstyle::Ansi256Color(index).into_ansi());
        let style = anstyle::Style::new().fg_color(color.map(Into::into));
        if self.is_bold { style.bold() } else { style }
    }
}

fn move_to(x: usize, y: u16, out: &mut Vec<u8>) {
    let _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
}
