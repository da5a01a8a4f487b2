//! Decides what each key does in the full screen. The page's `keys.js` follows the same rule:
//!
//! 1. The input line is open or closed. Enter opens it, and Esc or sending closes it.
//! 2. While it is closed, a move's key acts at once, and any other character opens it.
//! 3. After a stop (a turn that changes what keys mean), the key that caused it is ignored until it
//!    has been left alone for [`DEAD_TIME`].

use std::time::Duration;

use tokio::time::Instant;

use super::move_keys::MoveKey;
use crate::command::Command;
use crate::display::keyboard::{Arrow, Editor, Key, Loss};
use crate::messages::{Prompt, Refusal};
use crate::tools::Line;

const DEAD_TIME: Duration = Duration::from_millis(400);

/// Says what a key does, beyond editing the line. It has no `Debug` outside tests, since it may
/// hold a password.
#[cfg_attr(any(test, fuzzing), derive(Debug, PartialEq))]
pub enum KeyEffect {
    Line(Line),
    /// The key has chosen a control. This has its command, and how that would be typed.
    Move(Command, &'static str),
    Navigate(Navigation),
    Redraw,
    Quit,
}

/// Changes what is in view, without involving the session.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Navigation {
    RowUp,
    RowDown,
    PageUp,
    PageDown,
    ToggleChat,
    /// Goes back to the scene and the latest story.
    Close,
}

/// Describes the input line and any warning, for drawing at the bottom of the screen.
#[derive(Default)]
pub struct InputLine {
    pub is_open: bool,
    pub text: String,
    /// This many columns of the text come before the cursor.
    pub cursor: usize,
    /// A warning is shown in place of the list of keys.
    pub warning: Option<KeyWarning>,
}

/// Says why a key did not do what it usually does.
#[derive(Clone, Debug, PartialEq)]
pub enum KeyWarning {
    /// The key caused the last stop, and has not been left alone since.
    Dead,
    Refused(Refusal),
    NoTunnel,
    /// The story or the chat was covering the picture.
    Covered,
    Pasted,
    Lost(Loss),
    Interrupted,
}

/// Describes the parts of the screen that affect what a key does.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub prompt: Prompt,
    /// If there are no moves, the input line is always open.
    pub moves: &'a [MoveKey],
    pub is_scene_covered: bool,
}

/// Applies the rule for keys to one player's keyboard. `FullScreen` gives it each key, and then
/// tells it how the session answered.
#[derive(Default)]
pub struct Keys {
    /// The player has opened the line. It is also open while it has text.
    is_opened: bool,
    /// This key made the move that is waiting for an answer.
    moving: Option<Key>,
    dead: Option<DeadKey>,
    warning: Option<KeyWarning>,
}

/// This key caused the last stop, so it is ignored while the player may still be holding it down.
struct DeadKey {
    key: Key,
    last_pressed: Instant,
}

impl Keys {
    pub fn press(
        &mut self,
        key: Key,
        editor: &mut Editor,
        situation: Situation,
        now: Instant,
    ) -> Option<KeyEffect> {
        self.warning = None;
        self.moving = None;
        if editor.is_second_interrupt(key) {
            return Some(KeyEffect::Quit);
        }
        if let Some(dead) = &mut self.dead
            && dead.key == key
            && now < dead.last_pressed + DEAD_TIME
        {
            dead.last_pressed = now;
            self.warning = Some(KeyWarning::Dead);
            return None;
        }
        if let Some(navigation) = navigation(key, situation) {
            return Some(KeyEffect::Navigate(navigation));
        }
        match key {
            Key::Control('c') => {
                self.close_line(editor);
                self.warning = Some(KeyWarning::Interrupted);
            }
            Key::Control('d') if situation.prompt.game().is_none() && editor.text().is_empty() => {
                return Some(KeyEffect::Quit);
            }
            Key::Control('l') => return Some(KeyEffect::Redraw),
            Key::Escape => {
                self.close_line(editor);
                return Some(KeyEffect::Navigate(Navigation::Close));
            }
            Key::Enter if self.is_line_open(editor, situation) => {
                self.is_opened = false;
                return Some(KeyEffect::Line(editor.send(situation.prompt)));
            }
            _ if self.is_line_open(editor, situation) => self.edit(key, editor, situation),
            _ => return self.press_at_closed_line(key, editor, situation),
        }
        None
    }

    /// Notes how the last move was answered. Returns true if a key's move was refused, in which
    /// case the footer shows the refusal.
    pub fn note_answer(&mut self, refusal: Option<&Refusal>, is_stop: bool, now: Instant) -> bool {
        let Some(key) = self.moving.take() else { return false };
        if is_stop {
            self.dead = Some(DeadKey { key, last_pressed: now });
        }
        self.warning = refusal.cloned().map(KeyWarning::Refused);
        refusal.is_some()
    }

    pub fn input_line(&self, editor: &Editor, situation: Situation) -> InputLine {
        let (text, cursor) = editor.shown(situation.prompt);
        let is_open = self.is_line_open(editor, situation);
        InputLine { is_open, text, cursor, warning: self.warning.clone() }
    }

    fn is_line_open(&self, editor: &Editor, situation: Situation) -> bool {
        self.is_opened || !editor.text().is_empty() || situation.moves.is_empty()
    }

    fn press_at_closed_line(
        &mut self,
        key: Key,
        editor: &mut Editor,
        situation: Situation,
    ) -> Option<KeyEffect> {
        match (move_for(key, situation.moves), key) {
            (Some(_), _) if situation.is_scene_covered => {
                self.warning = Some(KeyWarning::Covered);
                return Some(KeyEffect::Navigate(Navigation::Close));
            }
            (Some(chosen), _) => {
                self.moving = Some(key);
                return Some(KeyEffect::Move(chosen.command.clone(), chosen.line));
            }
            (None, Key::Arrow(_)) => self.warning = Some(KeyWarning::NoTunnel),
            (None, Key::Char('?')) => return Some(KeyEffect::Move(Command::Help(None), "help")),
            (None, Key::Enter | Key::Char('!'..) | Key::Pasted(_)) => {
                self.edit(key, editor, situation);
            }
            (None, _) => {}
        }
        None
    }

    fn edit(&mut self, key: Key, editor: &mut Editor, situation: Situation) {
        // A player who has begun to type is no longer holding a key down.
        self.dead = None;
        self.is_opened = !situation.moves.is_empty();
        let loss = editor.press(key, situation.prompt);
        self.warning = match (loss, key) {
            (Some(loss), _) => Some(KeyWarning::Lost(loss)),
            (None, Key::Pasted(_)) => Some(KeyWarning::Pasted),
            (None, _) => None,
        };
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
    // `a` means both west and attack, and at most one of them is allowed at a time.
    moves.iter().filter(has_key).min_by_key(|choice| !choice.is_allowed)
}
