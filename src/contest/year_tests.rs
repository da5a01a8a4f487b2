//! Drives a weekly contest through a year, and checks each round against the calendar.

use std::collections::{BTreeMap, BTreeSet};

use jiff::tz::TimeZone;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::tests::{self, Disk, new_contest};
use super::{NewContest, State};
use crate::model::names::Name;
use crate::model::scores::League;
use crate::tools::Now;

const HOUR: i64 = 3600;
const WEEK: i64 = 7 * 24 * HOUR;

fn berlin() -> TimeZone {
    TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap()
}

fn at(second: i64) -> Now {
    let now = tests::at(second);
    Now { day: berlin().to_datetime(now.date).date(), ..now }
}

fn weekly(name: &str) -> NewContest {
    NewContest { seconds: WEEK as u32, is_repeated: true, ..new_contest(name.into(), true) }
}

fn enter(state: &mut State, name: &Name) {
    let id = state.current().unwrap().id;
    state.enter(id, name, League::People, None).unwrap();
}

fn names(state: &State) -> Vec<&str> {
    state.all().map(|contest| &*contest.name).collect()
}

#[test]
fn a_year_has_one_round_for_each_week_that_somebody_entered() {
    for seed in 0..10 {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let mut disk = Disk::default();
        let mut state = State::load(disk.read(), at(0));
        state.open(weekly("Week")).unwrap();
        let mut entered = BTreeMap::<i64, BTreeSet<Name>>::new();
        let mut told = BTreeSet::new();
        let mut local_hours = BTreeSet::new();
        let mut now = 0;
        while now < 53 * WEEK {
            now += dice.random_range(1..2 * 24 * HOUR);
            let mut reading = at(now);
            let is_restart = dice.random_range(0..10) == 0 || now / WEEK == 20;
            if is_restart {
                now += if now / WEEK == 20 { 30 * 24 * HOUR } else { 0 };
                reading = at(now);
                state = State::load(disk.read(), reading);
            } else if dice.random_range(0..10) == 0 {
                // Somebody sets the date back by a month, and then mends it.
                state.advance(Now { date: at(now - 4 * WEEK).date, ..reading });
                state.note_date();
            }
            state.advance(reading);
            state.note_date();

            let name: Name = ["ann", "bob", "cy"][dice.random_range(0..3)].parse().unwrap();
            while let Some(id) = state.untold(&name)
                && state.get(id).unwrap().ended.is_some()
            {
                assert!(told.insert((id, name.clone())), "an end is told once");
                state.note_told(id, &name, true);
            }
            if now / WEEK % 5 != 3 && dice.random_range(0..3) == 0 {
                enter(&mut state, &name);
                entered.entry(now / WEEK).or_default().insert(name);
            }
            let round = state.current().unwrap();
            assert_eq!(round.starts, Some(at(now / WEEK * WEEK).steady));
            assert_eq!(round.deadline(), Some(at((now / WEEK + 1) * WEEK).steady));
            local_hours.insert(berlin().to_datetime(round.starts.unwrap()).hour());
            for write in state.take_effects().writes {
                disk.apply(write);
            }
        }
        assert_eq!(local_hours, [18, 19].into(), "summer time moves only the local hour");

        let state = State::load(disk.read(), at(now + WEEK));
        assert_eq!(state.all().count(), entered.len() + 1);
        for (players, (round, number)) in entered.values().zip(state.all().zip(1..)) {
            let name = if number == 1 { "Week".into() } else { format!("Week {number}") };
            assert_eq!(*round.name, name);
            assert_eq!(round.ended, round.deadline());
            assert_eq!(&BTreeSet::from_iter(state.entrants(round.id).unwrap().names()), players);
            for player in players {
                let is_yet_to_hear = state.untold(player).is_some_and(|id| id <= round.id);
                assert_ne!(told.contains(&(round.id, player.clone())), is_yet_to_hear);
            }
        }
        let secrets: BTreeSet<_> = state.all().map(|round| round.series.secret.0).collect();
        assert_eq!(secrets.len(), state.all().count());
    }
}

#[test]
fn extending_moves_the_later_rounds_and_a_taken_name_is_skipped() {
    let ann = "ann".parse().unwrap();
    let mut state = State::load(Disk::default().read(), at(0));
    let taken = state.open(new_contest("week 2".into(), true)).unwrap();
    state.stop(taken).unwrap();
    let first = state.open(weekly("Week")).unwrap();
    enter(&mut state, &ann);
    state.extend(first, HOUR as u32).unwrap();
    state.advance(at(WEEK + HOUR - 1));
    assert_eq!(names(&state), ["week 2", "Week"]);
    state.advance(at(WEEK + HOUR));
    assert_eq!(names(&state), ["week 2", "Week", "Week 3"]);
    let third = state.current().unwrap().clone();
    assert_eq!(third.deadline(), Some(at(2 * WEEK + HOUR).steady));

    state.stop_repeating(third.id).unwrap();
    state.advance(at(9 * WEEK));
    assert!(state.current().is_none());
}

#[test]
fn a_restart_with_the_date_behind_goes_on_with_the_same_round() {
    let mut disk = Disk::default();
    let mut state = State::load(disk.read(), at(0));
    state.open(weekly("Week")).unwrap();
    enter(&mut state, &"ann".parse().unwrap());
    state.advance(at(WEEK + HOUR));
    for write in state.take_effects().writes {
        disk.apply(write);
    }
    let state = State::load(disk.read(), at(-50 * WEEK));
    assert_eq!(names(&state), ["Week", "Week 2"]);
    let left = state.current().unwrap().seconds_left(state.now());
    assert_eq!(left, Some((WEEK - HOUR - 30) as u32));
}
