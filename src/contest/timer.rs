//! The task that wakes the contests when one is due to start or end, and then their players.
//!
//! It ends nothing by itself. Each `Contests::with` calls `State::advance`, which ends a contest
//! that is due, and this task makes such a call in time. The sessions that it wakes then read the
//! contest in `session/contest_news.rs`.

use std::time::Duration;

use tokio::time::timeout;

use super::{Contests, State};
use crate::hub::Hub;
use crate::messages::{ContestNews, Notice};
use crate::model::contests::Phase;
use crate::model::names::Name;

/// A change of the machine's date, and of an entrant's place, is noticed within this time.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

impl Contests {
    /// Runs the timer for as long as the server runs. Each session that it wakes reads the contest
    /// for itself, so there is no message that could be dropped.
    pub async fn keep_time(&self, hub: &Hub) {
        let mut news = self.subscribe();
        let mut last_final = None;
        let mut last_wins = 0;
        loop {
            if self.store.can_write() {
                self.with(State::note_date);
            }
            if let Some(id) = self.with(State::take_new_round)
                && let Some(status) = self.status(id, None)
            {
                hub.broadcast(Notice::Contest(Box::new(ContestNews::Opened(status))));
            }
            // The winner is announced only once the last result has reached the disk.
            let now_final = self.last_final();
            if now_final != last_final {
                last_final = now_final;
                self.news.send_replace(());
            }
            let moved = self.with(|state| entrants_if_moved(state, &mut last_wins));
            for presence in moved.iter().filter_map(|name| hub.find(name)) {
                presence.handle.notify();
            }
            let wait = self.with(|state| time_to_wait(state));
            let has_news = timeout(wait, news.changed()).await.is_ok();
            if has_news {
                hub.notify_everybody();
            }
        }
    }

    /// Writes down how far a running contest has come. The server calls it as it stops.
    pub fn note_stop(&self) {
        self.with(|state| {
            if let Some(contest) = state.current()
                && self.store.can_write()
            {
                state.write_contest(contest.id);
            }
        });
    }

    /// Returns the last contest to have ended, once all its results are on disk.
    fn last_final(&self) -> Option<i64> {
        let id = self.with(|state| {
            let last_ended = state.all().rfind(|contest| contest.ended.is_some());
            last_ended.map(|contest| contest.id)
        })?;
        (!self.store.has_unwritten_results(id)).then_some(id)
    }
}

/// Returns the entrants to wake: all of them if the total of wins has changed, and otherwise none,
/// since only wins decide places.
fn entrants_if_moved(state: &State, last_wins: &mut u64) -> Vec<Name> {
    let Some(entrants) = state.latest().and_then(|contest| state.entrants(contest.id)) else {
        return Vec::new();
    };
    let wins: u64 = entrants.tallies().map(|tally| u64::from(tally.wins)).sum();
    if wins == *last_wins {
        return Vec::new();
    }
    *last_wins = wins;
    entrants.names()
}

/// Returns the time until the latest contest starts or ends, but at most `LONGEST_WAIT`.
fn time_to_wait(state: &State) -> Duration {
    let next = state.latest().and_then(|contest| match state.phase(contest) {
        Phase::Countdown => contest.starts,
        Phase::Running => contest.deadline(),
        Phase::Open | Phase::Over => None,
    });
    let Some(next) = next else { return LONGEST_WAIT };
    next.duration_since(state.now()).unsigned_abs().min(LONGEST_WAIT)
}
