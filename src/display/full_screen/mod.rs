//! The full screen holds the scene, the story, the chat and an input line in place in a terminal.
//!
//! [`keys`] decides what a key does, [`window`] holds what is shown, [`layout`] places its parts,
//! and [`draw`] draws them. This file joins them, and decides when a frame is drawn.

mod ansi;
mod cave;
mod draw;
pub mod keys;
mod layout;
mod log;
pub mod move_keys;
mod picture;
mod rows;
#[cfg(test)]
mod tests;
mod window;
mod words;

pub use ansi::{ENTER, LEAVE};

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::keyboard::{Editor, Key};
use crate::command::Command;
use crate::messages::{Message, Prompt, SharedNotice};
use crate::tools::Line;
use crate::view::{Recipient, Terminal};
use keys::{KeyEffect, Keys};
use window::Window;

/// Frames are at least this far apart, so that a flood of input is not drawn piece by piece.
const GAP_AFTER_KEYS: Duration = Duration::from_millis(10);
const GAP_AFTER_NOTICES: Duration = Duration::from_millis(150);
/// The contest's clock is drawn twice a second, so that it never skips a second.
const GAP_FOR_CLOCK: Duration = Duration::from_millis(500);
/// In a small window, new chat stays on the screen for this long.
const CHAT_TIME: Duration = Duration::from_secs(30);

/// Says what a key sends to the session.
pub enum Sent {
    /// The input line was sent, and has yet to be parsed.
    Line(Line),
    Command(Command),
    Nothing,
}

/// This is one player's full screen, which `Display` drives. Keys, replies and notices only change
/// its state, and [`frame`](Self::frame) later sends whatever differs from what the terminal shows.
pub struct FullScreen {
    window: Window,
    keys: Keys,
    /// Holds the line that is being answered, unless it is a password.
    asked: Option<String>,
    last_frame: Instant,
    /// This is `None` while the terminal is up to date.
    next_frame: Option<Instant>,
    chat_shown_until: Option<Instant>,
}

impl FullScreen {
    pub fn new(terminal: Terminal) -> Self {
        let now = Instant::now();
        Self {
            window: Window::new(terminal),
            keys: Keys::default(),
            asked: None,
            last_frame: now,
            next_frame: Some(now),
            chat_shown_until: None,
        }
    }

    pub fn press(&mut self, key: Key, editor: &mut Editor) -> Sent {
        self.draw_after(GAP_AFTER_KEYS);
        let effect = self.keys.press(key, editor, self.window.situation(), Instant::now());
        match effect {
            Some(KeyEffect::Line(line)) => {
                self.asked = match self.window.prompt {
                    Prompt::Password => None,
                    _ => Some(line.as_str().into()),
                };
                return Sent::Line(line);
            }
            Some(KeyEffect::Move(command, typed)) => {
                self.asked = Some(typed.into());
                return Sent::Command(command);
            }
            Some(KeyEffect::Quit) => return Sent::Command(Command::Quit),
            Some(KeyEffect::Navigate(navigation)) => self.window.navigate(navigation),
            Some(KeyEffect::Redraw) => self.redraw(),
            None => {}
        }
        Sent::Nothing
    }

    pub fn reply(&mut self, message: &Message, to: Recipient) {
        let asked = self.asked.take().filter(|line| !line.is_empty());
        let is_stop = self.window.update_scene(to);
        let refusal = if let Message::Refused(why) = message { Some(why) } else { None };
        let is_in_footer = self.keys.note_answer(refusal, is_stop, Instant::now());
        if !is_in_footer {
            self.window.tell_reply(message, to, asked.as_deref());
        }
        self.draw_after(GAP_AFTER_KEYS);
    }

    pub fn notices(&mut self, notices: &[Arc<SharedNotice>], to: Recipient) {
        let is_stop = self.window.notices(notices, to);
        // After a stop the keys mean something else, which the player must see now.
        self.draw_after(if is_stop { GAP_AFTER_KEYS } else { GAP_AFTER_NOTICES });
    }

    pub fn redraw(&mut self) {
        self.window.shown.forget();
        self.draw_after(GAP_AFTER_KEYS);
    }

    /// Returns when the next frame is due.
    pub fn deadline(&self) -> Option<Instant> {
        self.next_frame.into_iter().chain(self.chat_shown_until).min()
    }

    pub fn frame(&mut self, editor: &Editor, terminal: Terminal, to: Recipient) -> Vec<u8> {
        let now = Instant::now();
        self.last_frame = now;
        self.next_frame = None;
        self.window.fit(terminal);
        if self.window.has_new_chat {
            self.window.has_new_chat = false;
            self.chat_shown_until = Some(now + CHAT_TIME);
        } else if self.chat_shown_until.is_some_and(|until| until <= now) {
            self.chat_shown_until = None;
            self.window.needs.fresh_chat = 0;
        }
        if self.window.scene.contest.is_some() {
            self.window.update_scene(to);
            self.draw_after(GAP_FOR_CLOCK);
        }
        let line = self.keys.input_line(editor, self.window.situation());
        self.window.draw(to.name, &line)
    }

    fn draw_after(&mut self, gap: Duration) {
        let due = self.last_frame + gap;
        self.next_frame = Some(self.next_frame.map_or(due, |earlier| earlier.min(due)));
    }
}
