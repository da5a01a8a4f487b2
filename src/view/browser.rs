//! Sends a page to the browser as data, so that nobody's words are ever markup.

use std::fmt::Display;
use std::mem;

use serde::Serialize;

use super::buttons::{self, Button};
use super::page::{Page, Table, Tone};
use super::{Recipient, json, text};
use crate::game::quest;
use crate::model::{CloseReason, ContestStatus, Message, Name, Reply, Screen, Slot};

/// One WebSocket message. Fields that it leaves out keep their last value on the page.
#[derive(Default, Serialize)]
pub(super) struct Frame {
    blocks: Vec<Block>,
    #[serde(skip)]
    paragraph: Vec<(Tone, String)>,
    #[serde(flatten)]
    screen: Option<ScreenFields>,
    #[serde(flatten)]
    reply: Option<ReplyFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closing: Option<ClosingFields>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Block {
    Paragraph { spans: Vec<(Tone, String)> },
    Item { command: String, about: String },
    Quote { speaker: String, words: String },
    Table(Table),
    Drawing { text: String },
    Map { squares: Vec<(Tone, char)>, description: String },
}

#[derive(Serialize)]
struct ScreenFields {
    screen: &'static str,
    prompt: &'static str,
    buttons: Vec<Button>,
    /// The lobby command that would resume the game in play.
    playing: Option<&'static str>,
}

/// What the page needs in order to log in again by itself.
#[derive(Serialize)]
struct ReplyFields {
    ok: bool,
    name: Option<String>,
    /// The line just sent was the name's password.
    password_accepted: bool,
    paused: Vec<&'static str>,
}

#[derive(Serialize)]
struct ClosingFields {
    reason: &'static str,
    reconnect: bool,
}

impl Frame {
    pub fn describe_screen(&mut self, screen: &Screen, contest: Option<&ContestStatus>) {
        self.screen = Some(ScreenFields {
            screen: json::screen_word(screen),
            prompt: text::prompt(screen.prompt()),
            buttons: buttons::on(screen, contest),
            playing: match screen {
                Screen::Playing { mode, view, .. } if mode.is_kept() => {
                    Some(Slot::of(view.kind(), *mode).word())
                }
                _ => None,
            },
        });
    }

    pub fn describe_reply(&mut self, reply: &Reply, recipient: Recipient) {
        self.describe_screen(&reply.screen, recipient.contest);
        self.reply = Some(ReplyFields {
            ok: !matches!(reply.message, Message::Refused(_)),
            name: recipient.name.map(Name::to_string),
            password_accepted: matches!(
                reply.message,
                Message::Welcome { .. } | Message::PasswordSet
            ),
            paused: match &reply.message {
                Message::Welcome { paused, .. } => paused.iter().map(|p| p.slot.word()).collect(),
                _ => Vec::new(),
            },
        });
        if let Message::Goodbye(_) = reply.message {
            self.closing = Some(ClosingFields { reason: "quit", reconnect: false });
        }
    }

    pub fn describe_closing(&mut self, why: CloseReason) {
        let passes = [
            CloseReason::Shutdown,
            CloseReason::Full,
            CloseReason::WriteTimeout,
            CloseReason::Fault,
        ];
        self.closing = Some(ClosingFields { reason: why.word(), reconnect: passes.contains(&why) });
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        // Only a failing writer or a map with keys that are not strings could fail.
        let _ = serde_json::to_writer(out, self);
    }
}

impl Page for Frame {
    fn push(&mut self, tone: Tone, text: impl Display) {
        self.paragraph.push((tone, text.to_string()));
    }

    fn end_paragraph(&mut self) {
        self.blocks.push(Block::Paragraph { spans: mem::take(&mut self.paragraph) });
    }

    fn item(&mut self, command: &str, about: &str) {
        self.blocks.push(Block::Item { command: command.into(), about: about.into() });
    }

    fn quote(&mut self, speaker: impl Display, words: &str) {
        self.blocks.push(Block::Quote { speaker: speaker.to_string(), words: words.into() });
    }

    fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    fn drawing(&mut self, rows: &[String]) {
        self.blocks.push(Block::Drawing { text: rows.join("\n") });
    }

    fn map(&mut self, symbols: quest::Map, view: &quest::View) {
        let square = |&symbol: &u8| (Tone::of_map_symbol(symbol), char::from(symbol));
        self.blocks.push(Block::Map {
            squares: symbols.as_flattened().iter().map(square).collect(),
            description: text::map_in_words(view).join(" "),
        });
    }
}
