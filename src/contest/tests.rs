//! Drives the state machine with random requests, beside a model that is simple enough to trust.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;

use super::{NewContest, State};
use crate::game::tests::seeded;
use crate::game::{Cause, Seed};
use crate::model::contests::{
    Contest, ContestRules, Entry, EntryId, Phase, StoredContest, StoredContests, Tiebreak,
};
use crate::model::names::Name;
use crate::model::play::Save;
use crate::model::scores::League;
use crate::model::series::SeriesPlan;
use crate::store::Write;
use crate::tools::Now;

const GAMES: u16 = 3;
const SECONDS: u32 = 60;

#[derive(Clone, Copy, Debug)]
enum Request {
    Open { is_drop_in: bool },
    Enter,
    Admit,
    Leave,
    Remove,
    Forget,
    Start { countdown: u32 },
    Extend,
    Stop,
    Delete,
    Deal,
    Save,
    Finish { wins: bool },
    Pass { seconds: i64 },
    Restart { date_behind: i64 },
}

/// A request, its player, and whether it is late: meant for the contest before the latest, or
/// for the player's game before their newest.
fn steps() -> impl Strategy<Value = Vec<(Request, usize, bool)>> {
    let request = prop_oneof![
        3 => any::<bool>().prop_map(|is_drop_in| Request::Open { is_drop_in }),
        6 => Just(Request::Enter),
        2 => prop::sample::select(vec![Request::Admit, Request::Leave, Request::Remove]),
        2 => prop::sample::select(vec![Request::Forget, Request::Extend, Request::Stop, Request::Delete, Request::Delete]),
        3 => (0..3_u32).prop_map(|countdown| Request::Start { countdown }),
        14 => Just(Request::Deal),
        3 => Just(Request::Save),
        12 => any::<bool>().prop_map(|wins| Request::Finish { wins }),
        3 => (0..25_i64).prop_map(|seconds| Request::Pass { seconds }),
        1 => prop::sample::select(vec![0, 3600]).prop_map(|date_behind| Request::Restart { date_behind }),
    ];
    prop::collection::vec((request, 0..3_usize, prop::bool::weighted(0.15)), 300)
}

pub fn at(second: i64) -> Now {
    let time = Timestamp::from_second(1_900_000_000 + second).unwrap();
    Now { steady: time, date: time, day: jiff::civil::date(2030, 3, 17) }
}

pub fn new_contest(name: String, is_drop_in: bool) -> NewContest {
    let plan = SeriesPlan { lairs: GAMES, quests: 0, has_fair_lairs: false };
    let rules = ContestRules { tiebreak: Tiebreak::Time, is_drop_in, has_spectators: false };
    let secret = Seed::practice(name.parse().unwrap_or(0));
    NewContest { name, plan, secret, seconds: SECONDS, rules, group: None, is_repeated: false }
}

/// A stand-in for the database, which holds the effect of all writes so far.
#[derive(Default)]
pub struct Disk {
    contests: BTreeMap<i64, (Contest, Timestamp)>,
    entries: Vec<(i64, Name, Entry)>,
    saves: BTreeMap<Name, Save>,
    /// The number of each stored game, and whether it was won.
    results: BTreeMap<(i64, Name), Vec<(u16, bool)>>,
    last_id: i64,
}

impl Disk {
    pub fn apply(&mut self, write: Write) {
        match write {
            Write::Save(name, _, Some(save)) => drop(self.saves.insert(name, save)),
            Write::Save(name, _, None) => drop(self.saves.remove(&name)),
            Write::Result(it) => {
                self.saves.remove(&it.player);
                let (id, game) =
                    (it.game.mode.contest().unwrap(), it.game.mode.series_game().unwrap());
                self.results
                    .entry((id, it.player))
                    .or_default()
                    .push((game.number, it.cause.is_win()));
            }
            Write::Contest(contest, date) => {
                self.last_id = self.last_id.max(contest.id);
                self.contests.insert(contest.id, (contest, date));
            }
            Write::Visit(..) => {}
            Write::RemoveContest(id) => drop(self.contests.remove(&id)),
            Write::Entry(id, name, entry) => {
                match self.entries.iter_mut().find(|it| (it.0, &it.1) == (id, &name)) {
                    Some(row) => row.2 = entry,
                    None => self.entries.push((id, name, entry)),
                }
            }
            Write::RemoveEntry(id, name) => {
                self.entries.retain(|it| (it.0, &it.1) != (id, &name));
                self.results.remove(&(id, name));
            }
        }
    }

    pub fn read(&self) -> StoredContests {
        let stored = |(contest, written): &(Contest, Timestamp)| {
            let own = self.entries.iter().filter(|it| it.0 == contest.id);
            let entries = own.map(|it| (it.1.clone(), it.2)).collect();
            StoredContest { contest: contest.clone(), written: Some(*written), entries }
        };
        let saves = self.saves.clone().into_iter().collect();
        StoredContests {
            all: self.contests.values().map(stored).collect(),
            last_id: self.last_id,
            saves,
        }
    }
}

#[derive(Clone, Debug, Default)]
struct ModelEntry {
    /// The step at which the entry was made, which tells it from a later entry of the same player.
    made: usize,
    /// The step of its last win, or else `made`.
    reached: usize,
    outcomes: Vec<bool>,
    is_in_game: bool,
}

#[derive(Clone, Debug, Default)]
struct ModelContest {
    is_drop_in: bool,
    starts: Option<i64>,
    seconds: i64,
    is_over: bool,
    entries: BTreeMap<Name, ModelEntry>,
}

impl ModelContest {
    fn phase(&self, now: i64) -> Phase {
        match self.starts {
            _ if self.is_over => Phase::Over,
            None => Phase::Open,
            Some(starts) if now < starts => Phase::Countdown,
            Some(_) => Phase::Running,
        }
    }

    fn end_if(&mut self, is_stopped: bool, now: i64) {
        let is_done = |entry: &ModelEntry| entry.outcomes.len() == usize::from(GAMES);
        let all_done =
            !self.is_drop_in && !self.entries.is_empty() && self.entries.values().all(is_done);
        self.is_over |=
            is_stopped || all_done || self.starts.is_some_and(|at| at + self.seconds <= now);
        for entry in self.entries.values_mut().filter(|it| self.is_over && it.is_in_game) {
            entry.outcomes.push(false);
            entry.is_in_game = false;
        }
    }

    /// Each row is a name, wins and games, best first.
    fn standing(&self) -> Vec<(Name, u32, u32)> {
        let wins = |entry: &ModelEntry| entry.outcomes.iter().filter(|&&won| won).count() as u32;
        let mut rows: Vec<_> = self.entries.iter().collect();
        rows.sort_by_key(|(_, entry)| (std::cmp::Reverse(wins(entry)), entry.reached));
        rows.iter().map(|&(name, it)| (name.clone(), wins(it), it.outcomes.len() as u32)).collect()
    }
}

struct World {
    state: State,
    disk: Disk,
    model: BTreeMap<i64, ModelContest>,
    now: i64,
    /// The games that each player has been dealt, oldest first, each with its entry's `made`.
    dealt: BTreeMap<Name, Vec<(EntryId, Save, usize)>>,
}

impl World {
    fn new() -> Self {
        let state = State::load(StoredContests::default(), at(0));
        Self {
            state,
            disk: Disk::default(),
            model: BTreeMap::new(),
            now: 0,
            dealt: BTreeMap::new(),
        }
    }

    /// Makes one request of both, and checks that they agree on whether it is granted.
    fn step(&mut self, step: usize, request: Request, name: &Name, is_late: bool) {
        let id = self.model.keys().rev().nth(is_late.into()).copied().unwrap_or(0);
        let Self { state, disk, model, now, dealt } = self;
        let phase = model.get(&id).map(|it| it.phase(*now));
        let (is_live, is_any_live) =
            (phase.is_some_and(|it| it != Phase::Over), model.values().any(|it| !it.is_over));
        let contest = model.get(&id).cloned().unwrap_or_default();
        let own = contest.entries.get(name);
        let entry = ModelEntry { made: step, reached: step, ..ModelEntry::default() };
        let mut change = |is_granted: bool, expected: bool, change: &dyn Fn(&mut ModelContest)| {
            assert_eq!(is_granted, expected, "{request:?} by {name} on {contest:?}");
            model.get_mut(&id).filter(|_| is_granted).map(change);
        };
        let add =
            |it: &mut ModelContest| _ = it.entries.entry(name.clone()).or_insert(entry.clone());
        let take_out = |it: &mut ModelContest| _ = it.entries.remove(name);
        match request {
            Request::Open { is_drop_in } => {
                let opened = state.open(new_contest(step.to_string(), is_drop_in));
                assert_eq!(opened.is_ok(), !is_any_live);
                let (starts, seconds) = (is_drop_in.then_some(*now), SECONDS.into());
                let new = ModelContest { is_drop_in, starts, seconds, ..ModelContest::default() };
                model.extend(opened.ok().map(|id| (id, new)));
            }
            Request::Enter => {
                let may =
                    is_live && (own.is_some() || contest.is_drop_in || phase == Some(Phase::Open));
                change(state.enter(id, name, League::People, None).is_ok(), may, &add);
            }
            Request::Admit => change(state.admit(id, name).is_ok(), is_live, &add),
            Request::Leave => {
                let may = is_live && own.is_some_and(|it| !it.is_in_game && it.outcomes.is_empty());
                change(state.leave(id, name).is_ok(), may, &take_out);
            }
            Request::Remove => change(state.remove(id, name).is_ok(), own.is_some(), &take_out),
            Request::Forget => {
                // The store deletes the rows before it tells the state.
                disk.entries.retain(|(_, player, _)| player != name);
                disk.results.retain(|(_, player), _| player != name);
                disk.saves.remove(name);
                state.forget(&[name.clone()].into());
                model.values_mut().for_each(take_out);
            }
            Request::Start { countdown } => {
                let may = phase == Some(Phase::Open) && !contest.entries.is_empty();
                change(state.start(id, countdown).is_ok(), may, &|it| {
                    it.starts = Some(*now + i64::from(countdown))
                });
            }
            Request::Extend => {
                change(state.extend(id, 10).is_ok(), is_live, &|it| it.seconds += 10)
            }
            Request::Stop => {
                change(state.stop(id).is_ok(), is_live && contest.starts.is_some(), &|it| {
                    it.end_if(true, *now)
                });
            }
            Request::Delete => assert_eq!(state.delete(id).is_ok(), model.remove(&id).is_some()),
            Request::Deal => {
                let Some((entrant, own)) =
                    state.entrants(id).and_then(|it| it.entrant(name)).zip(own)
                else {
                    return;
                };
                let game = state.deal(entrant.entry, name, League::People);
                let may = phase == Some(Phase::Running) && own.outcomes.len() < usize::from(GAMES);
                change(game.is_some(), may, &|it| {
                    it.entries.get_mut(name).unwrap().is_in_game = true
                });
                let Some(game) = game else { return };
                assert_eq!(
                    usize::from(game.mode.series_game().unwrap().number),
                    own.outcomes.len() + 1
                );
                dealt.entry(name.clone()).or_default().push((entrant.entry, game, own.made));
            }
            Request::Save | Request::Finish { .. } => {
                let games = dealt.get(name).map_or(&[][..], Vec::as_slice);
                let Some((entry, game, made)) = games.iter().rev().nth(is_late.into()) else {
                    return;
                };
                let Request::Finish { wins } = request else { return state.save(*entry, name) };
                let number = usize::from(game.mode.series_game().unwrap().number);
                let own = model.get_mut(&entry.contest).and_then(|it| it.entries.get_mut(name));
                let own = own.filter(|it| {
                    it.made == *made && it.is_in_game && it.outcomes.len() + 1 == number
                });
                let cause = if wins { Cause::Gold } else { Cause::Pit };
                assert_eq!(state.play(*entry, name, game.clone(), Some(cause)), own.is_some());
                if let Some(own) = own {
                    (own.is_in_game, own.reached) = (false, if wins { step } else { own.reached });
                    own.outcomes.push(wins);
                }
            }
            Request::Pass { seconds } => {
                *now += seconds;
                state.advance(at(*now));
                state.note_date();
            }
            Request::Restart { date_behind } => self.restart(date_behind),
        }
    }

    /// The server is killed, so only what was written is left.
    fn restart(&mut self, date_behind: i64) {
        let live = self.disk.contests.values().find(|(contest, _)| contest.ended.is_none());
        let written = live.map_or(self.now, |(_, date)| date.duration_since(at(0).date).as_secs());
        self.now -= date_behind;
        self.state = State::load(self.disk.read(), at(self.now));
        self.dealt.clear();
        for contest in self.model.values_mut().filter(|it| !it.is_over) {
            // With the date behind, it goes on from one second after its last write.
            if self.now < written {
                contest.starts = contest.starts.map(|starts| starts + self.now - (written + 1));
            }
            contest
                .entries
                .iter_mut()
                .for_each(|(name, it)| it.is_in_game = self.disk.saves.contains_key(name));
        }
        self.state.note_date();
    }

    fn check(&mut self) {
        self.model.values_mut().for_each(|contest| contest.end_if(false, self.now));
        self.state.take_effects().writes.into_iter().for_each(|write| self.disk.apply(write));
        assert!(self.state.all().map(|it| &it.id).eq(self.model.keys()));
        assert!(self.disk.contests.keys().eq(self.model.keys()));
        let mut results = BTreeMap::new();
        for (&id, model) in &self.model {
            assert_eq!(self.state.phase(self.state.get(id).unwrap()), model.phase(self.now));
            let rows = self.state.entrants(id).unwrap().rows(usize::MAX);
            let rows: Vec<_> =
                rows.map(|it| (it.row.name, it.row.tally.wins, it.row.tally.games)).collect();
            assert_eq!(rows, model.standing());
            let stored = self.disk.entries.iter().filter(|it| it.0 == id);
            let stored: BTreeSet<_> =
                stored.map(|it| (it.1.clone(), it.2.tally.wins, it.2.tally.games)).collect();
            assert_eq!(stored, rows.into_iter().collect());
            for (name, entry) in model.entries.iter().filter(|(_, it)| !it.outcomes.is_empty()) {
                results.insert((id, name.clone()), (1..).zip(entry.outcomes.clone()).collect());
            }
        }
        assert_eq!(self.disk.results, results, "each game is stored once, and in order");
        for (name, save) in &self.disk.saves {
            let entry =
                self.model.get(&save.mode.contest().unwrap()).and_then(|it| it.entries.get(name));
            assert!(entry.is_some_and(|it| it.is_in_game), "a save has outlived its game");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

    #[test]
    fn contests_follow_a_simple_model(steps in steps()) {
        let mut world = World::new();
        for (step, (request, player, is_late)) in steps.into_iter().enumerate() {
            let name: Name = ["ann", "bob", "cy"][player].parse().unwrap();
            let summary = |(&id, it): (&i64, &ModelContest)| (id, it.phase(world.now), it.standing());
            let before: Vec<_> = world.model.iter().map(summary).collect();
            world.step(step, request, &name, is_late);
            world.check();
            for (id, phase, mut standing) in before {
                let Some(contest) = world.model.get(&id) else {
                    prop_assert!(matches!(request, Request::Delete));
                    continue;
                };
                prop_assert!(contest.phase(world.now) >= phase, "a phase went back");
                if matches!(request, Request::Remove | Request::Forget) && !contest.entries.contains_key(&name) {
                    standing.retain(|row| row.0 != name);
                }
                prop_assert!(phase != Phase::Over || contest.standing() == standing);
            }
        }
    }
}

#[test]
fn setting_the_date_moves_the_stored_times_and_not_the_time_left() {
    let mut state = State::load(StoredContests::default(), at(0));
    let id = state.open(new_contest("W1".into(), true)).unwrap();
    state.take_effects();
    state.advance(Now { date: at(3610).date, ..at(10) });
    state.note_date();
    let [Write::Contest(stored, _)] = &state.take_effects().writes[..] else { panic!() };
    assert_eq!(stored.starts.unwrap().duration_since(at(0).date), SignedDuration::from_hours(1));
    assert_eq!(state.status(id, None).unwrap().seconds_left, Some(SECONDS - 10));
}
