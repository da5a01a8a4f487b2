//! A connection's deadlines, behind one timer.

use std::pin::Pin;
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep_until};

use crate::services::Timeouts;

/// A move must be on disk within 30 seconds. Saving after 20 leaves time for a slow commit.
const SAVE_AFTER: Duration = Duration::from_secs(20);

/// The times at which a connection must save its game or hang up. The connection's loop waits on it
/// alongside input and notices.
pub(super) struct Deadlines {
    /// When the connection is closed: at the login timeout, or after a login at the idle timeout.
    pub hang_up: Instant,
    /// When the game in play must be saved. It is `None` while no save is due.
    pub save: Option<Instant>,
    timer: Pin<Box<Sleep>>,
}

impl Deadlines {
    pub fn new(opened: Instant, timeouts: &Timeouts) -> Self {
        let hang_up = opened + timeouts.login;
        Self { hang_up, save: None, timer: Box::pin(sleep_until(hang_up)) }
    }

    /// Restarts the idle timeout, and schedules a save if one is needed. Call it only after the
    /// login, so that a trickle of input cannot extend the time to log in.
    pub fn note_activity(&mut self, timeouts: &Timeouts, has_unsaved_game: bool) {
        let now = Instant::now();
        self.hang_up = now + timeouts.idle;
        if has_unsaved_game && self.save.is_none() {
            self.save = Some(now + SAVE_AFTER);
        }
    }

    /// Waits for the nearest deadline. It may wake early, because the timer is not reset each time
    /// a deadline moves later.
    pub fn wait(&mut self, display: Option<Instant>) -> impl Future<Output = ()> {
        let nearest = [self.save, display].into_iter().flatten().fold(self.hang_up, Instant::min);
        if self.timer.is_elapsed() || nearest < self.timer.deadline() {
            self.timer.as_mut().reset(nearest);
        }
        self.timer.as_mut()
    }
}
