//! A connection's deadlines, folded into one so that it needs one timer.

use std::time::Duration;

use tokio::time::Instant;

/// Leaves time for a slow commit within the 30 seconds that are promised.
const SAVE_AFTER: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    pub login: Duration,
    pub idle: Duration,
    pub write: Duration,
}

pub(super) struct Deadlines {
    /// The end of the time to log in, and after that the end of the time to be idle.
    pub hang_up: Instant,
    pub save: Option<Instant>,
}

impl Deadlines {
    pub fn new(timeouts: &Timeouts) -> Self {
        Self { hang_up: Instant::now() + timeouts.login, save: None }
    }

    /// Only a logged-in player's activity counts, so a byte a minute buys no time at the door.
    pub fn note_activity(&mut self, timeouts: &Timeouts, has_unsaved_game: bool) {
        let now = Instant::now();
        self.hang_up = now + timeouts.idle;
        if has_unsaved_game {
            self.save.get_or_insert(now + SAVE_AFTER);
        }
    }

    pub fn next(&self) -> Instant {
        self.save.map_or(self.hang_up, |save| save.min(self.hang_up))
    }
}
