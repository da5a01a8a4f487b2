//! What the keys of a full-screen player ask for: a move, a line, or a look at something else.
//!
//! One key makes a move, so this is also where a held key, a paste and a key meant for the last
//! screen are kept from making one. It reads no clock: each call is told the time.

#[cfg(any(test, fuzzing))]
pub mod checks;
mod editor;
mod keys;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

use tokio::time::Instant;

use crate::model::Prompt;
use crate::view::{Arrow, Binding, InputLine, KeyWarning, Navigation};
use editor::Editor;
use keys::{Key, KeyReader};

/// A held key repeats sooner than this, and the parts of a paste or a sequence follow sooner.
const REPEAT_GAP: Duration = Duration::from_millis(120);
/// After the keys change meaning, one that comes this soon was meant for the old ones.
const REACTION_TIME: Duration = Duration::from_millis(400);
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
    /// Enter has opened the line. It is also open while it has text, and where no key is a move.
    is_opened: bool,
    last_bytes_came: Instant,
    /// A move that could end the game. It is made once its key has proved to come alone.
    delayed_move: Option<(String, Instant)>,
    /// The key of the move that was last asked for, until a line is sent.
    last_move_key: Option<Key>,
    no_moves_until: Instant,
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
            delayed_move: None,
            last_move_key: None,
            no_moves_until: now,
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
        escape.or(self.delayed_move.as_ref().map(|(_, due)| *due))
    }

    /// Acts on a key that nothing has followed.
    pub fn wake(&mut self, situation: Situation, now: Instant) -> Option<Request> {
        self.deadline().filter(|due| *due <= now)?;
        self.reader.end_escape();
        let request = self.next_request(situation, now);
        request.or_else(|| self.delayed_move.take().map(|(command, _)| Request::Line(command)))
    }

    /// Call it when the keys have changed meaning. `was` is the prompt before.
    pub fn note_new_scene(&mut self, was: Prompt, is_reply: bool, now: Instant) {
        // Whoever sent a line expects a change.
        if !is_reply || self.last_move_key.is_some() {
            self.no_moves_until = now + REACTION_TIME;
        }
        self.delayed_move = None;
        if was == Prompt::Password {
            self.editor.take();
        }
    }

    pub fn input_line(&self, situation: Situation) -> InputLine {
        let (text, cursor) = self.editor.shown(situation.prompt == Prompt::Password);
        InputLine { is_open: self.is_line_open(situation), text, cursor, warning: self.warning }
    }

    fn is_line_open(&self, situation: Situation) -> bool {
        self.is_opened || !self.editor.text().is_empty() || situation.bindings.is_empty()
    }

    fn press(&mut self, key: Key, situation: Situation, now: Instant) -> Option<Request> {
        let was_interrupted = self.warning.take() == Some(KeyWarning::Interrupted);
        let delayed_move = self.delayed_move.take();
        let navigate = |navigation| Some(Request::Navigate(navigation));
        match key {
            Key::Control('c') if was_interrupted => return Some(Request::Quit),
            Key::Control('c') => {
                self.close_line();
                self.warning = Some(KeyWarning::Interrupted);
            }
            Key::Pasted(c) => self.paste(c),
            _ if now < self.pasting_until || self.starts_paste(key, situation) => {
                self.pasting_until = now + REPEAT_GAP;
                self.paste(if let Key::Char(c) = key { c } else { ' ' });
            }
            Key::Control('d') if self.editor.text().is_empty() => return Some(Request::Quit),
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
            Key::Enter if delayed_move.is_some() => {
                return delayed_move.map(|(command, _)| Request::Line(command));
            }
            Key::Enter => self.is_opened = true,
            Key::Char('?') => return Some(Request::Line("help".into())),
            _ => return self.press_in_game(key, delayed_move.is_some(), situation, now),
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
                (self.last_move_key, self.has_keys_behind_line) = (None, !is_alone);
                return Some(Request::Line(line));
            }
            // The key that ended a game is still being pressed.
            _ if is_alone && self.last_move_key == Some(key) && now < self.no_moves_until => {
                self.no_moves_until = self.no_moves_until.max(now + REPEAT_GAP);
            }
            Key::Char(c) => self.warning = self.editor.insert(c).err(),
            _ => self.editor.edit(key, situation.prompt == Prompt::Password),
        }
        None
    }

    fn press_in_game(
        &mut self,
        key: Key,
        follows_at_once: bool,
        situation: Situation,
        now: Instant,
    ) -> Option<Request> {
        let binding = situation.binding(key);
        if let Key::Char(c) = key {
            self.note_letter(c, binding.is_some(), now);
        }
        let binding = binding?;
        if follows_at_once || now < self.no_moves_until {
            self.no_moves_until = self.no_moves_until.max(now + REPEAT_GAP);
            self.warning = Some(KeyWarning::TooSoon);
            return None;
        }
        if situation.is_scene_covered {
            // No move is made blind.
            self.no_moves_until = now + REACTION_TIME;
            return Some(Request::Navigate(Navigation::Close));
        }
        self.last_move_key = Some(key);
        if binding.is_step {
            return Some(Request::Line(binding.command.clone()));
        }
        self.delayed_move = Some((binding.command.clone(), now + REPEAT_GAP));
        None
    }

    /// A letter that is no key opens the line, with the word that it seems to continue.
    fn note_letter(&mut self, c: char, is_key: bool, now: Instant) {
        let (mut word, last_came) = mem::replace(&mut self.word_start, (String::new(), now));
        let is_word = now < last_came + TYPING_GAP && c.is_alphabetic();
        if !is_word || (!is_key && word.len() > MAX_WORD_START) {
            word.clear();
        }
        word.push(c);
        if is_key {
            word.truncate(MAX_WORD_START + 1);
            self.word_start.0 = word;
        } else if c != ' ' {
            self.warning = word.chars().try_for_each(|c| self.editor.insert(c)).err();
        }
    }

    fn paste(&mut self, c: char) {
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
