//! The rules of contests, as a state machine that does no I/O.
//!
//! The caller tells it the time with [`State::advance`], makes a request, and then takes the
//! [`Effects`]. A request that is refused changes nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::entrants::{Entrants, Member};
use super::{ContestError, NewContest};
use crate::game::Cause;
use crate::model::accounts::{Device, Visit};
use crate::model::contests::{
    Contest, Entry, EntryId, Phase, Repeat, StoredContest, StoredContests,
};
use crate::model::names::{Group, Name};
use crate::model::play::{Finished, Mode, Save, Slot};
use crate::model::scores::League;
use crate::model::series::{Series, SeriesId};
use crate::store::Write;
use crate::tools::Now;

/// Holds every contest by its id, and applies the rules to them. Only the latest can be open or
/// running. Sessions and the host's commands reach it through `Contests::with`.
pub struct State {
    pub(super) contests: BTreeMap<i64, (Contest, Entrants)>,
    /// No id is used twice, even if its contest was cancelled.
    last_id: i64,
    pub(super) now: Now,
    /// The machine's date when the latest contest was last written.
    written: Timestamp,
    /// This round has opened by itself, and nobody has been told yet.
    pub(super) new_round: Option<i64>,
    effects: Effects,
}

/// What the caller has to do after a request.
#[derive(Default)]
pub struct Effects {
    pub writes: Vec<Write>,
    /// Whether players must be told of a change that they did not make themselves.
    pub has_news: bool,
}

type Changed<T = ()> = Result<T, ContestError>;

impl State {
    /// Rebuilds the state from the stored contests.
    pub fn load(StoredContests { all, last_id, saves }: StoredContests, now: Now) -> Self {
        let restore = |StoredContest { contest, written, entries }| {
            // A date before the last write is wrong, as on a machine with no clock battery. The
            // contest then resumes from the latest moment that it can have reached.
            let behind = written.filter(|&written| now.date < written && contest.ended.is_none());
            let reached = behind.map_or(now.date, |at| later(at, write_interval(&contest)));
            let entrants = Entrants::new(&contest, entries);
            (contest.id, (contest.shifted(now.steady.duration_since(reached)), entrants))
        };
        let contests = all.into_iter().map(restore).collect();
        let mut state = Self {
            contests,
            last_id,
            now,
            written: Timestamp::MIN,
            new_round: None,
            effects: Effects::default(),
        };
        saves.into_iter().for_each(|(name, save)| state.load_save(name, save));
        let ids: Vec<_> = state.contests.keys().copied().collect();
        ids.into_iter().for_each(|id| state.end_if_due(id));
        state
    }

    /// Gives a stored save back to its entrant. The database may hold a save whose entry is gone,
    /// which is deleted, or one whose contest is over, which counts as a loss.
    fn load_save(&mut self, name: Name, save: Save) {
        let (id, number) =
            (save.mode.contest().unwrap_or(0), save.mode.series_game().map(|it| it.number));
        let member = self.contests.get_mut(&id).and_then(|(_, entrants)| entrants.get_mut(&name));
        match member.filter(|it| number.map(u32::from) == Some(it.entry.tally.games + 1)) {
            Some(member) => member.game = Some(save.clone()),
            None => return self.effects.writes.push(Write::Save(name, Slot::Contest, None)),
        }
        if self.live(id).is_err() {
            self.count(id, &name, save, Cause::Time);
        }
    }

    /// Lets time pass, which may start or end the latest contest.
    pub fn advance(&mut self, now: Now) {
        let before = mem::replace(&mut self.now, now).steady;
        self.now.steady = before.max(now.steady);
        let Some(contest) = self.all().next_back() else { return };
        let (id, has_started) = (contest.id, contest.phase(before) != self.phase(contest));
        if contest.deadline().is_some_and(|deadline| deadline <= self.now.steady) {
            self.end_if_due(id);
        } else if has_started {
            self.announce(id);
        }
    }

    pub fn take_effects(&mut self) -> Effects {
        mem::take(&mut self.effects)
    }

    /// Writes the running contest again if the date has moved, since the next start has only the
    /// stored times to go by.
    pub fn note_date(&mut self) {
        let Some(contest) = self.all().next_back() else { return };
        let has_moved = self.now.date.duration_since(self.written).abs() >= write_interval(contest);
        if has_moved && matches!(self.phase(contest), Phase::Countdown | Phase::Running) {
            self.write_contest(contest.id);
        }
    }

    pub fn open(&mut self, new: NewContest) -> Changed<i64> {
        let NewContest { name, plan, secret, seconds, rules, group, is_repeated } = new;
        if let Some(live) = self.all().find(|it| it.ended.is_none()) {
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
        self.contests.insert(id, (contest, entrants));
        self.announce(id);
    }

    /// Enters a player at their own request, which is allowed only while entry is open.
    pub fn enter(
        &mut self,
        id: i64,
        name: &Name,
        league: League,
        group: Option<&Group>,
    ) -> Changed<EntryId> {
        let (now, is_invited) =
            (self.now.steady, self.get(id).is_some_and(|it| self.invites(it, name, group)));
        let (contest, entrants) = self.live(id)?;
        if let Some(member) = entrants.get(name) {
            return Ok(member.id);
        }
        if !contest.is_entry_open(contest.phase(now)) {
            return Err(ContestError::Started);
        }
        if !is_invited {
            return Err(ContestError::NotInvited(name.clone()));
        }
        self.add(id, name, league)
    }

    /// Enters a player for the host. They count as a person until they play in JSON mode.
    /// Returns false if they had entered already.
    pub fn admit(&mut self, id: i64, name: &Name) -> Changed<bool> {
        if self.live(id)?.1.get(name).is_some() {
            return Ok(false);
        }
        self.effects.has_news = true;
        self.add(id, name, League::People).map(|_| true)
    }

    /// Stores the device of a player who has just been entered. Call it in the same request, so
    /// that no crash can leave an entry whose name any device could take.
    pub fn note_device(&mut self, name: &Name, device: Device) {
        self.effects.writes.push(Write::Visit(name.clone(), Visit::LoggedIn(device)));
    }

    /// Gives or takes the host's leave for an entrant of the current contest to change devices.
    pub fn set_admitted(&mut self, name: &Name, is_admitted: bool) {
        let Some(id) = self.current().map(|contest| contest.id) else { return };
        self.change_entry(id, name, |entry| entry.is_admitted = is_admitted);
    }

    fn add(&mut self, id: i64, name: &Name, league: League) -> Changed<EntryId> {
        if self.written == Timestamp::MIN {
            self.write_contest(id);
        }
        let &Member { id: entry_id, entry, .. } = self.live(id)?.1.add(name.clone(), league);
        self.effects.writes.push(Write::Entry(id, name.clone(), entry));
        Ok(entry_id)
    }

    /// A player may withdraw until they have begun a game.
    pub fn check_may_leave(&mut self, id: i64, name: &Name) -> Changed {
        let (_, entrants) = self.live(id)?;
        match entrants.get(name) {
            None => Err(ContestError::NotEntered(name.clone())),
            Some(member) if member.has_begun() => Err(ContestError::Begun(name.clone())),
            Some(_) => Ok(()),
        }
    }

    /// Withdraws a player at their own request.
    pub fn leave(&mut self, id: i64, name: &Name) -> Changed {
        self.check_may_leave(id, name)?;
        self.take_out(id, name)?;
        self.end_if_due(id);
        Ok(())
    }

    /// Removes an entrant and their games for the host, even from a contest that is over.
    pub fn remove(&mut self, id: i64, name: &Name) -> Changed {
        self.take_out(id, name)?;
        self.effects.has_news = true;
        self.end_if_due(id);
        Ok(())
    }

    /// Takes players out of every contest, in memory only. The store has deleted their rows.
    pub fn forget(&mut self, gone: &BTreeSet<Name>) {
        for (_, entrants) in self.contests.values_mut() {
            for name in entrants.among(gone) {
                entrants.remove(&name);
            }
        }
        self.effects.has_news = true;
        if let Some(id) = self.current().map(|contest| contest.id) {
            self.end_if_due(id);
        }
    }

    /// Changes a name in memory only. The store renames its rows itself.
    pub fn rename(&mut self, old: &Name, new: &Name) {
        self.contests.values_mut().for_each(|(_, entrants)| entrants.rename(old, new));
    }

    fn take_out(&mut self, id: i64, name: &Name) -> Changed {
        let (contest, entrants) = self.contests.get_mut(&id).ok_or(ContestError::NoContest)?;
        let member = entrants.remove(name).ok_or_else(|| ContestError::NotEntered(name.clone()))?;
        // After the end, the player's slot may hold a game of the next contest.
        if member.game.is_some() && contest.ended.is_none() {
            self.effects.writes.push(Write::Save(name.clone(), Slot::Contest, None));
        }
        self.effects.writes.push(Write::RemoveEntry(id, name.clone()));
        Ok(())
    }

    pub fn start(&mut self, id: i64, countdown: u32) -> Changed {
        let starts = later(self.now.steady, SignedDuration::from_secs(countdown.into()));
        match self.live(id)? {
            (Contest { starts: Some(_), .. }, _) => return Err(ContestError::Started),
            (_, entrants) if entrants.len() == 0 => return Err(ContestError::NoEntrants),
            (contest, _) => contest.starts = Some(starts),
        }
        self.announce(id);
        Ok(())
    }

    pub fn extend(&mut self, id: i64, added: u32) -> Changed {
        let (contest, _) = self.live(id)?;
        let seconds = contest.seconds.checked_add(added).filter(|&it| it <= Contest::MAX_SECONDS);
        contest.seconds = seconds.ok_or(ContestError::TooLong)?;
        self.announce(id);
        Ok(())
    }

    pub fn stop(&mut self, id: i64) -> Changed {
        self.live(id)?.0.starts.ok_or(ContestError::NotStarted)?;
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

    /// Returns the game that an entrant has begun, or else deals their next. Returns `None` if they
    /// have none to play.
    pub fn deal(&mut self, entry: EntryId, name: &Name, league: League) -> Option<Save> {
        let (contest, member) = self.playing(entry, name)?;
        if member.game.is_none() {
            let (place, game) = contest.series.game_after(member.entry.tally.games as u16)?;
            member.game =
                Some(Save { record: game.record().clone(), mode: Mode::Series(place), league });
        }
        member.game.clone()
    }

    /// Records a game's moves, and its ending if it has one. Returns false, and records nothing, if
    /// the contest is over, the entry is gone or this is not the entrant's current game.
    pub fn play(&mut self, entry: EntryId, name: &Name, game: Save, end: Option<Cause>) -> bool {
        let Some((_, member)) = self.playing(entry, name) else { return false };
        if member.game.take_if(|dealt| dealt.mode == game.mode).is_none() {
            return false;
        }
        match end {
            None => member.game = Some(game),
            Some(cause) => {
                self.count(entry.contest, name, game, cause);
                self.end_if_due(entry.contest);
            }
        }
        true
    }

    pub fn can_play(&mut self, entry: EntryId, name: &Name) -> bool {
        self.playing(entry, name).is_some()
    }

    /// Writes an entrant's unfinished game, if it still counts.
    pub fn save(&mut self, entry: EntryId, name: &Name) {
        if let Some(game) = self.playing(entry, name).and_then(|(_, member)| member.game.clone()) {
            self.effects.writes.push(Write::Save(name.clone(), Slot::Contest, Some(game)));
        }
    }

    /// Notes whether an entrant has been shown the final standing.
    pub fn note_told(&mut self, id: i64, name: &Name, is_told: bool) {
        self.change_entry(id, name, |entry| entry.is_told = is_told);
    }

    fn change_entry(&mut self, id: i64, name: &Name, change: impl FnOnce(&mut Entry)) {
        let Some((_, entrants)) = self.contests.get_mut(&id) else { return };
        let Some(member) = entrants.get_mut(name) else { return };
        change(&mut member.entry);
        self.effects.writes.push(Write::Entry(id, name.clone(), member.entry));
    }

    fn end_if_due(&mut self, id: i64) {
        let now = self.now.steady;
        let Ok((contest, entrants)) = self.live(id) else { return };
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
        let Ok((contest, entrants)) = self.live(id) else { return };
        contest.ended = Some(at);
        contest.repeat = None;
        let begun = |name: Name| Some((entrants.get(&name)?.game.clone()?, name));
        let games: Vec<_> =
            entrants.rows(usize::MAX).map(|it| it.row.name).filter_map(begun).collect();
        games.into_iter().for_each(|(game, name)| self.count(id, &name, game, Cause::Time));
        self.announce(id);
    }

    fn count(&mut self, id: i64, name: &Name, game: Save, cause: Cause) {
        let Some((contest, entrants)) = self.contests.get_mut(&id) else { return };
        let Now { steady, date, day } = self.now;
        let seconds = steady.duration_since(contest.starts.unwrap_or(steady)).as_secs() as u32;
        let Some(entry) = entrants.count(name, &game, cause.is_win(), seconds) else { return };
        let finished =
            Finished { player: name.clone(), game, cause, at: date, day, was_saved: true };
        self.effects
            .writes
            .extend([Write::Result(finished), Write::Entry(id, name.clone(), entry)]);
    }

    /// Has the latest contest written by the next `note_date` or entry. Empty rounds then queue no
    /// writes, however long the disk fails.
    pub(super) fn write_soon(&mut self) {
        self.written = Timestamp::MIN;
        self.effects.has_news = true;
    }

    pub(super) fn announce(&mut self, id: i64) {
        self.write_contest(id);
        self.effects.has_news = true;
    }

    /// Writes a contest with its times turned from the steady clock into the machine's date.
    pub fn write_contest(&mut self, id: i64) {
        let Now { steady, date, .. } = self.now;
        if let Some(contest) = self.get(id).map(|it| it.shifted(date.duration_since(steady))) {
            self.effects.writes.push(Write::Contest(contest, date));
            self.written = date;
        }
    }

    /// Returns the contest with this id, unless it is over.
    pub(super) fn live(&mut self, id: i64) -> Changed<&mut (Contest, Entrants)> {
        let found = self.contests.get_mut(&id).filter(|(contest, _)| contest.ended.is_none());
        found.ok_or(ContestError::NoContest)
    }

    /// Returns the contest and the entrant if the entry still exists and the contest is running.
    /// Dealing, playing and saving a game all depend on this one check.
    fn playing(&mut self, entry: EntryId, name: &Name) -> Option<(&Contest, &mut Member)> {
        let (contest, entrants) = self.contests.get_mut(&entry.contest)?;
        let member = entrants.get_mut(name).filter(|member| member.id == entry)?;
        (contest.phase(self.now.steady) == Phase::Running).then_some((&*contest, member))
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
