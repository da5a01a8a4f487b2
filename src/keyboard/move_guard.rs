//! Decides whether the key of a move was meant.
//!
//! | A slip | Shows by | So |
//! |---|---|---|
//! | A key for the last screen | Coming just after a change | Keys do nothing for [`REACTION_TIME`] |
//! | A held key | Its repeat | A move waits, and the repeat cancels it |
//! | The start of a word | The next letter | A move waits, and the letter cancels it |
//!
//! A quest's step never waits, since by itself it cannot end a game.

use std::time::Duration;

use tokio::time::Instant;

use super::keys::Key;
use super::{REPEAT_GAP, TYPING_GAP};
use crate::view::Binding;

const REACTION_TIME: Duration = Duration::from_millis(400);

pub struct MoveGuard {
    waiting: Option<WaitingMove>,
    /// The key of the last move, until a line is sent.
    last_key: Option<Key>,
    /// That key has made a move on this very screen, as in a run of attacks.
    is_last_key_proven: bool,
    no_moves_until: Instant,
}

struct WaitingMove {
    key: Key,
    command: String,
    pressed: Instant,
    due: Instant,
}

pub enum Verdict {
    Make(String),
    Wait,
    TooSoon,
}

impl MoveGuard {
    pub fn new(now: Instant) -> Self {
        Self { waiting: None, last_key: None, is_last_key_proven: false, no_moves_until: now }
    }

    pub fn press(&mut self, key: Key, binding: &Binding, now: Instant) -> Verdict {
        // A letter may be tapped quickly on purpose. The arrow of a tunnel never is.
        let gap = if let Key::Char(_) = key { REPEAT_GAP } else { TYPING_GAP };
        match &self.waiting {
            Some(first) if first.key == key && now >= first.pressed + gap => {
                return self.make_waiting_move().map_or(Verdict::Wait, Verdict::Make);
            }
            None if now >= self.no_moves_until => {}
            _ => {
                self.waiting = None;
                self.no_moves_until = self.no_moves_until.max(now + gap);
                return Verdict::TooSoon;
            }
        }
        self.is_last_key_proven &= self.last_key.replace(key) == Some(key);
        let command = binding.command.clone();
        if binding.is_step {
            return Verdict::Make(command);
        }
        let due = now + if self.is_last_key_proven { REPEAT_GAP } else { TYPING_GAP };
        self.waiting = Some(WaitingMove { key, command, pressed: now, due });
        Verdict::Wait
    }

    /// When the waiting move has waited long enough.
    pub fn deadline(&self) -> Option<Instant> {
        self.waiting.as_ref().map(|waiting| waiting.due)
    }

    pub fn make_waiting_move(&mut self) -> Option<String> {
        let command = self.waiting.take()?.command;
        self.is_last_key_proven = true;
        Some(command)
    }

    pub fn cancel_waiting_move(&mut self) {
        self.waiting = None;
    }

    /// Whether the key that ended a game is still being pressed.
    pub fn is_left_over(&mut self, key: Key, now: Instant) -> bool {
        let is_left_over = self.last_key == Some(key) && now < self.no_moves_until;
        if is_left_over {
            self.no_moves_until = self.no_moves_until.max(now + REPEAT_GAP);
        }
        is_left_over
    }

    pub fn note_line(&mut self) {
        self.last_key = None;
    }

    pub fn note_change(&mut self, is_reply: bool, now: Instant) {
        // Whoever sent a line expects a change.
        if !is_reply || self.last_key.is_some() {
            self.no_moves_until = now + REACTION_TIME;
        }
        (self.waiting, self.is_last_key_proven) = (None, false);
    }
}
