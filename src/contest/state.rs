//! The rules of contests, as a state machine that does no I/O.
//!
//! The caller tells it the time with [`State::advance`], makes a request, and then takes the
//! [`Effects`]. A request that is refused changes nothing.
//!
//! This file takes a contest from its opening to its end. The requests about who is in it are in
//! `entries`, and those about their games are in `games`.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::entrants::{Entrants, Member};
use super::{ContestError, NewContest};
use crate::game::Cause;
use crate::model::contests::{Contest, Phase, Repeat, StoredContest, StoredContests};
use crate::model::names::Name;
use crate::model::play::{Finished, Save, Slot};
use crate::model::series::{Series, SeriesId};
use crate::store::Write;
use crate::tools::Now;

/// Holds every contest by its id, and applies the rules to them. Only the latest can be open or
/// running. Sessions and the host's commands reach it through `Contests::with`.
pub struct State {
    pub(super) contests: BTreeMap<i64, Roster>,
    /// No id is used twice, even if its contest was cancelled.
    last_id: i64,
    pub(super) now: Now,
    /// The machine's date when the latest contest was last written. It is `Timestamp::MIN` while a
    /// write is owed.
    pub(super) written: Timestamp,
    /// This round has opened by itself, and nobody has been told yet.
    pub(super) new_round: Option<i64>,
    pub(super) effects: Effects,
}

/// One contest, with everybody who is in it.
pub(super) struct Roster {
    pub contest: Contest,
    pub entrants: Entrants,
}

/// What the caller has to do after a request.
#[derive(Default)]
pub struct Effects {
    pub writes: Vec<Write>,
    /// Whether players must be told of a change that they did not make themselves.
    pub has_news: bool,
}

pub(super) type Changed<T = ()> = Result<T, ContestError>;

impl State {
    /// Rebuilds the state from the stored contests.
    pub fn load(StoredContests { all, last_id, saves }: StoredContests, now: Now) -> Self {
        let mut contests = BTreeMap::new();
        for StoredContest { contest, written, entries } in all {
            // A date before the last write is wrong, as on a machine with no clock battery. The
            // contest then resumes from the latest moment that it can have reached.
            let reached = match written {
                Some(written) if now.date < written && contest.ended.is_none() => {
                    later(written, write_interval(&contest))
                }
                _ => now.date,
            };
            let entrants = Entrants::new(&contest, entries);
            let contest = contest.shifted(now.steady.duration_since(reached));
            contests.insert(contest.id, Roster { contest, entrants });
        }
        let mut state = Self {
            contests,
            last_id,
            now,
            written: Timestamp::MIN,
            new_round: None,
            effects: Effects::default(),
        };
        for (name, save) in saves {
            state.load_save(name, save);
        }
        let ids: Vec<_> = state.contests.keys().copied().collect();
        for id in ids {
            state.end_if_due(id);
        }
        state
    }

    /// Gives a stored save back to its entrant. The database may hold a save whose entry is gone,
    /// which is deleted, or one whose contest is over, which counts as a loss.
    fn load_save(&mut self, name: Name, save: Save) {
        let id = save.mode.contest().unwrap_or(0);
        let number = save.mode.series_game().map(|game| u32::from(game.number));
        let member = self.contests.get_mut(&id).and_then(|roster| roster.entrants.get_mut(&name));
        let is_their_next_game =
            |member: &&mut Member| number == Some(member.entry.tally.games + 1);
        let Some(member) = member.filter(is_their_next_game) else {
            self.effects.writes.push(Write::Save(name, Slot::Contest, None));
            return;
        };
        member.game = Some(Box::new(save.clone()));
        if self.live(id).is_err() {
            self.count(id, &name, save, Cause::Time);
        }
    }

    /// Lets time pass, which may start or end the latest contest.
    pub fn advance(&mut self, now: Now) {
        let before = self.now.steady;
        self.now = Now { steady: before.max(now.steady), ..now };
        let Some(contest) = self.latest() else { return };
        let id = contest.id;
        let has_phase_changed = contest.phase(before) != self.phase(contest);
        if contest.deadline().is_some_and(|deadline| deadline <= self.now.steady) {
            self.end_if_due(id);
        } else if has_phase_changed {
            self.note_change(id);
        }
    }

    pub fn take_effects(&mut self) -> Effects {
        mem::take(&mut self.effects)
    }

    /// Writes the running contest again if the date has moved, since the next start has only the
    /// stored times to go by.
    pub fn note_date(&mut self) {
        let Some(contest) = self.latest() else { return };
        let has_moved = self.now.date.duration_since(self.written).abs() >= write_interval(contest);
        if has_moved && matches!(self.phase(contest), Phase::Countdown | Phase::Running) {
            self.write_contest(contest.id);
        }
    }

    pub fn open(&mut self, new: NewContest) -> Changed<i64> {
        let NewContest { name, plan, secret, seconds, rules, group, is_repeated } = new;
        if let Some(live) = self.all().find(|contest| contest.ended.is_none()) {
            return Err(ContestError::NotOver(live.name.to_string()));
        }
        if self.is_name_used(&name) {
            return Err(ContestError::NameUsed(name));
        }
        let id = self.next_id();
        let name: Arc<str> = name.into();
        self.insert(Contest {
            id,
            repeat: is_repeated.then(|| Repeat { name: name.clone(), number: 1, seconds }),
            name,
            series: Series::new(SeriesId::Contest(id), plan, secret),
            seconds,
            rules,
            group,
            starts: rules.is_drop_in.then_some(self.now.steady),
            ended: None,
        });
        Ok(id)
    }

    pub(super) fn next_id(&mut self) -> i64 {
        self.last_id += 1;
        self.last_id
    }

    pub(super) fn insert(&mut self, contest: Contest) {
        let id = contest.id;
        let entrants = Entrants::new(&contest, Vec::new());
        self.contests.insert(id, Roster { contest, entrants });
        self.note_change(id);
    }

    pub fn start(&mut self, id: i64, countdown: u32) -> Changed {
        let starts = later(self.now.steady, SignedDuration::from_secs(countdown.into()));
        let Roster { contest, entrants } = self.live(id)?;
        if contest.starts.is_some() {
            return Err(ContestError::Started);
        }
        if entrants.len() == 0 {
            return Err(ContestError::NoEntrants);
        }
        contest.starts = Some(starts);
        self.note_change(id);
        Ok(())
    }

    pub fn extend(&mut self, id: i64, added: u32) -> Changed {
        let contest = &mut self.live(id)?.contest;
        let seconds = contest.seconds.checked_add(added).ok_or(ContestError::TooLong)?;
        if seconds > Contest::MAX_SECONDS {
            return Err(ContestError::TooLong);
        }
        contest.seconds = seconds;
        self.note_change(id);
        Ok(())
    }

    pub fn stop(&mut self, id: i64) -> Changed {
        let contest = &mut self.live(id)?.contest;
        if contest.starts.is_none() {
            return Err(ContestError::NotStarted);
        }
        self.end(id, self.now.steady);
        Ok(())
    }

    /// Removes a contest with its games, even if it is over.
    pub fn delete(&mut self, id: i64) -> Changed {
        for name in self.entrants(id).ok_or(ContestError::NoContest)?.names() {
            self.take_out(id, &name)?;
        }
        self.contests.remove(&id);
        self.effects.writes.push(Write::RemoveContest(id));
        self.effects.has_news = true;
        Ok(())
    }

    /// Ends a contest whose time is up, or whose entrants have all finished.
    pub(super) fn end_if_due(&mut self, id: i64) {
        let now = self.now.steady;
        let Ok(Roster { contest, entrants }) = self.live(id) else { return };
        let games = u32::from(contest.series.plan.games());
        let can_more_come = contest.rules.is_drop_in || entrants.len() == 0;
        let are_all_done = !can_more_come && entrants.tallies().all(|tally| tally.games >= games);
        let passed_deadline = contest.deadline().filter(|&deadline| deadline <= now);
        match (passed_deadline, contest.repeat.clone()) {
            (Some(deadline), Some(repeat)) => self.turn_round(id, repeat, deadline),
            (Some(deadline), None) => self.end(id, deadline),
            (None, _) if are_all_done => self.end(id, now),
            (None, _) => {}
        }
    }

    /// Ends a contest. Every game in play is lost in the same step, so the standing is final.
    pub(super) fn end(&mut self, id: i64, at: Timestamp) {
        let Ok(Roster { contest, entrants }) = self.live(id) else { return };
        contest.ended = Some(at);
        // Only `turn_round` opens another round, and it has its own copy of this.
        contest.repeat = None;
        let mut unfinished = Vec::new();
        for entrant in entrants.rows(usize::MAX) {
            let name = entrant.row.name;
            if let Some(member) = entrants.get(&name)
                && let Some(game) = member.game.as_deref()
            {
                unfinished.push((name, game.clone()));
            }
        }
        for (name, game) in unfinished {
            self.count(id, &name, game, Cause::Time);
        }
        self.note_change(id);
    }

    /// Adds a finished game to its entrant's totals, and writes the result and the entry.
    pub(super) fn count(&mut self, id: i64, name: &Name, game: Save, cause: Cause) {
        let Some(Roster { contest, entrants }) = self.contests.get_mut(&id) else { return };
        let Now { steady, date, day } = self.now;
        let seconds = steady.duration_since(contest.starts.unwrap_or(steady)).as_secs() as u32;
        let Some(entry) = entrants.count(name, &game, cause.is_win(), seconds) else { return };
        let finished =
            Finished { player: name.clone(), game, cause, at: date, day, was_saved: true };
        self.effects.writes.push(Write::Result(finished));
        self.effects.writes.push(Write::Entry(id, name.clone(), entry));
    }

    /// Puts off writing the latest contest until the next `note_date` or entry. Empty rounds then
    /// queue no writes, however long the disk fails.
    pub(super) fn write_soon(&mut self) {
        self.written = Timestamp::MIN;
        self.effects.has_news = true;
    }

    /// Writes a contest that has changed, and has the players woken to hear of it.
    pub(super) fn note_change(&mut self, id: i64) {
        self.write_contest(id);
        self.effects.has_news = true;
    }

    /// Writes a contest with its times turned from the steady clock into the machine's date.
    pub fn write_contest(&mut self, id: i64) {
        let Now { steady, date, .. } = self.now;
        let Some(contest) = self.get(id) else { return };
        let by_date = contest.shifted(date.duration_since(steady));
        self.effects.writes.push(Write::Contest(by_date, date));
        self.written = date;
    }

    /// Returns the contest with this id, unless it is over.
    pub(super) fn live(&mut self, id: i64) -> Changed<&mut Roster> {
        let found = self.contests.get_mut(&id).filter(|roster| roster.contest.ended.is_none());
        found.ok_or(ContestError::NoContest)
    }
}

/// Returns how often a running contest is written. If the server restarts with its clock set back,
/// the contest loses up to this much time.
fn write_interval(contest: &Contest) -> SignedDuration {
    SignedDuration::from_secs((contest.seconds / 100).clamp(1, 30).into())
}

fn later(time: Timestamp, by: SignedDuration) -> Timestamp {
    time.checked_add(by).unwrap_or(time)
}
