//! Defines what a screen is made of, apart from how a client draws it.

use std::fmt::Display;

use serde::Serialize;

use crate::game::quest;

/// A tone chooses the colour of some text. Colour only adds to the words, and never carries meaning
/// alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Plain,
    Title,
    Story,
    Command,
    Hero,
    Good,
    Warning,
    Danger,
    Chat,
    Faint,
}

impl Tone {
    pub fn of_map_symbol(symbol: u8) -> Self {
        match symbol {
            b'H' => Self::Hero,
            b'M' => Self::Danger,
            b'F' => Self::Warning,
            b'P' => Self::Good,
            _ => Self::Plain,
        }
    }
}

/// Holds the cells of a table as text. Each kind of page lays them out in its own way.
#[derive(Serialize)]
pub struct Table {
    pub headings: Vec<&'static str>,
    /// This many columns, from the left, hold words. The rest hold numbers.
    pub word_columns: usize,
    pub rows: Vec<Vec<String>>,
    /// This is the index of the reader's own row.
    pub own: Option<usize>,
}

/// Says which display shows a page. A few words depend on it, since a browser has buttons where the
/// others have commands to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Lines,
    FullScreen,
    Browser,
}

/// Receives the paragraphs, tables and maps of one screen. `view::text` writes every message onto a
/// page, which `RowPage` turns into rows and `Blocks` into data.
pub trait Page {
    fn medium(&self) -> Medium;

    /// Returns whether a screen reader speaks the rows, so that grids and drawings are of no use.
    fn is_spoken(&self) -> bool {
        false
    }

    /// Adds to the current paragraph.
    fn push(&mut self, tone: Tone, text: impl Display);

    fn end_paragraph(&mut self);

    /// Adds a command and what it does.
    fn item(&mut self, command: &str, about: &str);

    /// Adds somebody's words, laid out so that no part of them can pass for a line of the server's.
    fn quote(&mut self, speaker: impl Display, words: &str);

    fn table(&mut self, table: Table);

    /// Adds the quest's map. A page draws `symbols`, or puts `view` into words for those who cannot
    /// see the map.
    fn map(&mut self, symbols: quest::Map, view: &quest::View);

    /// Adds ASCII art that only repeats what the page has said in words.
    fn drawing(&mut self, rows: &[String]);

    /// Adds a quote that is meant for this player alone.
    fn tell(&mut self, speaker: impl Display, words: &str) {
        self.quote(speaker, words);
    }

    /// Adds a table whose rows each have some commands, which a browser puts on buttons.
    fn table_with_commands(&mut self, table: Table, _commands: Vec<Vec<String>>) {
        self.table(table);
    }

    /// Adds a button to a browser's story. Other displays ignore it, as their words say what to
    /// type.
    fn button(&mut self, _label: &str, _command: &str) {}

    /// Has a browser scroll far enough to show what was added last. It otherwise shows a reply from
    /// its start.
    fn keep_in_view(&mut self) {}

    /// Adds a [`hint`](Self::hint), except in a browser, which has buttons instead.
    fn typing_hint(&mut self, text: &str) {
        if self.medium() != Medium::Browser {
            self.hint(text);
        }
    }

    /// Adds words that a display with a scene need not show, because the scene says the same.
    fn also_in_scene(&mut self, write: impl FnOnce(&mut Self)) {
        write(self);
    }

    fn line(&mut self, tone: Tone, text: impl Display) {
        self.push(tone, text);
        self.end_paragraph();
    }

    /// Adds a paragraph in which backticks enclose things to type.
    fn hint(&mut self, text: &str) {
        for (index, part) in text.split('`').enumerate() {
            if index % 2 == 0 {
                self.push(Tone::Plain, part);
            } else {
                self.push(Tone::Command, format_args!("'{part}'"));
            }
        }
        self.end_paragraph();
    }

    fn blank(&mut self) {
        self.end_paragraph();
    }
}
