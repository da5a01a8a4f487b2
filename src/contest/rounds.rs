//! Opens the next round of a contest that repeats.

use jiff::{SignedDuration, Timestamp};

use super::state::Roster;
use super::{ContestError, State};
use crate::game::Seed;
use crate::model::contests::{Contest, Repeat};
use crate::model::series::{Series, SeriesId};

impl State {
    /// Lets the present round be the last.
    pub fn stop_repeating(&mut self, id: i64) -> Result<(), ContestError> {
        let contest = &mut self.live(id)?.contest;
        if contest.repeat.is_none() {
            return Err(ContestError::NotRepeating);
        }
        contest.repeat = None;
        self.note_change(id);
        Ok(())
    }

    /// Returns a round that has opened by itself, once, so that everybody can be told.
    pub fn take_new_round(&mut self) -> Option<i64> {
        self.new_round.take()
    }

    /// Follows a round whose time was up at `deadline` with the one that is due now.
    pub(super) fn turn_round(&mut self, id: i64, repeat: Repeat, deadline: Timestamp) {
        let starts = start_of_round(deadline, repeat.seconds, self.now());
        let Ok(Roster { contest, entrants }) = self.live(id) else { return };
        let mut next = Contest { seconds: repeat.seconds, starts: Some(starts), ..contest.clone() };
        let plan = next.series.plan;
        let secret = Seed(rand::random());
        if entrants.len() == 0 {
            // Nothing of this round is worth keeping, so the next takes its place and its number.
            next.series = Series::new(SeriesId::Contest(id), plan, secret);
            *contest = next;
            self.write_soon();
            return;
        }
        self.end(id, deadline);
        let mut repeat = repeat.next();
        while self.is_name_used(&repeat.round_name()) {
            repeat = repeat.next();
        }
        next.id = self.next_id();
        next.name = repeat.round_name().into();
        next.series = Series::new(SeriesId::Contest(next.id), plan, secret);
        next.repeat = Some(repeat);
        self.new_round = Some(next.id);
        self.insert(next);
    }
}

/// Returns when the round that runs at `now` began, had one followed another since `first`.
fn start_of_round(first: Timestamp, seconds: u32, now: Timestamp) -> Timestamp {
    let elapsed = now.duration_since(first).as_secs();
    let whole_rounds = elapsed - elapsed % i64::from(seconds.max(1));
    first.checked_add(SignedDuration::from_secs(whole_rounds)).unwrap_or(now)
}
