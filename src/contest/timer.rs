//! The task that starts and ends contests on time, and wakes the players affected.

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
        let (mut news, mut last_final, mut wins) = (self.subscribe(), None, 0);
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
            if std::mem::replace(&mut last_final, now_final) != now_final {
                self.news.send_replace(());
            }
            let moved = self.with(|state| entrants_if_moved(state, &mut wins));
            moved.iter().filter_map(|name| hub.find(name)).for_each(|it| it.handle.notify());
            if timeout(self.with(|state| wait(state)), news.changed()).await.is_ok() {
                hub.notify_everybody();
            }
        }
    }

    /// Writes down how far a running contest has come. The server calls it as it stops.
    pub fn note_stop(&self) {
        self.with(|state| {
            let live = state.all().next_back().filter(|it| it.ended.is_none()).map(|it| it.id);
            live.filter(|_| self.store.can_write()).inspect(|&id| state.write_contest(id));
        });
    }

    fn last_final(&self) -> Option<i64> {
        let id = self.with(|state| state.all().rfind(|it| it.ended.is_some()).map(|it| it.id))?;
        (!self.store.has_unwritten_results(id)).then_some(id)
    }
}

/// Returns the entrants to wake: all of them if the total of wins has changed, and otherwise none,
/// since only wins decide places.
fn entrants_if_moved(state: &State, wins: &mut u64) -> Vec<Name> {
    let Some(entrants) = state.all().next_back().and_then(|it| state.entrants(it.id)) else {
        return Vec::new();
    };
    let now = entrants.tallies().map(|tally| u64::from(tally.wins)).sum();
    if std::mem::replace(wins, now) == now { Vec::new() } else { entrants.names() }
}

/// Returns the time until the latest contest starts or ends, but at most `LONGEST_WAIT`.
fn wait(state: &State) -> Duration {
    let next = state.all().next_back().and_then(|contest| match state.phase(contest) {
        Phase::Countdown => contest.starts,
        Phase::Running => contest.deadline(),
        Phase::Open | Phase::Over => None,
    });
    next.map_or(LONGEST_WAIT, |at| at.duration_since(state.now()).unsigned_abs().min(LONGEST_WAIT))
}
