//! A connection's deadlines, behind one timer.

use std::pin::Pin;
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep_until};

use crate::session::Timeouts;

/// Leaves time for a slow commit within the 30 seconds that are promised.
const SAVE_AFTER: Duration = Duration::from_secs(20);

pub(super) struct Deadlines {
    /// The end of the time to log in, and after that the end of the time to be idle.
    pub hang_up: Instant,
    /// When the game in play must be saved. `None` while it has no unsaved move.
    pub save: Option<Instant>,
    timer: Pin<Box<Sleep>>,
}

impl Deadlines {
    pub fn new(opened: Instant, timeouts: &Timeouts) -> Self {
        let hang_up = opened + timeouts.login;
        Self { hang_up, save: None, timer: Box::pin(sleep_until(hang_up)) }
    }

    /// Only a logged-in player's activity counts, so a byte a minute buys no time before that.
    pub fn note_activity(&mut self, timeouts: &Timeouts, has_unsaved_game: bool) {
        let now = Instant::now();
        self.hang_up = now + timeouts.idle;
        if has_unsaved_game {
            self.save.get_or_insert(now + SAVE_AFTER);
        }
    }

    /// Waits for the nearest deadline, or less: the timer is not moved each time one gets later.
    pub fn wait(&mut self, display: Option<Instant>) -> impl Future<Output = ()> {
        let nearest = [self.save, display].into_iter().flatten().fold(self.hang_up, Instant::min);
        if self.timer.is_elapsed() || nearest < self.timer.deadline() {
            self.timer.as_mut().reset(nearest);
        }
        self.timer.as_mut()
    }
}
