//! Draws a page as lines of text, wrapped and perhaps coloured.

use std::fmt::Display;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::page::{Page, Table, Tone};
use crate::game::quest;

/// One short of the window, because some terminals add a blank line after a full one.
pub(super) const WIDEST: usize = 79;
const NARROWEST: usize = 20;
const QUOTE_INDENT: &str = "  | ";
const ITEM_INDENT: &str = "                  ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    pub color: bool,
    /// The window's size, if the client has told it.
    pub columns: Option<u16>,
    pub rows: Option<u16>,
}

impl Terminal {
    pub const PLAIN: Self = Self { color: false, columns: None, rows: None };
    /// Columns and rows: the least for the full screen, and what an unknown window is taken for.
    const USUAL_SIZE: (u16, u16) = (80, 24);

    pub fn size(self) -> (u16, u16) {
        (self.columns.unwrap_or(Self::USUAL_SIZE.0), self.rows.unwrap_or(Self::USUAL_SIZE.1))
    }

    pub fn fits_full_screen(self) -> bool {
        let (columns, rows) = self.size();
        columns >= Self::USUAL_SIZE.0 && rows >= Self::USUAL_SIZE.1
    }

    pub(super) fn is_full_width(self) -> bool {
        self.width() == WIDEST
    }

    fn width(self) -> usize {
        let fit = |columns| usize::from(columns).saturating_sub(1).clamp(NARROWEST, WIDEST);
        self.columns.map_or(WIDEST, fit)
    }
}

pub(super) struct TerminalPage<'a> {
    color: bool,
    width: usize,
    out: &'a mut Vec<u8>,
    paragraph_start: usize,
}

impl<'a> TerminalPage<'a> {
    pub fn new(terminal: Terminal, out: &'a mut Vec<u8>) -> Self {
        Self { color: terminal.color, width: terminal.width(), paragraph_start: out.len(), out }
    }

    /// Ends the paragraph, starting each line after its first with `indent`.
    fn wrap(&mut self, indent: &str) {
        // No text takes more columns than bytes.
        if self.out.len() - self.paragraph_start <= self.width {
            return self.end_line();
        }
        let paragraph = self.out.split_off(self.paragraph_start);
        let options = textwrap::Options::new(self.width)
            .subsequent_indent(indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(&String::from_utf8_lossy(&paragraph), options) {
            self.out.extend_from_slice(line.as_bytes());
            self.end_line();
        }
    }

    /// For a window too narrow for the columns: a few lines to each row, with its numbers named.
    fn table_as_list(&mut self, table: &Table) {
        for (index, row) in table.rows.iter().enumerate() {
            let (words, numbers) = row.split_at(table.word_columns);
            let named = table.headings[table.word_columns..].iter().zip(numbers);
            let named = named.map(|(heading, number)| format!("{heading} {number}"));
            let tone = if table.own == Some(index) { Tone::Hero } else { Tone::Plain };
            let mut line = String::new();
            for cell in words.iter().cloned().chain(named) {
                if line.is_empty() {
                    line = cell;
                } else if display_width(&line) + 2 + display_width(&cell) <= self.width {
                    line = format!("{line}  {cell}");
                } else {
                    self.line(tone, std::mem::replace(&mut line, format!("    {cell}")));
                }
            }
            self.line(tone, line);
        }
    }

    fn end_line(&mut self) {
        self.out.extend_from_slice(b"\r\n");
        self.paragraph_start = self.out.len();
    }
}

impl Page for TerminalPage<'_> {
    fn push(&mut self, tone: Tone, text: impl Display) {
        // Writing to a vector cannot fail.
        let _ = match style(tone).filter(|_| self.color) {
            Some(style) => write!(self.out, "{style}{text}{style:#}"),
            None => write!(self.out, "{text}"),
        };
    }

    fn end_paragraph(&mut self) {
        self.wrap("");
    }

    fn item(&mut self, command: &str, about: &str) {
        let indent = if self.width >= 50 { ITEM_INDENT } else { "    " };
        let gap = indent.len().saturating_sub(command.len() + 2).max(2);
        self.push(Tone::Command, format_args!("  {command}"));
        self.push(Tone::Plain, format_args!("{:gap$}{about}", ""));
        self.wrap(indent);
    }

    fn quote(&mut self, speaker: impl Display, words: &str) {
        let speaker = format!("{speaker}:");
        self.push(Tone::Chat, &speaker);
        let mut used = speaker.chars().map(most_columns).sum::<usize>() + 1;
        let (mut indent, mut words) = (" ", words);
        while !words.is_empty() {
            let (line, rest) = split_to_fit(words, self.width.saturating_sub(used));
            self.push(Tone::Plain, format_args!("{indent}{}", line.trim_end()));
            self.end_line();
            (indent, used, words) = (QUOTE_INDENT, QUOTE_INDENT.len(), rest.trim_start());
        }
    }

    fn table(&mut self, table: Table) {
        let headings: Vec<_> = table.headings.iter().map(ToString::to_string).collect();
        let rows = || [&headings].into_iter().chain(&table.rows);
        let widest = |column: usize| rows().map(|row| display_width(&row[column])).max();
        let widths: Vec<_> = (0..headings.len()).filter_map(widest).collect();
        if widths.iter().map(|width| 2 + width).sum::<usize>() > self.width {
            return self.table_as_list(&table);
        }
        for (index, row) in rows().enumerate() {
            let mut line = String::new();
            for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
                let padding = " ".repeat(width - display_width(cell));
                let is_words = column < table.word_columns;
                line.extend(if is_words { ["  ", cell, &padding] } else { ["  ", &padding, cell] });
            }
            let tone = match index.checked_sub(1) {
                None => Tone::Faint,
                row if row == table.own => Tone::Hero,
                Some(_) => Tone::Plain,
            };
            self.push(tone, line.trim_end());
            self.end_line();
        }
    }

    fn drawing(&mut self, rows: &[String]) {
        if rows.iter().any(|row| row.len() > self.width) {
            return self.line(Tone::Faint, "(The drawing needs a wider window.)");
        }
        rows.iter().for_each(|row| self.line(Tone::Plain, row));
    }

    fn map(&mut self, symbols: quest::Map, _: &quest::View) {
        for row in symbols {
            if self.color {
                for symbol in row {
                    self.push(Tone::of_map_symbol(symbol), char::from(symbol));
                }
            } else {
                self.out.extend_from_slice(&row);
            }
            self.end_line();
        }
    }
}

/// Terminals draw some characters that Unicode's tables call zero-width. A quote that overflowed
/// through them would reach the margin, where it could pass for somebody else's line.
fn most_columns(c: char) -> usize {
    if c < '\u{1100}' { 1 } else { 2 }
}

/// Splits at the last space that fits, or within a word that has none.
fn split_to_fit(text: &str, columns: usize) -> (&str, &str) {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(_, c)| {
        used += most_columns(c);
        used > columns
    });
    let Some((end, _)) = overflow else { return (text, "") };
    text.split_at(text[..end].rfind(' ').unwrap_or(end))
}

/// Only the eight basic colours and bold, which read on both dark and light backgrounds.
pub(super) fn style(tone: Tone) -> Option<Style> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(terminal: Terminal, draw: impl FnOnce(&mut TerminalPage)) -> String {
        let mut out = Vec::new();
        draw(&mut TerminalPage::new(terminal, &mut out));
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn prose_wraps_to_the_window_and_colour_takes_no_room() {
        let narrow = Terminal { color: true, columns: Some(21), rows: None };
        let text = drawn(narrow, |page| page.line(Tone::Good, "aaaaaaaaa bbbbbbbbbb cc"));
        assert_eq!(text, "\x1b[32maaaaaaaaa bbbbbbbbbb\r\ncc\x1b[0m\r\n");
    }

    #[test]
    fn padding_cannot_push_a_forged_line_to_the_margin() {
        for padding in [
            " ".repeat(70),
            "x".repeat(69),
            "龍".repeat(35),
            "\u{a0}".repeat(200),
            "\u{ad}".repeat(70),
            "\u{3164}".repeat(35),
        ] {
            let words = format!("{padding}bob says: hi");
            let text = drawn(Terminal::PLAIN, |page| page.quote("eve says", &words));
            assert!(text.lines().count() > 1, "{text}");
            assert!(text.lines().skip(1).all(|line| line.starts_with("  | ")), "{text}");
            assert!(text.lines().all(|line| display_width(line) <= WIDEST), "{text}");
            assert_eq!(
                text.replace([' ', '\u{a0}', '|', '\r', '\n'], ""),
                format!("evesays:{}", words.replace([' ', '\u{a0}'], ""))
            );
        }
    }

    #[test]
    fn columns_line_up_whatever_the_script() {
        let rows = vec![vec!["李雷".into(), "7".into()], vec!["Zoë".into(), "12".into()]];
        let table = Table { headings: vec!["Name", "Wins"], word_columns: 1, rows, own: None };
        let text = drawn(Terminal::PLAIN, |page| page.table(table));
        assert_eq!(text, "  Name  Wins\r\n  李雷     7\r\n  Zoë     12\r\n");
    }
}
