//! Sets a page in rows of a given width. Line mode and the full screen both use it.

use std::fmt::{Display, Write};
use std::ops::Range;

use textwrap::WordSeparator;
use textwrap::core::{break_words, display_width};
use textwrap::wrap_algorithms::wrap_first_fit;

use super::page::{Medium, Page, Table, Tone};
use super::text;
use crate::game::quest;

const QUOTE_INDENT: &str = "  | ";
const ITEM_INDENT: &str = "                  ";

/// Receives the finished rows, as bytes for line mode or as styled text for the full screen.
pub trait Rows {
    const MEDIUM: Medium;

    fn span(&mut self, tone: Tone, text: &str);

    fn end_row(&mut self);

    /// Adds a row of the quest's map, whose symbols are ASCII.
    fn map_row(&mut self, symbols: &[u8]) {
        map_row_in_tones(self, symbols);
    }
}

/// Wraps and aligns what `view::text` writes, and passes each finished row to `R`.
pub struct RowPage<R> {
    pub rows: R,
    width: usize,
    pub is_spoken: bool,
    /// Holds the paragraph so far. `spans` has the tone of each part of it.
    text: String,
    spans: Vec<(Tone, Range<usize>)>,
}

impl<R: Rows> RowPage<R> {
    pub fn new(rows: R, width: usize) -> Self {
        Self {
            rows,
            width,
            is_spoken: false,
            text: String::with_capacity(width),
            spans: Vec::new(),
        }
    }

    /// Ends the paragraph, starting each row after its first with `indent`.
    fn wrap(&mut self, indent: &str) {
        // Text never takes more columns than it has bytes, so this much needs no measuring.
        if self.text.len() <= self.width {
            return self.end_line();
        }
        let parts = wrapped(&self.text, self.width, indent.len());
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                self.rows.span(Tone::Plain, indent);
            }
            self.write_row(part);
        }
        self.clear();
    }

    /// Ends the paragraph as one row.
    fn end_line(&mut self) {
        self.write_row(0..self.text.len());
        self.clear();
    }

    fn write_row(&mut self, row: Range<usize>) {
        for (tone, span) in &self.spans {
            let share = span.start.max(row.start)..span.end.min(row.end);
            if !share.is_empty() {
                self.rows.span(*tone, &self.text[share]);
            }
        }
        self.rows.end_row();
    }

    fn clear(&mut self) {
        self.text.clear();
        self.spans.clear();
    }

    /// Adds a quote, with the speaker's name in `tone`.
    pub fn quote_in(&mut self, tone: Tone, speaker: impl Display, words: &str) {
        let speaker = format!("{speaker}:");
        self.push(tone, &speaker);
        let mut used = speaker.chars().map(most_columns).sum::<usize>() + 1;
        let mut indent = " ";
        let mut words = words;
        while !words.is_empty() {
            let (line, rest) = split_to_fit(words, self.width.saturating_sub(used));
            self.push(Tone::Plain, format_args!("{indent}{}", line.trim_end()));
            self.end_line();
            indent = QUOTE_INDENT;
            used = QUOTE_INDENT.len();
            words = rest.trim_start();
        }
    }

    /// Writes a table for a window too narrow for its columns. Each row takes a few lines, and each
    /// number follows its heading.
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
                    self.line(tone, &line);
                    line = format!("    {cell}");
                }
            }
            self.line(tone, line);
        }
    }
}

impl<R: Rows> Page for RowPage<R> {
    fn medium(&self) -> Medium {
        R::MEDIUM
    }

    fn is_spoken(&self) -> bool {
        self.is_spoken
    }

    fn push(&mut self, tone: Tone, text: impl Display) {
        let start = self.text.len();
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{text}");
        self.spans.push((tone, start..self.text.len()));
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
        self.quote_in(Tone::Chat, speaker, words);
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
                line.push_str("  ");
                if is_words {
                    line.push_str(cell);
                    line.push_str(&padding);
                } else {
                    line.push_str(&padding);
                    line.push_str(cell);
                }
            }
            // The headings come first, so the table's own rows start at index 1.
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
        for row in rows {
            self.line(Tone::Plain, row);
        }
    }

    fn map(&mut self, symbols: quest::Map, view: &quest::View) {
        if self.is_spoken {
            for sentence in text::map_in_short(view) {
                self.line(Tone::Plain, sentence);
            }
            return;
        }
        for row in symbols {
            self.rows.map_row(&row);
            self.rows.end_row();
        }
    }
}

/// Adds a row of the quest's map, with one span for each run of symbols that share a tone.
pub fn map_row_in_tones(rows: &mut (impl Rows + ?Sized), symbols: &[u8]) {
    let share_a_tone =
        |left: &u8, right: &u8| Tone::of_map_symbol(*left) == Tone::of_map_symbol(*right);
    for run in symbols.chunk_by(share_a_tone) {
        rows.span(Tone::of_map_symbol(run[0]), str::from_utf8(run).unwrap_or_default());
    }
}

/// Returns the part of the text that each row gets. Rows after the first are `indent` columns
/// shorter.
fn wrapped(text: &str, width: usize, indent: usize) -> Vec<Range<usize>> {
    let words = break_words(WordSeparator::AsciiSpace.find_words(text), width - indent);
    let mut rows = Vec::new();
    let mut start = 0;
    for row in wrap_first_fit(&words, &[width as f64, (width - indent) as f64]) {
        let length: usize = row.iter().map(|word| word.word.len() + word.whitespace.len()).sum();
        let trailing_space = row.last().map_or(0, |word| word.whitespace.len());
        let end = start + length;
        rows.push(start..end - trailing_space);
        start = end;
    }
    rows
}

/// Returns the most columns that a character could take. Terminals draw some characters that
/// Unicode calls zero-width, and a quote that overflowed because of them would wrap to the margin,
/// where it could pass for somebody else's line.
fn most_columns(c: char) -> usize {
    if c < '\u{1100}' { 1 } else { 2 }
}

/// Splits at the last space that fits, or within a word that has none.
fn split_to_fit(text: &str, columns: usize) -> (&str, &str) {
    let mut used = 0;
    for (index, c) in text.char_indices() {
        used += most_columns(c);
        if used > columns {
            let end = text[..index].rfind(' ').unwrap_or(index);
            return text.split_at(end);
        }
    }
    (text, "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::terminal::{Bytes, Terminal, WIDEST};

    fn drawn(terminal: Terminal, draw: impl FnOnce(&mut RowPage<Bytes>)) -> String {
        let mut out = Vec::new();
        draw(&mut terminal.page(&mut out));
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn prose_wraps_to_the_window_and_colour_takes_no_room() {
        let narrow = Terminal { color: true, columns: Some(21), ..Terminal::PLAIN };
        let text = drawn(narrow, |page| page.line(Tone::Good, "aaaaaaaaa bbbbbbbbbb cc"));
        assert_eq!(text, "\x1b[32maaaaaaaaa bbbbbbbbbb\x1b[0m\r\n\x1b[32mcc\x1b[0m\r\n");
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
