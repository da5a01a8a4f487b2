//! Joins the full screen to its keyboard, and decides when it is drawn.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::{Input, Link};
use crate::keyboard::{Keyboard, Request, Situation};
use crate::model::{Line, Message, Prompt, SharedNotice};
use crate::view::{FullScreen, Recipient, Terminal};

/// The least time from one frame to the next, so that no flood is drawn piece by piece.
const GAP_AFTER_KEYS: Duration = Duration::from_millis(10);
const GAP_AFTER_NOTICES: Duration = Duration::from_millis(150);
/// Twice a second, so that the contest's clock skips none.
const GAP_FOR_CLOCK: Duration = Duration::from_millis(500);

pub(super) struct FullScreenDisplay {
    screen: FullScreen,
    keyboard: Keyboard,
    /// The line that is being answered, unless it is a password.
    asked: Option<String>,
    last_frame: Instant,
    /// `None` while the terminal is up to date.
    next_frame: Option<Instant>,
}

impl FullScreenDisplay {
    pub fn new(terminal: Terminal) -> Self {
        let now = Instant::now();
        Self {
            screen: FullScreen::new(terminal),
            keyboard: Keyboard::new(now),
            asked: None,
            last_frame: now,
            next_frame: Some(now),
        }
    }

    /// The next input that is for the session. Keys that are for the screen are dealt with here.
    pub fn take_input(&mut self, link: &mut impl Link) -> Option<Input> {
        loop {
            let (situation, now) = (situation(&self.screen), Instant::now());
            let request = match self.keyboard.next_request(situation, now) {
                Some(request) => request,
                None => match link.take_input() {
                    Some(Input::Keys(bytes)) => {
                        self.keyboard.feed(&bytes, now);
                        self.draw_after(GAP_AFTER_KEYS);
                        continue;
                    }
                    Some(other) => return Some(other),
                    None => self.keyboard.wake(situation, now)?,
                },
            };
            self.draw_after(GAP_AFTER_KEYS);
            match request {
                Request::Line(typed) => {
                    let line = Line::clean(typed.as_bytes());
                    let is_shown = self.screen.prompt() != Prompt::Password && !typed.is_empty();
                    self.asked = is_shown.then(|| line.as_str().into());
                    return Some(Input::Line(line));
                }
                Request::Navigate(navigation) => self.screen.navigate(navigation),
                Request::Redraw => return Some(Input::Redraw),
                Request::Quit => return Some(Input::Quit),
            }
        }
    }

    pub fn reply(&mut self, message: &Message, recipient: Recipient) {
        let asked = self.asked.take();
        self.change(true, |screen| screen.reply(message, recipient, asked.as_deref()));
        self.draw_after(GAP_AFTER_KEYS);
    }

    pub fn notices(&mut self, notices: &[Arc<SharedNotice>], to: Recipient) {
        self.change(false, |screen| screen.notices(notices, to));
        self.draw_after(GAP_AFTER_NOTICES);
    }

    pub fn take_typed_ahead(&mut self) -> String {
        self.keyboard.take_typed_ahead()
    }

    pub fn redraw(&mut self) {
        self.screen.forget_what_is_shown();
        self.draw_after(GAP_AFTER_KEYS);
    }

    /// When it next has something to do, if no input comes.
    pub fn deadline(&self) -> Option<Instant> {
        [self.next_frame, self.keyboard.deadline()].into_iter().flatten().min()
    }

    pub fn is_frame_due(&self) -> bool {
        self.next_frame.is_some_and(|due| due <= Instant::now())
    }

    pub fn frame(&mut self, terminal: Terminal, to: Recipient) -> Vec<u8> {
        self.screen.fit(terminal);
        (self.last_frame, self.next_frame) = (Instant::now(), None);
        if self.screen.has_clock() {
            self.change(false, |screen| screen.update_scene(to));
            self.draw_after(GAP_FOR_CLOCK);
        }
        let line = self.keyboard.input_line(situation(&self.screen));
        self.screen.draw(to.name, &line)
    }

    fn change(&mut self, is_reply: bool, change: impl FnOnce(&mut FullScreen)) {
        let (scene, prompt) = (self.screen.scene_id(), self.screen.prompt());
        change(&mut self.screen);
        if self.screen.scene_id() != scene {
            self.keyboard.note_new_scene(prompt, is_reply, Instant::now());
            // The time to react has begun, so the player must see the change now.
            self.draw_after(GAP_AFTER_KEYS);
        }
    }

    fn draw_after(&mut self, gap: Duration) {
        let due = self.last_frame + gap;
        self.next_frame = Some(self.next_frame.map_or(due, |earlier| earlier.min(due)));
    }
}

fn situation(screen: &FullScreen) -> Situation<'_> {
    Situation {
        prompt: screen.prompt(),
        bindings: screen.bindings(),
        is_scene_covered: screen.is_scene_covered(),
    }
}
