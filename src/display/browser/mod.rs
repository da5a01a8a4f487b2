//! This is the display for the browser page. The page is sent data, so that nobody's words are ever
//! read as markup. The page's own code is in `net/web/assets`, starting from `play.js`.

mod frame;
mod history;

use std::collections::VecDeque;
use std::sync::Arc;

use super::Link;
use crate::command::{self, Command};
use crate::messages::{CloseReason, Form, Message, Notice, Prompt, Refusal, Screen, SharedNotice};
use crate::model::names::Name;
use crate::model::play::{SaveStatus, Slot};
use crate::view::blocks::{Block, Blocks};
use crate::view::page::Medium;
use crate::view::scene::Scene;
use crate::view::{Recipient, json, text};
use frame::{ClosingFields, Frame, Past, ReplyFields, ScreenFields};
use history::{Entry, History};

/// A page gives up on a silent link long before it has sent this many lines.
const REFUSALS_KEPT: usize = 32;

/// Makes the JSON frames of one session, which may outlast several sockets. `Display` calls it with
/// each tap, reply and notice.
#[derive(Default)]
pub struct Browser {
    /// This random id lets the page tell this session's frames from those of an earlier one.
    session: u32,
    frames_made: u64,
    /// These are the numbers of the page's latest lines that were refused.
    refused: VecDeque<u64>,
    story: History,
    /// These are the tells that the player has sent or received.
    tells: History,
    /// This is the scene that the page is showing. Taps are looked up in it, and a frame of notices
    /// leaves the scene out if it is unchanged.
    last_scene: Option<Scene>,
    /// This is set by a tap on a dimmed button or on the picture. If that tap is refused, the
    /// reason goes in the footer and not in the story.
    is_refusal_for_footer: bool,
}

impl Browser {
    pub fn new() -> Self {
        Self { session: rand::random(), ..Self::default() }
    }

    /// Returns the command of the pressed button or place, or a refusal if its scene is no longer
    /// current.
    pub fn tap(&mut self, line: &str, scene_id: u32, prompt: Prompt) -> Result<Command, Refusal> {
        let Some(scene) = self.last_scene.as_ref().filter(|scene| scene.id == scene_id) else {
            return Err(Refusal::WrongScene);
        };
        if let Some(control) = scene.controls.iter().find(|control| control.line == line) {
            self.is_refusal_for_footer = !control.is_allowed;
            return Ok(control.command.clone());
        }
        // The rooms and squares of the picture have no controls. A tap on one sends `travel`.
        self.is_refusal_for_footer = line.starts_with("travel ");
        if self.is_refusal_for_footer {
            command::parse(line, prompt)
        } else {
            Err(Refusal::WrongScene)
        }
    }

    pub fn reply(&mut self, message: &Message, to: Recipient, link: &mut impl Link) {
        if to.name.is_some() {
            link.note_login();
        }
        let answered = link.last_line_number();
        let frame = match message {
            Message::CaughtUp(chat) => self.catch_up(chat, answered, to),
            _ => self.reply_frame(message, answered, to),
        };
        link.queue(frame);
    }

    fn reply_frame(&mut self, message: &Message, answered: u64, recipient: Recipient) -> Vec<u8> {
        let mut page = Blocks::new(Medium::Browser);
        let mut footer = None;
        let is_refusal_for_footer = std::mem::take(&mut self.is_refusal_for_footer);
        match message {
            Message::Refused(Refusal::WrongScene) => {}
            Message::Refused(why) if is_refusal_for_footer => {
                footer = Some(text::explain_press(why));
            }
            _ => text::message(&mut page, message, recipient),
        }
        self.last_scene = None;
        self.remember(&page.done, matches!(message, Message::Told { .. }));
        if let Message::Refused(_) = message {
            self.refused.push_front(answered);
            self.refused.truncate(REFUSALS_KEPT);
        }
        let has_quit = matches!(message, Message::Goodbye(_));
        let reply = ReplyFields {
            answered,
            footer,
            name: recipient.name.map(Name::to_string),
            ..ReplyFields::of(message)
        };
        Frame {
            blocks: page.done,
            screen: Some(self.screen_fields(recipient)),
            reply: Some(reply),
            past: None,
            closing: has_quit.then_some(ClosingFields { reason: "quit", reconnect: false }),
        }
        .to_bytes()
    }

    pub fn notices(&mut self, notices: &[Arc<SharedNotice>], to: Recipient, link: &mut impl Link) {
        if notices.is_empty() && self.last_scene == Some(Scene::of(to)) {
            return;
        }
        let mut page = Blocks::new(Medium::Browser);
        for shared in notices {
            text::notice(&mut page, &shared.notice);
        }
        self.remember(&page.done, false);
        let screen = Some(self.screen_fields(to));
        link.queue(Frame { blocks: page.done, screen, ..Frame::default() }.to_bytes());
    }

    /// Makes the frame that brings a reconnected page up to date. `public` is the public chat that
    /// the player has already been sent.
    fn catch_up(&mut self, public: &[Arc<SharedNotice>], answered: u64, to: Recipient) -> Vec<u8> {
        let entry = |shared: &Arc<SharedNotice>| {
            let mut page = Blocks::new(Medium::Browser);
            match &shared.notice {
                Notice::Said { from, text } if Some(from) == to.name => {
                    text::message(&mut page, &Message::Said(text.clone()), to);
                }
                notice => text::notice(&mut page, notice),
            }
            Entry::new(0, &[page.done.first()?], shared.made)
        };
        let mut chat: Vec<_> =
            public.iter().filter_map(entry).chain(self.tells.entries.clone()).collect();
        chat.sort_by_key(|entry| entry.made);
        let past = Some(Past {
            story: self.story.entries.clone().into(),
            forgotten: self.story.forgotten,
            chat,
            answered,
            refused: self.refused.clone().into(),
            name: to.name.map(Name::to_string),
        });
        self.last_scene = None;
        Frame { screen: Some(self.screen_fields(to)), past, ..Frame::default() }.to_bytes()
    }

    pub fn closing(why: CloseReason, saved: SaveStatus) -> Vec<u8> {
        let mut page = Blocks::new(Medium::Browser);
        text::closing(&mut page, why, saved);
        let closing = Some(ClosingFields { reason: why.word(), reconnect: why.is_passing() });
        Frame { blocks: page.done, closing, ..Frame::default() }.to_bytes()
    }

    /// Stores the story and the tells of the frame that is being made, for a page that reconnects.
    fn remember(&mut self, blocks: &[Block], has_sent_tell: bool) {
        let number = self.frames_made + 1;
        let story = blocks.iter().filter(|block| !matches!(block, Block::Quote { .. }));
        self.story.add(number, story);
        for block in blocks {
            if let Block::Quote { is_tell, .. } = block
                && (*is_tell || has_sent_tell)
            {
                self.tells.add(number, std::iter::once(block));
            }
        }
    }

    fn screen_fields(&mut self, to: Recipient) -> ScreenFields {
        let screen = to.screen;
        let scene = Scene::of(to);
        let is_new = self.last_scene.as_ref() != Some(&scene);
        self.last_scene = Some(scene.clone());
        self.frames_made += 1;
        ScreenFields {
            session: self.session,
            number: self.frames_made,
            screen: json::screen_word(screen),
            form: Form::of(screen.prompt()),
            is_password_new: matches!(screen, Screen::Password(_))
                && !screen.asks_for_stored_password(),
            password_label: text::password_label(screen),
            scene: is_new.then_some(scene),
            playing: match screen {
                Screen::Playing { mode, view, .. } if mode.is_kept() => {
                    Some(Slot::of(view.kind(), *mode).word())
                }
                _ => None,
            },
        }
    }
}
