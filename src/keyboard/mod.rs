//! What the keys of a full-screen player ask for: a move, a line, or a look at something else.
//!
//! One key makes a move, so a paste is sent to the input line here, and [`move_guard`] catches
//! the other slips. Nothing here reads a clock: each call is told the time.

#[cfg(any(test, fuzzing))]
pub mod checks;
mod editor;
mod keys;
mod move_guard;
#[cfg(test)]
mod tests;

use std::time::Duration;
use std::{iter, mem};

use tokio::time::Instant;

use crate::model::Prompt;
use crate::view::{Arrow, Binding, InputLine, KeyWarning, Navigation};
use editor::Editor;
use keys::{Key, KeyReader};
use move_guard::{MoveGuard, Verdict};

/// A held key repeats sooner than this, and the parts of a paste or a sequence follow sooner.
const REPEAT_GAP: Duration = Duration::from_millis(120);
/// The letters of a word follow sooner than this.
const TYPING_GAP: Duration = Duration::from_millis(300);
/// No command starts with more letters that are all keys.
const MAX_WORD_START: usize = 3;

/// It has no `Debug` outside tests, since it may hold a password.
#[cfg_attr(any(test, fuzzing), derive(Debug, PartialEq))]
pub enum Request {
    Line(String),
    Navigate(Navigation),
    Redraw,
    Quit,
}

/// What is on the screen, as far as keys depend on it.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub prompt: Prompt,
    pub bindings: &'a [Binding],
    pub is_scene_covered: bool,
}

pub struct Keyboard {
    reader: KeyReader,
    editor: Editor,
    warning: Option<KeyWarning>,
    guard: MoveGuard,
    /// The player has opened the line. It is also open while it has text, and outside a game.
    is_opened: bool,
    last_bytes_came: Instant,
    /// Until then, keys are part of a paste that the terminal did not mark.
    pasting_until: Instant,
    /// More keys came along with the line that was just sent.
    has_keys_behind_line: bool,
    /// The latest run of letters that were taken as moves, and when the last of them came.
    word_start: (String, Instant),
}

impl Keyboard {
    pub fn new(now: Instant) -> Self {
        Self {
            reader: KeyReader::default(),
            editor: Editor::default(),
            warning: None,
            is_opened: false,
            last_bytes_came: now,
            guard: MoveGuard::new(now),
            pasting_until: now,
            has_keys_behind_line: false,
            word_start: (String::new(), now),
        }
    }

    /// Feed it only when [`next_request`](Self::next_request) has none, which bounds what it holds.
    pub fn feed(&mut self, bytes: &[u8], now: Instant) {
        self.reader.feed(bytes);
        self.last_bytes_came = now;
    }

    /// Goes through the keys that have arrived, as far as the first that asks for something.
    pub fn next_request(&mut self, situation: Situation, now: Instant) -> Option<Request> {
        if mem::take(&mut self.has_keys_behind_line) && !situation.bindings.is_empty() {
            self.pasting_until = now + REPEAT_GAP;
        }
        while let Some(key) = self.reader.take() {
            if let Some(request) = self.press(key, situation, now) {
                return Some(request);
            }
        }
        None
    }

    /// When [`wake`](Self::wake) has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        let escape = self.reader.has_escape().then_some(self.last_bytes_came + REPEAT_GAP);
        escape.or(self.guard.deadline())
    }

    /// Acts on a key that nothing has followed.
    pub fn wake(&mut self, situation: Situation, now: Instant) -> Option<Request> {
        self.deadline().filter(|due| *due <= now)?;
        self.reader.end_escape();
        let request = self.next_request(situation, now);
        request.or_else(|| self.guard.make_waiting_move().map(Request::Line))
    }

    /// Call it when the keys have changed meaning. `was` is the prompt before.
    pub fn note_new_scene(&mut self, was: Prompt, is_reply: bool, now: Instant) {
        self.guard.note_change(is_reply, now);
        if was == Prompt::Password {
            self.editor.take();
        }
    }

    pub fn input_line(&self, situation: Situation) -> InputLine {
        let (text, cursor) = self.editor.shown(situation.prompt == Prompt::Password);
        InputLine { is_open: self.is_line_open(situation), text, cursor, warning: self.warning }
    }

    /// What was typed ahead, as a terminal in line mode would have sent it.
    pub fn take_typed_ahead(&mut self) -> String {
        let as_text = |key| match key {
            Key::Char(c) => Some(c),
            Key::Enter => Some('\n'),
            _ => None,
        };
        iter::from_fn(|| self.reader.take()).filter_map(as_text).collect()
    }

    fn is_line_open(&self, situation: Situation) -> bool {
        self.is_opened || !self.editor.text().is_empty() || situation.bindings.is_empty()
    }

    fn press(&mut self, key: Key, situation: Situation, now: Instant) -> Option<Request> {
        let was_interrupted = self.warning.take() == Some(KeyWarning::Interrupted);
        if key != Key::Enter && situation.binding(key).is_none() {
            self.guard.cancel_waiting_move();
        }
        let navigate = |navigation| Some(Request::Navigate(navigation));
        match key {
            Key::Control('c') if was_interrupted => return Some(Request::Quit),
            Key::Control('c') => {
                self.close_line();
                self.warning = Some(KeyWarning::Interrupted);
            }
            Key::Pasted(c) => self.paste(c, situation),
            _ if now < self.pasting_until || self.starts_paste(key, situation) => {
                self.pasting_until = now + REPEAT_GAP;
                self.paste(if let Key::Char(c) = key { c } else { ' ' }, situation);
            }
            Key::Control('d')
                if situation.prompt.game().is_none() && self.editor.text().is_empty() =>
            {
                return Some(Request::Quit);
            }
            Key::Control('l') => return Some(Request::Redraw),
            Key::PageUp | Key::Control('b') => return navigate(Navigation::PageUp),
            Key::PageDown | Key::Control('f') => return navigate(Navigation::PageDown),
            Key::Tab => return navigate(Navigation::ToggleChat),
            Key::Arrow(Arrow::Up) if situation.is_scene_covered => {
                return navigate(Navigation::RowUp);
            }
            Key::Arrow(Arrow::Down) if situation.is_scene_covered => {
                return navigate(Navigation::RowDown);
            }
            Key::Escape => {
                self.close_line();
                return navigate(Navigation::Close);
            }
            _ if self.is_line_open(situation) => return self.press_in_line(key, situation, now),
            // As in line mode, `a` and Enter attack.
            Key::Enter => match self.guard.make_waiting_move() {
                Some(command) => return Some(Request::Line(command)),
                None => self.is_opened = true,
            },
            Key::Char('?') => return Some(Request::Line("help".into())),
            _ => return self.press_in_game(key, situation, now),
        }
        None
    }

    /// Whether a key at a closed line came along with text.
    fn starts_paste(&self, key: Key, situation: Situation) -> bool {
        if self.is_line_open(situation) || !matches!(key, Key::Char(_)) {
            return false;
        }
        let is_text = |key: &Key| {
            matches!(key, Key::Char(_) | Key::Enter) && situation.binding(*key).is_none()
        };
        match self.reader.waiting() {
            rest if *rest == [Key::Enter] => is_text(&key),
            rest => !rest.is_empty() && (is_text(&key) || rest.iter().any(is_text)),
        }
    }

    fn press_in_line(&mut self, key: Key, situation: Situation, now: Instant) -> Option<Request> {
        let is_alone = self.reader.waiting().is_empty();
        match key {
            Key::Enter => {
                let line = self.close_line();
                if !matches!(situation.prompt, Prompt::Code | Prompt::Name | Prompt::Password) {
                    self.editor.remember(&line);
                }
                self.guard.note_line();
                self.has_keys_behind_line = !is_alone;
                return Some(Request::Line(line));
            }
            _ if is_alone && self.guard.is_left_over(key, now) => {}
            Key::Char(c) => self.warning = self.editor.insert(c).err(),
            _ => self.editor.edit(key, situation.prompt == Prompt::Password),
        }
        None
    }

    fn press_in_game(&mut self, key: Key, situation: Situation, now: Instant) -> Option<Request> {
        let Some(binding) = situation.binding(key) else {
            if let Key::Char(c @ '!'..) = key {
                self.open_line_with(c, now);
            }
            return None;
        };
        if let Key::Char(c) = key {
            let mut word = self.take_word_start(now);
            word.push(c);
            word.truncate(MAX_WORD_START + 1);
            self.word_start = (word, now);
        }
        if situation.is_scene_covered {
            // No move is made blind.
            self.guard.note_change(false, now);
            return Some(Request::Navigate(Navigation::Close));
        }
        match self.guard.press(key, binding, now) {
            Verdict::Make(command) => return Some(Request::Line(command)),
            Verdict::Wait => {}
            Verdict::TooSoon => self.warning = Some(KeyWarning::TooSoon),
        }
        None
    }

    /// The line also gets the start of the word that this letter seems to continue.
    fn open_line_with(&mut self, c: char, now: Instant) {
        let mut word = self.take_word_start(now);
        if !c.is_alphabetic() || word.len() > MAX_WORD_START {
            word.clear();
        }
        word.push(c);
        self.warning = word.chars().try_for_each(|c| self.editor.insert(c)).err();
        self.is_opened = true;
    }

    fn take_word_start(&mut self, now: Instant) -> String {
        let (word, last_came) = &mut self.word_start;
        let word = mem::take(word);
        if now < *last_came + TYPING_GAP { word } else { String::new() }
    }

    fn paste(&mut self, c: char, situation: Situation) {
        self.guard.cancel_waiting_move();
        self.is_opened |= !situation.bindings.is_empty();
        self.warning = self.editor.insert(c).err().or(Some(KeyWarning::Pasted));
    }

    fn close_line(&mut self) -> String {
        self.is_opened = false;
        self.editor.take()
    }
}

impl<'a> Situation<'a> {
    fn binding(self, key: Key) -> Option<&'a Binding> {
        let has_key = |binding: &&Binding| match key {
            Key::Char(c) => binding.letter == Some(c.to_ascii_lowercase()),
            Key::Arrow(arrow) => binding.arrow == Some(arrow),
            _ => false,
        };
        // `a` is both west and attack, and only one of them is open.
        self.bindings.iter().filter(has_key).min_by_key(|binding| !binding.is_open)
    }
}
