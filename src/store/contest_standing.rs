//! One contest with its entrants, ranked in memory.

use std::collections::HashMap;

use jiff::Timestamp;
use rusqlite::{Connection, Result};

use super::boards::RankChange;
use super::standings::Standings;
use super::tables::{contests, series};
use crate::model::{
    Board, BoardId, Contest, ContestStatus, Entrant, League, Name, Outcome, Row, Tally,
};

pub struct ContestStanding {
    pub contest: Contest,
    /// Each entrant's league, and their finished games.
    entrants: HashMap<Name, (League, Vec<Outcome>)>,
    people: Standings,
    bots: Standings,
}

impl ContestStanding {
    pub(super) fn load(db: &Connection, contest: Contest) -> Result<Self> {
        let empty = |league| Standings::new(BoardId::Contest(league), Vec::new());
        let (id, series) = (contest.id, contest.series.id);
        let (people, bots) = (empty(League::People), empty(League::Bots));
        let mut standing = Self { contest, entrants: HashMap::new(), people, bots };
        for (name, league) in contests::entrants(db, id)? {
            standing.add_entrant(&name, league);
            for (result, league, outcome) in series::outcomes(db, &name, series)? {
                standing.add_result(&name, result, league, outcome);
            }
        }
        Ok(standing)
    }

    /// Those without a win stand in order of entry.
    pub(super) fn add_entrant(&mut self, name: &Name, league: League) {
        let tally = Tally { latest: self.entrants.len() as i64, ..Tally::default() };
        self.entrants.insert(name.clone(), (league, Vec::new()));
        self.standings_mut(league).set(name, tally);
    }

    /// One game of a bot's moves the entrant, with all their games, among the bots.
    pub(super) fn add_result(
        &mut self,
        name: &Name,
        id: i64,
        league: League,
        outcome: Outcome,
    ) -> Option<RankChange> {
        let (own, outcomes) = self.entrants.get_mut(name)?;
        outcomes.push(outcome);
        let (before, after) = (*own, if league == League::Bots { league } else { *own });
        *own = after;
        let tally = self.standings(before).tally(name)?;
        if before != after {
            self.standings_mut(before).remove(name);
        }
        let tally = tally.after(BoardId::Contest(after), id, outcome.cause.is_win(), outcome.turns);
        let (old_rank, rank) = self.standings_mut(after).set(name, tally);
        Some(RankChange { old_rank, rank, players: self.standings(after).len(), new_leader: None })
    }

    pub fn names(&self) -> Vec<Name> {
        self.entrants.keys().cloned().collect()
    }

    pub fn count(&self) -> usize {
        self.entrants.len()
    }

    pub fn has_entrant(&self, name: &Name) -> bool {
        self.entrants.contains_key(name)
    }

    pub fn is_everybody_done(&self) -> bool {
        let games = usize::from(self.contest.series.plan.games());
        self.entrants.values().all(|(_, outcomes)| outcomes.len() >= games)
    }

    pub fn status(&self, name: Option<&Name>, now: Timestamp) -> ContestStatus {
        let own = name.and_then(|name| {
            let league = self.entrants.get(name)?.0;
            Some((league, self.standings(league).row(name)?))
        });
        ContestStatus {
            contest: self.contest.clone(),
            phase: self.contest.phase(now),
            seconds_left: self.contest.seconds_left(now),
            entrants: self.count(),
            played: own.as_ref().map_or(0, |(_, row)| row.tally.games as u16),
            own,
        }
    }

    pub fn board(&self, league: League, rows: usize, asker: Option<&Name>) -> Board {
        self.standings(league).board(rows, asker)
    }

    /// People and then bots, each best first, with up to `outcomes` of their games.
    pub fn rows(&self, per_league: usize, outcomes: usize) -> impl Iterator<Item = Entrant> {
        let entrant = move |row: Row| {
            let (league, all) = self.entrants.get(&row.name)?;
            Some(Entrant {
                league: *league,
                outcomes: all.iter().take(outcomes).copied().collect(),
                row,
            })
        };
        self.people
            .rows()
            .take(per_league)
            .chain(self.bots.rows().take(per_league))
            .filter_map(entrant)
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
