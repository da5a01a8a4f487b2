//! Collects a page as data, for the displays that keep the story, the chat and the scene apart.

use std::fmt::Display;
use std::mem;

use serde::Serialize;

use super::page::{Medium, Page, Table, Tone};
use super::text;
use crate::game::quest;

/// Collects what `view::text` writes as a list of blocks. The browser display sends them as JSON,
/// and the full screen lays them out as rows.
pub struct Blocks {
    medium: Medium,
    pub done: Vec<Block>,
    paragraph: Vec<(Tone, String)>,
}

/// A block is one piece of a page, such as a paragraph or a table.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Paragraph {
        spans: Vec<(Tone, String)>,
    },
    Item {
        command: String,
        about: String,
    },
    /// This is a line of chat.
    Quote {
        speaker: String,
        words: String,
        /// It was told to this player alone.
        is_tell: bool,
    },
    Table {
        #[serde(flatten)]
        table: Table,
        commands: Vec<Vec<String>>,
    },
    Button {
        label: String,
        command: String,
    },
    Drawing {
        rows: Vec<String>,
    },
    /// The block before this one must be in view.
    KeepInView,
    /// These blocks repeat the scene in words, for those who cannot see it.
    InScene {
        blocks: Vec<Block>,
    },
}

impl Blocks {
    pub fn new(medium: Medium) -> Self {
        Self { medium, done: Vec::new(), paragraph: Vec::new() }
    }
}

impl Page for Blocks {
    fn medium(&self) -> Medium {
        self.medium
    }

    fn push(&mut self, tone: Tone, text: impl Display) {
        self.paragraph.push((tone, text.to_string()));
    }

    fn end_paragraph(&mut self) {
        self.done.push(Block::Paragraph { spans: mem::take(&mut self.paragraph) });
    }

    fn item(&mut self, command: &str, about: &str) {
        self.done.push(Block::Item { command: command.into(), about: about.into() });
    }

    fn quote(&mut self, speaker: impl Display, words: &str) {
        let speaker = speaker.to_string();
        self.done.push(Block::Quote { speaker, words: words.into(), is_tell: false });
    }

    fn tell(&mut self, speaker: impl Display, words: &str) {
        let speaker = speaker.to_string();
        self.done.push(Block::Quote { speaker, words: words.into(), is_tell: true });
    }

    fn table(&mut self, table: Table) {
        self.table_with_commands(table, Vec::new());
    }

    fn table_with_commands(&mut self, table: Table, commands: Vec<Vec<String>>) {
        self.done.push(Block::Table { table, commands });
    }

    fn button(&mut self, label: &str, command: &str) {
        self.done.push(Block::Button { label: label.into(), command: command.into() });
    }

    fn keep_in_view(&mut self) {
        self.done.push(Block::KeepInView);
    }

    fn drawing(&mut self, rows: &[String]) {
        self.done.push(Block::Drawing { rows: rows.to_vec() });
    }

    fn map(&mut self, _: quest::Map, view: &quest::View) {
        self.also_in_scene(|page| page.line(Tone::Plain, text::whereabouts(view)));
    }

    fn also_in_scene(&mut self, write: impl FnOnce(&mut Self)) {
        let mut inner = Self::new(self.medium);
        write(&mut inner);
        self.done.push(Block::InScene { blocks: inner.done });
    }
}
