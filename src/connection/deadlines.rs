//! A connection's deadlines, folded into one alarm.
//!
//! The alarm notifies the connection, as a notice does, so no timer is polled for each command.

use std::pin::Pin;
use std::task::{Context, Waker};
use std::time::Duration;

use tokio::time::{Instant, Sleep, sleep_until};

use crate::services::Timeouts;

/// Leaves time for a slow commit within the 30 seconds that are promised.
const SAVE_AFTER: Duration = Duration::from_secs(20);

pub(super) struct Deadlines {
    /// The end of the time to log in, and after that the end of the time to be idle.
    pub hang_up: Instant,
    pub save: Option<Instant>,
    alarm: Option<Alarm>,
    waker: Waker,
}

struct Alarm {
    at: Instant,
    timer: Pin<Box<Sleep>>,
}

impl Deadlines {
    pub fn new(timeouts: &Timeouts, waker: Waker) -> Self {
        Self { hang_up: Instant::now() + timeouts.login, save: None, alarm: None, waker }
    }

    /// Only a logged-in player's activity counts, so a byte a minute buys no time before the login.
    pub fn note_activity(&mut self, timeouts: &Timeouts, has_unsaved_game: bool) {
        let now = Instant::now();
        self.hang_up = now + timeouts.idle;
        if has_unsaved_game {
            self.save.get_or_insert_with(|| now + SAVE_AFTER);
        }
    }

    /// The alarm is left alone when the deadline moves later, as it does with every command.
    pub fn set_alarm(&mut self) {
        let at = self.save.map_or(self.hang_up, |save| save.min(self.hang_up));
        if self.alarm.as_ref().is_none_or(|alarm| at < alarm.at) {
            let alarm = self.alarm.insert(Alarm { at, timer: Box::pin(sleep_until(at)) });
            if alarm.has_expired(&self.waker) {
                self.waker.wake_by_ref();
            }
        }
    }

    /// Whether the alarm has gone off. Ask at every wake-up: tokio may wake only to be asked again.
    pub fn take_alarm(&mut self) -> bool {
        self.alarm.take_if(|alarm| alarm.has_expired(&self.waker)).is_some()
    }
}

impl Alarm {
    fn has_expired(&mut self, waker: &Waker) -> bool {
        self.timer.as_mut().poll(&mut Context::from_waker(waker)).is_ready()
    }
}
