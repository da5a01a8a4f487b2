//! The scene, the story, the chat and an input line, held in place in a terminal.

mod ansi;
mod cave;
mod layout;
mod log;
mod move_keys;
mod picture;
mod rows;
#[cfg(test)]
mod tests;

pub use move_keys::{Arrow, MoveKey};

use std::mem;
use std::sync::Arc;

use ratatui::buffer::Buffer;

use super::blocks::{Block, Blocks};
use super::page::{Medium, Page};
use super::scene::{Scene, SceneMaker};
use super::{Recipient, Terminal, text};
use crate::model::{ContestNews, Message, Name, Notice, Prompt, Refusal, Screen, SharedNotice};
use layout::{Layout, Needs};
use log::Log;

const STORY_ROWS: usize = 600;
const CHAT_ROWS: usize = 200;

/// What one player's terminal shows.
pub struct FullScreen {
    terminal: Terminal,
    scenes: SceneMaker,
    scene: Scene,
    prompt: Prompt,
    move_keys: Vec<MoveKey>,
    story: Log,
    chat: Log,
    /// The log that has been given the whole window, if one has.
    expanded: Option<Pane>,
    needs: Needs,
    has_new_chat: bool,
    /// The next frame is to ring the bell.
    has_bell: bool,
    shown: ansi::Shown,
}

#[derive(Clone, Copy, PartialEq)]
enum Pane {
    Story,
    Chat,
}

/// A change in what is shown that is no business of the session's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Navigation {
    RowUp,
    RowDown,
    PageUp,
    PageDown,
    ToggleChat,
    /// Back to the scene and the latest story.
    Close,
}

/// The bottom of the screen, as the keyboard has it.
#[derive(Default)]
pub struct InputLine {
    pub is_open: bool,
    pub text: String,
    /// How many columns of the text come before the cursor.
    pub cursor: usize,
    /// It takes the place of the list of keys.
    pub warning: Option<KeyWarning>,
}

/// Why a key did not do what it usually does.
#[derive(Clone, Debug, PartialEq)]
pub enum KeyWarning {
    /// It caused the last stop, and has not been left alone since.
    Dead,
    Refused(Refusal),
    NoTunnel,
    /// The picture was not in view.
    Covered,
    Pasted,
    LineFull,
    NotUtf8,
    Interrupted,
}

impl FullScreen {
    pub const ENTER: &[u8] = ansi::ENTER;
    pub const LEAVE: &[u8] = ansi::LEAVE;

    pub fn new(terminal: Terminal) -> Self {
        let screen = &Screen::Name;
        let (mut scenes, mut story) = (SceneMaker::default(), Log::new(STORY_ROWS));
        let mut page = Blocks::new(Medium::FullScreen);
        page.hint(text::full_screen::WELCOME);
        story.extend(rows::of(page.done));
        Self {
            terminal,
            scene: scenes.scene(Recipient::at(screen)),
            scenes,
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

    /// Brings the scene up to a reply. Returns whether that was a stop.
    pub fn follow_reply(&mut self, message: &Message, to: Recipient) -> bool {
        let before = self.scene.id;
        self.scenes.note_reply(message);
        self.update_scene(to);
        self.scene.id != before
    }

    /// Adds a reply's words. `asked` is the line that it answers, unless that is secret.
    pub fn tell_reply(&mut self, message: &Message, to: Recipient, asked: Option<&str>) {
        let mut page = Blocks::new(Medium::FullScreen);
        if let (Message::Help(None), Some(_)) = (message, to.name) {
            text::full_screen::keys(&mut page);
        }
        text::message(&mut page, message, to);
        text::next_step(&mut page, message, to);
        let rows = rows::of(self.take_chat(page.done));
        if rows.is_empty() && self.expanded == Some(Pane::Chat) {
            return self.chat.follow();
        }
        self.navigate(Navigation::Close);
        if rows.is_empty() {
            return;
        }
        self.story.extend(asked.map(rows::echo));
        let start = self.story.end();
        self.needs.story = rows.len();
        self.story.extend(rows);
        let has_ended = matches!(message, Message::Turn(turn) if turn.ending.is_some());
        match message {
            _ if self.needs.story <= self.layout().story.height.into() => {}
            // These are about the picture, so it stays.
            Message::Hint(_) | Message::Review { .. } | Message::Opening { .. } => {
                self.story.show_from(start)
            }
            // Of other turns, the last words matter most.
            _ if !message.turns().is_empty() && !has_ended => {}
            _ => {
                self.story.show_from(start);
                self.expanded = Some(Pane::Story);
            }
        }
    }

    /// Returns whether they brought a stop.
    pub fn notices(&mut self, notices: &[Arc<SharedNotice>], to: Recipient) -> bool {
        let (mut page, before) = (Blocks::new(Medium::FullScreen), self.scene.id);
        for SharedNotice { notice, .. } in notices.iter().map(AsRef::as_ref) {
            text::notice(&mut page, notice);
            self.scenes.note_notice(notice);
            self.has_bell |= matches!(notice, Notice::Told { .. })
                || matches!(notice, Notice::Contest(news) if matches!(**news, ContestNews::Started { .. }));
        }
        self.update_scene(to);
        let (rows, is_stop) = (rows::of(self.take_chat(page.done)), self.scene.id != before);
        if is_stop || (!rows.is_empty() && self.expanded.is_none()) {
            self.navigate(Navigation::Close);
        }
        if is_stop {
            // As at a contest's end, whose standing starts with the winner.
            self.story.show_from(self.story.end());
            self.needs.story = rows.len();
        }
        self.story.extend(rows);
        is_stop
    }

    pub fn update_scene(&mut self, to: Recipient) {
        self.scene = self.scenes.scene(to);
        self.prompt = to.screen.prompt();
        self.move_keys = move_keys::of(&self.scene);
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

    /// Takes the terminal's size and colours. After a change, all is drawn afresh.
    pub fn fit(&mut self, terminal: Terminal) {
        if mem::replace(&mut self.terminal, terminal) != terminal {
            self.forget_what_is_shown();
        }
    }

    pub fn forget_what_is_shown(&mut self) {
        self.shown.forget();
    }

    /// The bytes that bring the terminal up to date.
    pub fn draw(&mut self, name: Option<&Name>, line: &InputLine) -> Vec<u8> {
        let mut buffer = Buffer::empty(self.layout().window);
        let cursor = layout::draw(self, name, line, &mut buffer);
        let mut bytes = self.shown.update(&buffer, cursor, self.terminal.color);
        bytes.extend(self.shown.report_mouse(!self.move_keys.is_empty()));
        bytes.extend(mem::take(&mut self.has_bell).then_some(ansi::BELL));
        bytes
    }

    pub fn take_has_new_chat(&mut self) -> bool {
        mem::take(&mut self.has_new_chat)
    }

    /// Gives the story the rows that the chat had, if they are scarce.
    pub fn put_chat_away(&mut self) {
        self.needs.fresh_chat = 0;
    }

    pub fn prompt(&self) -> Prompt {
        self.prompt
    }

    /// The keys that make a move. There are none in a window too small to show the game.
    pub fn move_keys(&self) -> &[MoveKey] {
        if self.terminal.fits_full_screen() { &self.move_keys } else { &[] }
    }

    pub fn is_scene_covered(&self) -> bool {
        self.expanded.is_some()
    }

    pub fn has_clock(&self) -> bool {
        self.scene.contest.is_some()
    }

    fn layout(&self) -> Layout {
        Layout::new(self)
    }

    /// Puts the chat among these in its own log, and returns the rest.
    fn take_chat(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let (chat, story): (Vec<_>, _) =
            blocks.into_iter().partition(|block| matches!(block, Block::Quote { .. }));
        let rows = rows::of(chat);
        if !rows.is_empty() {
            // The newest words have the first claim on the rows.
            self.needs = Needs { story: 0, fresh_chat: self.needs.fresh_chat + rows.len() };
            self.has_new_chat = true;
        }
        self.chat.extend(rows);
        story
    }
}
