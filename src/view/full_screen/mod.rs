//! The scene, the story, the chat and an input line, held in place in a terminal.

mod ansi;
mod bindings;
mod layout;
mod log;
mod picture;
mod rows;
#[cfg(test)]
mod tests;

pub use bindings::{Arrow, Binding};

use ratatui::buffer::Buffer;

use super::blocks::{Block, Blocks};
use super::page::{Medium, Page};
use super::scene::{Scene, SceneMaker};
use super::{Recipient, Terminal, text};
use crate::model::{Message, Name, Prompt, Screen, SharedNotice};
use layout::Layout;
use log::Log;

const STORY_ROWS: usize = 600;
const CHAT_ROWS: usize = 200;

/// What one player's terminal shows.
pub struct FullScreen {
    terminal: Terminal,
    scenes: SceneMaker,
    scene: Scene,
    prompt: Prompt,
    bindings: Vec<Binding>,
    story: Log,
    chat: Log,
    /// The log that has been given the whole window, if one has.
    expanded: Option<Pane>,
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyWarning {
    TooSoon,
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
            scene: scenes.scene(screen, None),
            scenes,
            prompt: screen.prompt(),
            bindings: Vec::new(),
            story,
            chat: Log::new(CHAT_ROWS),
            expanded: None,
            shown: ansi::Shown::default(),
        }
    }

    /// `asked` is the line that this answers, unless that is secret.
    pub fn reply(&mut self, message: &Message, recipient: Recipient, asked: Option<&str>) {
        let mut page = Blocks::new(Medium::FullScreen);
        if let (Message::Help(None), Some(_)) = (message, recipient.name) {
            text::full_screen::keys(&mut page);
        }
        text::message(&mut page, message, recipient);
        self.scenes.note_reply(message);
        self.update_scene(recipient);
        let rows = rows::of(self.take_chat(page.done));
        if rows.is_empty() && self.expanded == Some(Pane::Chat) {
            return self.chat.follow();
        }
        self.navigate(Navigation::Close);
        if rows.is_empty() {
            return;
        }
        self.story.extend(asked.map(rows::echo));
        let (start, is_long) = (self.story.end(), rows.len() > self.layout().story.height.into());
        self.story.extend(rows);
        match message {
            _ if !is_long => {}
            Message::Turn(turn) if turn.ending.is_some() => self.story.show_from(start),
            // Of turns, the last matters most, and the picture must stay.
            _ if !message.turns().is_empty() => {}
            _ => {
                self.story.show_from(start);
                self.expanded = Some(Pane::Story);
            }
        }
    }

    pub fn notices(&mut self, notices: &[impl AsRef<SharedNotice>], to: Recipient) {
        let (mut page, scene_before) = (Blocks::new(Medium::FullScreen), self.scene.id);
        for SharedNotice { notice, .. } in notices.iter().map(AsRef::as_ref) {
            text::notice(&mut page, notice);
            self.scenes.note_notice(notice);
        }
        self.update_scene(to);
        let rows = rows::of(self.take_chat(page.done));
        let is_news = !rows.is_empty() && self.expanded.is_none();
        if is_news || self.scene.id != scene_before {
            self.navigate(Navigation::Close);
        }
        if self.scene.id != scene_before && self.prompt == Prompt::Lobby {
            // As at a contest's end, whose standing starts with the winner.
            self.story.show_from(self.story.end());
        }
        self.story.extend(rows);
    }

    pub fn update_scene(&mut self, Recipient { screen, contest, .. }: Recipient) {
        self.scene = self.scenes.scene(screen, contest);
        self.prompt = screen.prompt();
        self.bindings = bindings::of(&self.scene, self.prompt);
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
        if std::mem::replace(&mut self.terminal, terminal) != terminal {
            self.forget_what_is_shown();
        }
    }

    pub fn forget_what_is_shown(&mut self) {
        self.shown = ansi::Shown::default();
    }

    /// The bytes that bring the terminal up to date.
    pub fn draw(&mut self, name: Option<&Name>, line: &InputLine) -> Vec<u8> {
        let mut buffer = Buffer::empty(self.layout().window);
        let cursor = layout::draw(self, name, line, &mut buffer);
        self.shown.update(&buffer, cursor, self.terminal.color)
    }

    pub fn scene_id(&self) -> u32 {
        self.scene.id
    }

    pub fn prompt(&self) -> Prompt {
        self.prompt
    }

    /// The keys that make a move. There are none outside a game, or while it cannot be seen.
    pub fn bindings(&self) -> &[Binding] {
        if self.terminal.fits_full_screen() { &self.bindings } else { &[] }
    }

    pub fn is_scene_covered(&self) -> bool {
        self.expanded.is_some()
    }

    pub fn has_clock(&self) -> bool {
        self.scene.contest.is_some()
    }

    fn layout(&self) -> Layout {
        let picture_rows = self.scene.picture.as_ref().map_or(0, picture::height);
        Layout::new(self.terminal, picture_rows, self.chat.end(), self.expanded)
    }

    /// Puts the chat among these in its own log, and returns the rest.
    fn take_chat(&mut self, blocks: Vec<Block>) -> Vec<Block> {
        let (chat, story): (Vec<_>, _) =
            blocks.into_iter().partition(|block| matches!(block, Block::Quote { .. }));
        self.chat.extend(rows::of(chat));
        story
    }
}
