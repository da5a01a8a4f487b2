//! The input line, with its history.

use std::collections::VecDeque;

use tui_input::{Input, InputRequest};

use super::keys::Key;
use crate::model::MAX_LINE_BYTES;
use crate::view::{Arrow, KeyWarning};

const HISTORY_LINES: usize = 30;

#[derive(Default)]
pub struct Editor {
    input: Input,
    /// Newest first.
    history: VecDeque<String>,
    /// While an earlier line is shown: which one, and what was being typed before.
    recalled: Option<(usize, String)>,
}

impl Editor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The text as it may be shown, and how many columns of it come before the cursor.
    pub fn shown(&self, is_secret: bool) -> (String, usize) {
        if is_secret {
            return ("*".repeat(self.text().chars().count()), self.input.cursor());
        }
        (self.text().into(), self.input.visual_cursor())
    }

    pub fn insert(&mut self, c: char) -> Result<(), KeyWarning> {
        if c == char::REPLACEMENT_CHARACTER {
            return Err(KeyWarning::NotUtf8);
        }
        if self.text().len() + c.len_utf8() > MAX_LINE_BYTES {
            return Err(KeyWarning::LineFull);
        }
        self.input.handle(InputRequest::InsertChar(c));
        Ok(())
    }

    /// Moves the cursor, deletes or recalls. Any other key does nothing.
    pub fn edit(&mut self, key: Key, is_secret: bool) {
        let request = match key {
            Key::Arrow(Arrow::Up) if !is_secret => return self.recall_older(),
            Key::Arrow(Arrow::Down) if !is_secret => return self.recall_newer(),
            Key::Arrow(Arrow::Left) => InputRequest::GoToPrevChar,
            Key::Arrow(Arrow::Right) => InputRequest::GoToNextChar,
            Key::Home | Key::Control('a') => InputRequest::GoToStart,
            Key::End | Key::Control('e') => InputRequest::GoToEnd,
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete | Key::Control('d') => InputRequest::DeleteNextChar,
            Key::Control('w') => InputRequest::DeletePrevWord,
            Key::Control('u') => InputRequest::DeleteLine,
            Key::Control('k') => InputRequest::DeleteTillEnd,
            _ => return,
        };
        self.input.handle(request);
    }

    pub fn take(&mut self) -> String {
        self.recalled = None;
        // A new one, since an `Input` keeps what was deleted from it.
        std::mem::take(&mut self.input).into()
    }

    pub fn remember(&mut self, line: &str) {
        if !line.trim().is_empty() && self.history.front().is_none_or(|last| last != line) {
            self.history.push_front(line.into());
            self.history.truncate(HISTORY_LINES);
        }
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
