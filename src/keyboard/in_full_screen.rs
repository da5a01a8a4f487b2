//! Keys in the full screen. The page's `keys.js` follows the same rule:
//!
//! 1. The input line is open or closed. Enter opens it, and Esc or sending closes it.
//! 2. While it is closed, a move's key acts at once, and any other character opens it.
//! 3. After a stop, the key that caused it is dead until it has been left alone for [`DEAD_TIME`].

use std::time::Duration;

use tokio::time::Instant;

use super::{Editor, Key, Request};
use crate::command::Command;
use crate::model::{Prompt, Refusal};
use crate::view::{Arrow, InputLine, KeyWarning, MoveKey, Navigation};

const DEAD_TIME: Duration = Duration::from_millis(400);

/// What is on the screen, as far as keys depend on it.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub prompt: Prompt,
    /// Without any, the line is always open.
    pub moves: &'a [MoveKey],
    pub is_scene_covered: bool,
}

#[derive(Default)]
pub struct FullScreenKeys {
    /// The player has opened the line. It is also open while it has text.
    is_opened: bool,
    /// The key whose move is being answered.
    moving: Option<Key>,
    /// The key that caused the last stop, and when it was last heard of.
    dead: Option<(Key, Instant)>,
    warning: Option<KeyWarning>,
}

impl FullScreenKeys {
    pub fn press(
        &mut self,
        key: Key,
        editor: &mut Editor,
        situation: Situation,
        now: Instant,
    ) -> Option<Request> {
        (self.warning, self.moving) = (None, None);
        if editor.is_second_interrupt(key) {
            return Some(Request::Quit);
        }
        if let Some((dead, heard)) = &mut self.dead
            && *dead == key
            && now < *heard + DEAD_TIME
        {
            (*heard, self.warning) = (now, Some(KeyWarning::Dead));
            return None;
        }
        if let Some(navigation) = navigation(key, situation) {
            return Some(Request::Navigate(navigation));
        }
        match key {
            Key::Control('c') => {
                self.close_line(editor);
                self.warning = Some(KeyWarning::Interrupted);
            }
            Key::Control('d') if situation.prompt.game().is_none() && editor.text().is_empty() => {
                return Some(Request::Quit);
            }
            Key::Control('l') => return Some(Request::Redraw),
            Key::Escape => {
                self.close_line(editor);
                return Some(Request::Navigate(Navigation::Close));
            }
            Key::Enter if self.is_line_open(editor, situation) => {
                self.is_opened = false;
                return Some(Request::Line(editor.send(situation.prompt)));
            }
            _ if self.is_line_open(editor, situation) => self.edit(key, editor, situation),
            _ => return self.press_at_closed_line(key, editor, situation),
        }
        None
    }

    /// Says how the last request was answered. Returns whether the footer tells of it.
    pub fn note_answer(&mut self, refusal: Option<&Refusal>, is_stop: bool, now: Instant) -> bool {
        let Some(key) = self.moving.take() else { return false };
        if is_stop {
            self.dead = Some((key, now));
        }
        self.warning = refusal.cloned().map(KeyWarning::Refused);
        refusal.is_some()
    }

    pub fn input_line(&self, editor: &Editor, situation: Situation) -> InputLine {
        let (text, cursor) = editor.shown(situation.prompt);
        let (is_open, warning) = (self.is_line_open(editor, situation), self.warning.clone());
        InputLine { is_open, text, cursor, warning }
    }

    fn is_line_open(&self, editor: &Editor, situation: Situation) -> bool {
        self.is_opened || !editor.text().is_empty() || situation.moves.is_empty()
    }

    fn press_at_closed_line(
        &mut self,
        key: Key,
        editor: &mut Editor,
        situation: Situation,
    ) -> Option<Request> {
        match (move_for(key, situation.moves), key) {
            (Some(_), _) if situation.is_scene_covered => {
                self.warning = Some(KeyWarning::Covered);
                return Some(Request::Navigate(Navigation::Close));
            }
            (Some(chosen), _) => {
                self.moving = Some(key);
                return Some(Request::Move(chosen.command.clone(), chosen.line));
            }
            (None, Key::Arrow(_)) => self.warning = Some(KeyWarning::NoTunnel),
            (None, Key::Char('?')) => return Some(Request::Move(Command::Help(None), "help")),
            (None, Key::Enter | Key::Char('!'..) | Key::Pasted(_)) => {
                self.edit(key, editor, situation)
            }
            (None, _) => {}
        }
        None
    }

    fn edit(&mut self, key: Key, editor: &mut Editor, situation: Situation) {
        // Whoever has begun to type is no longer holding a key down.
        (self.is_opened, self.dead) = (!situation.moves.is_empty(), None);
        let paste = matches!(key, Key::Pasted(_)).then_some(KeyWarning::Pasted);
        self.warning = editor.press(key, situation.prompt).err().or(paste);
    }

    fn close_line(&mut self, editor: &mut Editor) {
        self.is_opened = false;
        editor.clear();
    }
}

fn navigation(key: Key, situation: Situation) -> Option<Navigation> {
    Some(match key {
        Key::PageUp | Key::Control('b') => Navigation::PageUp,
        Key::PageDown | Key::Control('f') => Navigation::PageDown,
        Key::WheelUp => Navigation::RowUp,
        Key::WheelDown => Navigation::RowDown,
        Key::Arrow(Arrow::Up) if situation.is_scene_covered => Navigation::RowUp,
        Key::Arrow(Arrow::Down) if situation.is_scene_covered => Navigation::RowDown,
        Key::Tab => Navigation::ToggleChat,
        _ => return None,
    })
}

fn move_for(key: Key, moves: &[MoveKey]) -> Option<&MoveKey> {
    let has_key = |choice: &&MoveKey| match key {
        Key::Char(c) => choice.letter == Some(c.to_ascii_lowercase()),
        Key::Arrow(arrow) => choice.arrow == Some(arrow),
        _ => false,
    };
    // `a` is both west and attack, and at most one of them is open.
    moves.iter().filter(has_key).min_by_key(|choice| !choice.is_open)
}
