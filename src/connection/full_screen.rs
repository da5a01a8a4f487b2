//! Joins the full screen to its keys, and decides when it is drawn.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::keyboard::{Editor, FullScreenKeys, Key, Request, Situation};
use crate::model::{Message, Prompt, SharedNotice};
use crate::view::{FullScreen, Recipient, Terminal};

/// The least time from one frame to the next, so that no flood is drawn piece by piece.
const GAP_AFTER_KEYS: Duration = Duration::from_millis(10);
const GAP_AFTER_NOTICES: Duration = Duration::from_millis(150);
/// Twice a second, so that the contest's clock skips none.
const GAP_FOR_CLOCK: Duration = Duration::from_millis(500);
/// How long a line of chat keeps its rows in a small window.
const CHAT_TIME: Duration = Duration::from_secs(30);

pub(super) struct FullScreenDisplay {
    screen: FullScreen,
    keys: FullScreenKeys,
    /// The line that is being answered, unless it is a password.
    asked: Option<String>,
    last_frame: Instant,
    /// `None` while the terminal is up to date.
    next_frame: Option<Instant>,
    chat_shown_until: Option<Instant>,
}

impl FullScreenDisplay {
    pub fn new(terminal: Terminal) -> Self {
        let now = Instant::now();
        Self {
            screen: FullScreen::new(terminal),
            keys: FullScreenKeys::default(),
            asked: None,
            last_frame: now,
            next_frame: Some(now),
            chat_shown_until: None,
        }
    }

    pub fn press(&mut self, key: Key, editor: &mut Editor) -> Option<Request> {
        self.draw_after(GAP_AFTER_KEYS);
        let request = self.keys.press(key, editor, situation(&self.screen), Instant::now())?;
        match &request {
            Request::Line(line) if self.screen.prompt() != Prompt::Password => {
                self.asked = Some(line.as_str().into());
            }
            Request::Move(_, line) => self.asked = Some((*line).into()),
            Request::Navigate(navigation) => self.screen.navigate(*navigation),
            _ => {}
        }
        Some(request)
    }

    pub fn reply(&mut self, message: &Message, to: Recipient) {
        let asked = self.asked.take().filter(|line| !line.is_empty());
        let is_stop = self.screen.follow_reply(message, to);
        let refusal = if let Message::Refused(why) = message { Some(why) } else { None };
        if !self.keys.note_answer(refusal, is_stop, Instant::now()) {
            self.screen.tell_reply(message, to, asked.as_deref());
        }
        self.draw_after(GAP_AFTER_KEYS);
    }

    pub fn notices(&mut self, notices: &[Arc<SharedNotice>], to: Recipient) {
        let is_stop = self.screen.notices(notices, to);
        // After a stop the keys mean something else, which the player must see now.
        self.draw_after(if is_stop { GAP_AFTER_KEYS } else { GAP_AFTER_NOTICES });
    }

    pub fn redraw(&mut self) {
        self.screen.forget_what_is_shown();
        self.draw_after(GAP_AFTER_KEYS);
    }

    /// When it is next to be drawn.
    pub fn deadline(&self) -> Option<Instant> {
        self.next_frame.into_iter().chain(self.chat_shown_until).min()
    }

    pub fn frame(&mut self, editor: &Editor, terminal: Terminal, to: Recipient) -> Vec<u8> {
        let now = Instant::now();
        (self.last_frame, self.next_frame) = (now, None);
        self.screen.fit(terminal);
        if self.screen.take_has_new_chat() {
            self.chat_shown_until = Some(now + CHAT_TIME);
        } else if self.chat_shown_until.take_if(|until| *until <= now).is_some() {
            self.screen.put_chat_away();
        }
        if self.screen.has_clock() {
            self.screen.update_scene(to);
            self.draw_after(GAP_FOR_CLOCK);
        }
        self.screen.draw(to.name, &self.keys.input_line(editor, situation(&self.screen)))
    }

    fn draw_after(&mut self, gap: Duration) {
        let due = self.last_frame + gap;
        self.next_frame = Some(self.next_frame.map_or(due, |earlier| earlier.min(due)));
    }
}

fn situation(screen: &FullScreen) -> Situation<'_> {
    Situation {
        prompt: screen.prompt(),
        moves: screen.move_keys(),
        is_scene_covered: screen.is_scene_covered(),
    }
}
