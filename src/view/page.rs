//! What a screen is made of, apart from how a client draws it.

use std::fmt::Display;

use serde::Serialize;

use crate::game::quest;

/// Colour adds to what the words say, and never says anything alone.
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

#[derive(Serialize)]
pub struct Table {
    pub headings: Vec<&'static str>,
    /// How many columns, from the left, hold words. The rest hold numbers.
    pub word_columns: usize,
    pub rows: Vec<Vec<String>>,
    /// The reader's own row.
    pub own: Option<usize>,
}

/// Where a page is read. A few words depend on it, since nobody types on a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Lines,
    FullScreen,
    Browser,
}

pub trait Page {
    fn medium(&self) -> Medium;

    /// Adds to the current paragraph.
    fn push(&mut self, tone: Tone, text: impl Display);

    fn end_paragraph(&mut self);

    /// A command and what it does.
    fn item(&mut self, command: &str, about: &str);

    /// Somebody's words, set so that no part of them can pass for a line of the server's.
    fn quote(&mut self, speaker: impl Display, words: &str);

    fn table(&mut self, table: Table);

    /// `symbols` are drawn, and `view` is put into words for those who cannot see them.
    fn map(&mut self, symbols: quest::Map, view: &quest::View);

    /// ASCII art that only repeats what the page has said in words.
    fn drawing(&mut self, rows: &[String]);

    /// A quote that is meant for this player alone.
    fn tell(&mut self, speaker: impl Display, words: &str) {
        self.quote(speaker, words);
    }

    /// A table whose rows each have some commands, which a browser puts on buttons.
    fn table_with_commands(&mut self, table: Table, _commands: Vec<Vec<String>>) {
        self.table(table);
    }

    /// In a browser, a button in the story. Elsewhere the words say what to type.
    fn button(&mut self, _label: &str, _command: &str) {}

    /// A [`hint`](Self::hint) that a browser has buttons in place of.
    fn typing_hint(&mut self, text: &str) {
        if self.medium() != Medium::Browser {
            self.hint(text);
        }
    }

    /// Words that a scene shows in its own way, where there is one.
    fn also_in_scene(&mut self, write: impl FnOnce(&mut Self)) {
        write(self);
    }

    fn line(&mut self, tone: Tone, text: impl Display) {
        self.push(tone, text);
        self.end_paragraph();
    }

    /// A paragraph in which backticks enclose things to type.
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
