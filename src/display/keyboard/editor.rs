//! Edits the input line and keeps its history.

use std::collections::VecDeque;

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
    recalled: Option<Recalled>,
    loss: Option<Loss>,
    /// Ctrl-C was the last key.
    was_interrupted: bool,
}

/// Says which earlier line is being shown.
struct Recalled {
    /// This is the line's place in the history.
    index: usize,
    /// The player had typed this before recalling a line.
    draft: String,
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
        let is_second = is_interrupt && self.was_interrupted;
        self.was_interrupted = is_interrupt;
        is_second
    }

    /// Inserts, moves the cursor, deletes or recalls. Any other key does nothing. If the key could
    /// not be taken as it was typed, this returns the reason.
    pub fn press(&mut self, key: Key, prompt: Prompt) -> Option<Loss> {
        let request = match key {
            Key::Char(c) | Key::Pasted(c) if self.text().len() + c.len_utf8() <= MAX_LINE_BYTES => {
                InputRequest::InsertChar(c)
            }
            Key::Char(_) | Key::Pasted(_) => {
                self.loss = Some(Loss::LineFull);
                return self.loss;
            }
            Key::Unreadable(byte) => {
                // `Line::clean` says why a password's bytes are read as Latin-1.
                if prompt == Prompt::Password && byte >= 0xa0 {
                    let loss = self.press(Key::Char(byte.into()), prompt);
                    if loss.is_some() {
                        return loss;
                    }
                }
                self.loss = Some(Loss::NotUtf8);
                return self.loss;
            }
            Key::Arrow(Arrow::Up) if prompt != Prompt::Password => {
                self.recall_older();
                return None;
            }
            Key::Arrow(Arrow::Down) if prompt != Prompt::Password => {
                self.recall_newer();
                return None;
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
            _ => return None,
        };
        self.input.handle(request);
        if self.text().is_empty() {
            self.loss = None;
        }
        None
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
        self.input = Input::default();
        self.recalled = None;
        self.loss = None;
    }

    fn recall_older(&mut self) {
        let index = self.recalled.as_ref().map_or(0, |recalled| recalled.index + 1);
        let Some(line) = self.history.get(index) else { return };
        let draft = match self.recalled.take() {
            Some(recalled) => recalled.draft,
            None => self.input.value().into(),
        };
        self.input = line.as_str().into();
        self.recalled = Some(Recalled { index, draft });
    }

    fn recall_newer(&mut self) {
        let Some(Recalled { index, draft }) = self.recalled.take() else { return };
        if index == 0 {
            self.input = draft.into();
        } else {
            self.input = self.history[index - 1].as_str().into();
            self.recalled = Some(Recalled { index: index - 1, draft });
        }
    }
}
