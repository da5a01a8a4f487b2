//! One contest with its entrants, ranked in memory.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::{Connection, Result};
use strum::VariantArray;

use super::boards::RankChange;
use super::standings::{Order, Standings};
use super::tables::entrants::{self, Entry};
use super::tables::series;
use crate::model::{
    BoardId, Contest, Entrant, Finished, League, Name, Outcome, Phase, Row, Tally, Tiebreak,
};

/// In a longer contest, memory holds totals alone.
const MAX_OUTCOMES: u16 = 12;

pub struct ContestStanding {
    pub contest: Contest,
    entries: HashMap<Name, Entry>,
    outcomes: HashMap<Name, Vec<Outcome>>,
    people: Standings,
    bots: Standings,
    /// How many have ever entered.
    entered: i64,
}

impl Entry {
    /// One game of a bot's moves the entrant, with all their games, among the bots.
    pub(super) fn after(mut self, id: i64, finished: &Finished, starts: Option<Timestamp>) -> Self {
        let Finished { game, cause, steady_at, .. } = finished;
        if game.league == League::Bots {
            self.league = League::Bots;
        }
        if cause.is_win() {
            let seconds = starts.map(|starts| steady_at.duration_since(starts).as_secs());
            self.reached_secs = seconds.and_then(|seconds| seconds.try_into().ok());
        }
        self.tally = self.tally.after(game.board(), id, cause.is_win(), game.record.turns());
        self
    }
}

impl ContestStanding {
    pub(super) fn load(db: &Connection, contest: Contest) -> Result<Self> {
        let by = match contest.rules.tiebreak {
            Tiebreak::Time => Order::Wins,
            Tiebreak::Turns => Order::WinsThenTurns,
        };
        let empty = |league| Standings::ordered(BoardId::Contest(league), by, Vec::new());
        let (people, bots) = (empty(League::People), empty(League::Bots));
        let (entries, outcomes) = (HashMap::new(), HashMap::new());
        let mut standing = Self { contest, entries, outcomes, people, bots, entered: 0 };
        for (name, entry) in entrants::all(db, standing.contest.id)? {
            standing.set(&name, entry);
        }
        Ok(standing)
    }

    /// Reads how each game went, for the wall.
    pub(super) fn with_outcomes(mut self, db: &Connection) -> Result<Self> {
        if self.contest.series.plan.games() <= MAX_OUTCOMES {
            for name in self.names() {
                let outcomes = series::outcomes(db, &name, self.contest.series.id)?;
                self.outcomes.insert(name, outcomes);
            }
        }
        Ok(self)
    }

    pub(super) fn add_entrant(&mut self, name: &Name, league: League) {
        self.set(name, Entry { league, tally: Tally::default(), reached_secs: None });
    }

    pub(super) fn add_result(&mut self, finished: &Finished, entry: Entry) -> RankChange {
        let Finished { player, game, cause, .. } = finished;
        if self.contest.series.plan.games() <= MAX_OUTCOMES {
            let outcome = Outcome { cause: *cause, turns: game.record.turns() };
            self.outcomes.entry(player.clone()).or_default().push(outcome);
        }
        self.set(player, entry)
    }

    fn set(&mut self, name: &Name, mut entry: Entry) -> RankChange {
        let old = self.entries.get(name).copied();
        self.entered += i64::from(old.is_none());
        // Those without a win stand in order of entry.
        if entry.tally.wins == 0 {
            entry.tally.latest = old.map_or(self.entered, |old| old.tally.latest);
        }
        if let Some(old) = old.filter(|old| old.league != entry.league) {
            self.standings_mut(old.league).remove(name);
        }
        self.entries.insert(name.clone(), entry);
        let (old_rank, rank) = self.standings_mut(entry.league).set(name, entry.tally);
        RankChange { old_rank, rank, players: self.standings(entry.league).len(), new_leader: None }
    }

    pub fn names(&self) -> Vec<Name> {
        self.entries.keys().cloned().collect()
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn has_entrant(&self, name: &Name) -> bool {
        self.entries.contains_key(name)
    }

    /// Of all entrants together. Places change only with it.
    pub fn wins(&self) -> u64 {
        self.entries.values().map(|entry| u64::from(entry.tally.wins)).sum()
    }

    /// The contest with its time of ending, if it is over and that is not noted yet.
    pub(super) fn ended_by(&self, now: Timestamp) -> Option<Contest> {
        let ended = match self.contest.phase(now) {
            Phase::Over if self.contest.ended.is_none() => self.contest.deadline(),
            Phase::Running if self.is_everybody_done() => Some(now),
            Phase::Open | Phase::Countdown | Phase::Running | Phase::Over => return None,
        };
        Some(Contest { ended, ..self.contest.clone() })
    }

    pub fn is_everybody_done(&self) -> bool {
        let games = u32::from(self.contest.series.plan.games());
        let can_more_come = self.contest.rules.is_drop_in || self.entries.is_empty();
        !can_more_come && self.entries.values().all(|entry| entry.tally.games >= games)
    }

    pub fn entrant(&self, name: &Name) -> Option<Entrant> {
        self.entrant_in(self.standings(self.entries.get(name)?.league).row(name)?)
    }

    /// Best first.
    pub fn league(&self, league: League) -> impl Iterator<Item = Entrant> {
        self.standings(league).rows().filter_map(|row| self.entrant_in(row))
    }

    /// People and then bots.
    pub fn rows(&self, per_league: usize) -> impl Iterator<Item = Entrant> {
        League::VARIANTS.iter().flat_map(move |&league| self.league(league).take(per_league))
    }

    /// Empty in a long contest.
    pub fn outcomes(&self, name: &Name) -> &[Outcome] {
        self.outcomes.get(name).map_or(&[], Vec::as_slice)
    }

    fn entrant_in(&self, row: Row) -> Option<Entrant> {
        let &Entry { league, reached_secs, .. } = self.entries.get(&row.name)?;
        let place = (row.tally.wins > 0).then(|| match self.contest.rules.tiebreak {
            Tiebreak::Time => row.rank,
            Tiebreak::Turns => self.standings(league).shared_rank(&row),
        });
        Some(Entrant { league, row, place, reached_secs })
    }

    fn standings(&self, league: League) -> &Standings {
        match league {
            League::People => &self.people,
            League::Bots => &self.bots,
        }
    }

    fn standings_mut(&mut self, league: League) -> &mut Standings {
        match league {
            League::People => &mut self.people,
            League::Bots => &mut self.bots,
        }
    }
}
