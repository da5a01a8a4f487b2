//! Describes a client's terminal, and turns rows of text into the bytes of line mode.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use super::page::{Medium, Tone};
use super::rows::{RowPage, Rows, map_row_in_tones};

/// Rows stop one short of 80 columns, because some terminals add a blank line after a full one.
pub const WIDEST: usize = 79;
const NARROWEST: usize = 20;

// The full screen needs a window of this size, and an unknown window is taken to have it.
const USUAL_COLUMNS: u16 = 80;
const USUAL_ROWS: u16 = 24;

/// Says what a client's terminal can show. The link reports it, and the displays use it to choose
/// widths and colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    pub color: bool,
    /// The terminal is known to read UTF-8, so it has the characters for drawing lines.
    pub has_line_drawing: bool,
    /// The client has said that a screen reader speaks its text.
    pub is_spoken: bool,
    /// This and `rows` give the window's size, if the client has reported it.
    pub columns: Option<u16>,
    pub rows: Option<u16>,
}

impl Terminal {
    pub const PLAIN: Self =
        Self { color: false, has_line_drawing: false, is_spoken: false, columns: None, rows: None };

    pub fn columns_or_usual(self) -> u16 {
        self.columns.unwrap_or(USUAL_COLUMNS)
    }

    pub fn rows_or_usual(self) -> u16 {
        self.rows.unwrap_or(USUAL_ROWS)
    }

    pub fn fits_full_screen(self) -> bool {
        self.columns_or_usual() >= USUAL_COLUMNS && self.rows_or_usual() >= USUAL_ROWS
    }

    /// Returns whether its text is laid out as most terminals' is, so that it can share a
    /// rendering.
    pub fn is_usual(self) -> bool {
        self.width() == WIDEST && !self.is_spoken
    }

    /// Returns a page that is written to `out` as it is made.
    pub fn page(self, out: &mut Vec<u8>) -> RowPage<Bytes<'_>> {
        let mut page = RowPage::new(Bytes { color: self.color, out }, self.width());
        page.is_spoken = self.is_spoken;
        page
    }

    fn width(self) -> usize {
        let Some(columns) = self.columns else { return WIDEST };
        usize::from(columns).saturating_sub(1).clamp(NARROWEST, WIDEST)
    }
}

/// Appends line mode's rows to a buffer, with escape codes for their tones if colour is on.
pub struct Bytes<'a> {
    color: bool,
    out: &'a mut Vec<u8>,
}

impl Rows for Bytes<'_> {
    const MEDIUM: Medium = Medium::Lines;

    fn span(&mut self, tone: Tone, text: &str) {
        if self.color
            && let Some(style) = style(tone)
        {
            // Writing to a vector cannot fail.
            let _ = write!(self.out, "{style}{text}{style:#}");
        } else {
            self.out.extend_from_slice(text.as_bytes());
        }
    }

    fn map_row(&mut self, symbols: &[u8]) {
        if self.color {
            map_row_in_tones(self, symbols);
        } else {
            self.out.extend_from_slice(symbols);
        }
    }

    fn end_row(&mut self) {
        self.out.extend_from_slice(b"\r\n");
    }
}

/// Returns a tone's style. It uses only bold and the eight basic colours, which can be read on both
/// dark and light backgrounds.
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
