//! Edits the input line and keeps its history.

use std::collections::VecDeque;
use std::mem;

use tui_input::{Input, InputRequest};

use super::keys::{Arrow, Key};
use crate::messages::Prompt;
use crate::tools::{Line, MAX_LINE_BYTES};

const HISTORY_LINES: usize = 30;

/// Says why some of what was typed is missing from the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    LineFull,
    NotUtf8,
}

/// Holds the line that is being typed, whenever the server and not the client echoes keys.
/// `Display` owns it, and both line mode and the full screen pass keys to it.
#[derive(Default)]
pub struct Editor {
    input: Input,
    /// The newest line comes first.
    history: VecDeque<String>,
    /// While an earlier line is shown, this holds its index and the draft that it replaced.
    recalled: Option<(usize, String)>,
    loss: Option<Loss>,
    /// Ctrl-C was the last key.
    was_interrupted: bool,
}

impl Editor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Returns the text to show, with a password masked, and the cursor's column.
    pub fn shown(&self, prompt: Prompt) -> (String, usize) {
        if prompt == Prompt::Password {
            return ("*".repeat(self.text().chars().count()), self.input.cursor());
        }
        (self.text().into(), self.input.visual_cursor())
    }

    /// Returns whether this is the second Ctrl-C in a row. Call it for every key.
    pub fn is_second_interrupt(&mut self, key: Key) -> bool {
        let is_interrupt = key == Key::Control('c');
        mem::replace(&mut self.was_interrupted, is_interrupt) && is_interrupt
    }

    /// Inserts, moves the cursor, deletes or recalls. Any other key does nothing.
    pub fn press(&mut self, key: Key, prompt: Prompt) -> Result<(), Loss> {
        let request = match key {
            Key::Char(c) | Key::Pasted(c) if self.text().len() + c.len_utf8() <= MAX_LINE_BYTES => {
                InputRequest::InsertChar(c)
            }
            Key::Char(_) | Key::Pasted(_) => {
                return Err(*self.loss.insert(Loss::LineFull));
            }
            Key::Unreadable(byte) => {
                // `Line::clean` says why a password's bytes are read as Latin-1.
                if prompt == Prompt::Password && byte >= 0xa0 {
                    self.press(Key::Char(byte.into()), prompt)?;
                }
                return Err(*self.loss.insert(Loss::NotUtf8));
            }
            Key::Arrow(arrow @ (Arrow::Up | Arrow::Down)) if prompt != Prompt::Password => {
                if arrow == Arrow::Up {
                    self.recall_older()
                } else {
                    self.recall_newer()
                }
                return Ok(());
            }
            Key::WordLeft => InputRequest::GoToPrevWord,
            Key::WordRight => InputRequest::GoToNextWord,
            Key::Arrow(Arrow::Left) => InputRequest::GoToPrevChar,
            Key::Arrow(Arrow::Right) => InputRequest::GoToNextChar,
            Key::Home | Key::Control('a') => InputRequest::GoToStart,
            Key::End | Key::Control('e') => InputRequest::GoToEnd,
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete | Key::Control('d') => InputRequest::DeleteNextChar,
            Key::Control('w') => InputRequest::DeletePrevWord,
            Key::Control('u') => InputRequest::DeleteLine,
            Key::Control('k') => InputRequest::DeleteTillEnd,
            _ => return Ok(()),
        };
        self.input.handle(request);
        if self.text().is_empty() {
            self.loss = None;
        }
        Ok(())
    }

    pub fn has_overflowed(&self) -> bool {
        self.loss == Some(Loss::LineFull)
    }

    /// Returns the line and empties it. It goes into the history, unless it is a join code, a name
    /// or a password.
    pub fn send(&mut self, prompt: Prompt) -> Line {
        let line = Line::typed(self.text(), self.loss != Some(Loss::NotUtf8));
        let is_command = !matches!(prompt, Prompt::Code | Prompt::Name | Prompt::Password);
        let is_new = self.history.front().is_none_or(|last| last != self.text());
        if is_command && is_new && !self.text().trim().is_empty() {
            self.history.push_front(self.text().into());
            self.history.truncate(HISTORY_LINES);
        }
        self.clear();
        line
    }

    pub fn clear(&mut self) {
        // The `Input` is replaced, because it keeps a copy of text that was deleted from it.
        (self.input, self.recalled, self.loss) = (Input::default(), None, None);
    }

    fn recall_older(&mut self) {
        let older = self.recalled.as_ref().map_or(0, |(index, _)| index + 1);
        let Some(line) = self.history.get(older) else { return };
        let draft = self.recalled.take().map_or_else(|| self.input.value().into(), |it| it.1);
        (self.input, self.recalled) = (line.as_str().into(), Some((older, draft)));
    }

    fn recall_newer(&mut self) {
        match self.recalled.take() {
            Some((0, draft)) => self.input = draft.into(),
            Some((index, draft)) => {
                self.input = self.history[index - 1].as_str().into();
                self.recalled = Some((index - 1, draft));
            }
            None => {}
        }
    }
}
