//! A client's terminal, and rows of text as the bytes that it is sent in line mode.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::page::{Medium, Tone};
use super::rows::{RowPage, Rows};

/// One short of the window, because some terminals add a blank line after a full one.
pub const WIDEST: usize = 79;
const NARROWEST: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    pub color: bool,
    /// It is known to read UTF-8, and so to have the characters for drawing lines.
    pub has_line_drawing: bool,
    /// The window's size, if the client has told it.
    pub columns: Option<u16>,
    pub rows: Option<u16>,
}

impl Terminal {
    pub const PLAIN: Self =
        Self { color: false, has_line_drawing: false, columns: None, rows: None };
    /// Columns and rows: the least for the full screen, and what an unknown window is taken for.
    const USUAL_SIZE: (u16, u16) = (80, 24);

    pub fn size(self) -> (u16, u16) {
        (self.columns.unwrap_or(Self::USUAL_SIZE.0), self.rows.unwrap_or(Self::USUAL_SIZE.1))
    }

    pub fn fits_full_screen(self) -> bool {
        let (columns, rows) = self.size();
        columns >= Self::USUAL_SIZE.0 && rows >= Self::USUAL_SIZE.1
    }

    pub fn is_full_width(self) -> bool {
        self.width() == WIDEST
    }

    /// A page that is written to `out` as it is made.
    pub fn page(self, out: &mut Vec<u8>) -> RowPage<Bytes<'_>> {
        RowPage::new(Bytes { color: self.color, out }, self.width())
    }

    fn width(self) -> usize {
        let fit = |columns| usize::from(columns).saturating_sub(1).clamp(NARROWEST, WIDEST);
        self.columns.map_or(WIDEST, fit)
    }
}

pub struct Bytes<'a> {
    color: bool,
    out: &'a mut Vec<u8>,
}

impl Rows for Bytes<'_> {
    const MEDIUM: Medium = Medium::Lines;

    fn span(&mut self, tone: Tone, text: &str) {
        match style(tone).filter(|_| self.color) {
            // Writing to a vector cannot fail.
            Some(style) => _ = write!(self.out, "{style}{text}{style:#}"),
            None => self.out.extend_from_slice(text.as_bytes()),
        }
    }

    fn end_row(&mut self) {
        self.out.extend_from_slice(b"\r\n");
    }
}

/// Only the eight basic colours and bold, which read on both dark and light backgrounds.
pub fn style(tone: Tone) -> Option<Style> {
    Some(match tone {
        Tone::Plain | Tone::Story | Tone::Faint => return None,
        Tone::Title => Style::new().bold(),
        Tone::Command => AnsiColor::Cyan.on_default(),
        Tone::Hero => AnsiColor::Cyan.on_default().bold(),
        Tone::Good => AnsiColor::Green.on_default(),
        Tone::Warning => AnsiColor::Yellow.on_default(),
        Tone::Danger => AnsiColor::Red.on_default().bold(),
        Tone::Chat => AnsiColor::Magenta.on_default(),
    })
}
