//! Holds the scene, the story and the chat of the full screen, and tracks which parts are in view.

use std::sync::Arc;

use super::keys::{Navigation, Situation};
use super::layout::{Contents, Layout, Needs, Pane};
use super::log::Log;
use super::move_keys::{self, MoveKey};
use super::{ansi, rows, words};
use crate::messages::{ContestNews, Message, Notice, Prompt, Screen, SharedNotice};
use crate::view::blocks::{Block, Blocks};
use crate::view::page::{Medium, Page};
use crate::view::scene::Scene;
use crate::view::{Recipient, Terminal, text};

const STORY_ROWS: usize = 600;
const CHAT_ROWS: usize = 200;

/// Holds what one player's terminal shows. `FullScreen` adds replies and notices to it, and asks it
/// for the bytes of each frame.
pub struct Window {
    pub terminal: Terminal,
    pub scene: Scene,
    pub prompt: Prompt,
    pub move_keys: Vec<MoveKey>,
    pub story: Log,
    pub chat: Log,
    /// This log, if any, has been given the whole window.
    pub expanded: Option<Pane>,
    pub needs: Needs,
    pub has_new_chat: bool,
    /// The next frame is to ring the bell.
    pub has_bell: bool,
    pub shown: ansi::Shown,
}

impl Window {
    pub fn new(terminal: Terminal) -> Self {
        let screen = &Screen::Name;
        let mut story = Log::new(STORY_ROWS);
        let mut page = Blocks::new(Medium::FullScreen);
        page.hint(words::WELCOME);
        story.extend(rows::of(page.done));
        Self {
            terminal,
            scene: Scene::of(Recipient::at(screen)),
            prompt: screen.prompt(),
            move_keys: Vec::new(),
            needs: Needs::default(),
            has_new_chat: false,
            has_bell: false,
            story,
            chat: Log::new(CHAT_ROWS),
            expanded: None,
            shown: ansi::Shown::default(),
        }
    }

    /// Adds a reply's words. `asked` is the line that it answers, unless that is secret.
    pub fn tell_reply(&mut self, message: &Message, to: Recipient, asked: Option<&str>) {
        let mut page = Blocks::new(Medium::FullScreen);
        if let (Message::Help(None), Some(_)) = (message, to.name) {
            words::keys(&mut page);
        }
        text::message(&mut page, message, to);
        text::next_step(&mut page, message, to);
        let rows = rows::of(self.take_chat(page.done));
        if rows.is_empty() && self.expanded == Some(Pane::Chat) {
            self.chat.follow();
            return;
        }
        self.navigate(Navigation::Close);
        if rows.is_empty() {
            return;
        }
        if let Some(line) = asked {
            self.story.extend([rows::echo(line)]);
        }
        let start = self.story.end();
        self.needs.story = rows.len();
        self.story.extend(rows);
        if self.needs.story > self.layout().story.height.into() {
            self.show_long_reply(message, start);
        }
    }

    /// Chooses what to show of a reply that does not fit. Its first row has the number `start`.
    fn show_long_reply(&mut self, message: &Message, start: usize) {
        let has_ended = matches!(message, Message::Turn(turn) if turn.ending.is_some());
        match message {
            // These messages are about the picture, so it stays in view.
            Message::Hint(_) | Message::Review { .. } | Message::Opening { .. } => {
                self.story.show_from(start);
            }
            // In a turn that does not end the game, the last words matter most.
            _ if !message.turns().is_empty() && !has_ended => {}
            _ => {
                self.story.show_from(start);
                self.expanded = Some(Pane::Story);
            }
        }
    }

    /// Adds the notices. Returns whether they caused a stop, after which keys mean something else.
    pub fn notices(&mut self, notices: &[Arc<SharedNotice>], to: Recipient) -> bool {
        let mut page = Blocks::new(Medium::FullScreen);
        for SharedNotice { notice, .. } in notices.iter().map(AsRef::as_ref) {
            text::notice(&mut page, notice);
            self.has_bell |= rings_bell(notice);
        }
        let is_stop = self.update_scene(to);
        let rows = rows::of(self.take_chat(page.done));
        if is_stop || (!rows.is_empty() && self.expanded.is_none()) {
            self.navigate(Navigation::Close);
        }
        if is_stop {
            // Show these rows from their start. At a contest's end, the winner comes first.
            self.story.show_from(self.story.end());
            self.needs.story = rows.len();
        }
        self.story.extend(rows);
        is_stop
    }

    /// Rebuilds the scene. Returns whether this is a stop, which means that the scene's id changed.
    pub fn update_scene(&mut self, to: Recipient) -> bool {
        let id_before = self.scene.id;
        self.scene = Scene::of(to);
        self.prompt = to.screen.prompt();
        self.move_keys = move_keys::of(&self.scene);
        self.scene.id != id_before
    }

    pub fn navigate(&mut self, navigation: Navigation) {
        let Layout { story, chat, .. } = self.layout();
        let (log, height) = match self.expanded {
            Some(Pane::Chat) => (&mut self.chat, chat.height.into()),
            Some(Pane::Story) | None => (&mut self.story, usize::from(story.height)),
        };
        let page = height.saturating_sub(1).max(1);
        match navigation {
            Navigation::RowUp => log.scroll_up(1, height),
            Navigation::RowDown => log.scroll_down(1, height),
            Navigation::PageUp => {
                log.scroll_up(page, height);
                self.expanded.get_or_insert(Pane::Story);
            }
            Navigation::PageDown if log.rows_below(height) > 0 => log.scroll_down(page, height),
            Navigation::ToggleChat if self.expanded != Some(Pane::Chat) => {
                self.expanded = Some(Pane::Chat);
            }
            Navigation::PageDown | Navigation::ToggleChat | Navigation::Close => {
                self.story.follow();
                self.chat.follow();
                self.expanded = None;
            }
        }
    }

    /// Takes the terminal's size and colours. After a change, everything is drawn again.
    pub fn fit(&mut self, terminal: Terminal) {
        if self.terminal != terminal {
            self.terminal = terminal;
            self.shown.forget();
        }
    }

    pub fn layout(&self) -> Layout {
        Layout::new(&Contents {
            terminal: self.terminal,
            picture: self.scene.picture.as_ref(),
            expanded: self.expanded,
            needs: &self.needs,
            chat_rows: self.chat.end(),
        })
    }

    /// No key makes a move in a window that is too small to show the game.
    pub fn situation(&self) -> Situation<'_> {
        let moves = if self.terminal.fits_full_screen() { &self.move_keys[..] } else { &[] };
        Situation { prompt: self.prompt, moves, is_scene_covered: self.expanded.is_some() }
    }

    /// Moves the chat blocks into the chat log, and returns the other blocks.
    fn take_chat(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let (chat, story): (Vec<_>, _) =
            blocks.into_iter().partition(|block| matches!(block, Block::Quote { .. }));
        let rows = rows::of(chat);
        if !rows.is_empty() {
            // The new chat gets rows ahead of the older story.
            self.needs = Needs { story: 0, fresh_chat: self.needs.fresh_chat + rows.len() };
            self.has_new_chat = true;
        }
        self.chat.extend(rows);
        story
    }
}

fn rings_bell(notice: &Notice) -> bool {
    match notice {
        Notice::Told { .. } => true,
        Notice::Contest(news) => matches!(**news, ContestNews::Started { .. }),
        _ => false,
    }
}
