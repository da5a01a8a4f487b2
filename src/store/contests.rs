//! The contests in memory, and what can be asked about them.

use jiff::SignedDuration;
use rusqlite::Connection;

use super::boards::RankChange;
use super::contest_standing::ContestStanding;
use super::tables::contests;
use super::tables::entrants::Entry;
use super::{Store, StoreError};
use crate::model::{Contest, ContestStatus, Entrant, Finished, League, Name, Phase, Standing};

#[derive(Default)]
pub(super) struct Contests {
    /// Oldest first. All are over.
    earlier: Vec<Contest>,
    pub latest: Option<ContestStanding>,
    /// How far the latest one's times on disk are ahead of those here.
    pub shift: SignedDuration,
}

impl Contests {
    pub fn load(db: &Connection, shift: SignedDuration) -> rusqlite::Result<Self> {
        let mut earlier: Vec<_> = contests::all(db)?.iter().map(|it| it.shifted(-shift)).collect();
        let load = |contest| ContestStanding::load(db, contest)?.with_outcomes(db);
        Ok(Self { latest: earlier.pop().map(load).transpose()?, earlier, shift })
    }

    pub fn all(&self) -> impl Iterator<Item = &Contest> {
        self.earlier.iter().chain(self.latest.as_ref().map(|latest| &latest.contest))
    }

    pub fn find(&self, id: i64) -> Option<&Contest> {
        self.all().find(|it| it.id == id)
    }

    /// Not once the contest is cancelled, or the player is taken out of it.
    pub fn takes_games_of(&self, id: i64, player: &Name) -> bool {
        match &self.latest {
            Some(latest) if latest.contest.id == id => latest.has_entrant(player),
            Some(_) | None => self.find(id).is_some(),
        }
    }

    /// `None` unless the game is one of the latest contest.
    pub fn publish(&mut self, finished: &Finished, entry: Entry) -> Option<RankChange> {
        let id = finished.game.mode.contest()?;
        Some(self.latest.as_mut().filter(|it| it.contest.id == id)?.add_result(finished, entry))
    }
}

impl Store {
    /// Reads the latest contest, if there has been any.
    pub fn with_contest<T>(&self, read: impl FnOnce(&ContestStanding) -> T) -> Option<T> {
        self.shared.contests.read().latest.as_ref().map(read)
    }

    /// Reads any contest: the latest from memory, and an earlier one from the disk.
    pub async fn with_standing<T>(
        &self,
        contest: Contest,
        read: impl Fn(&ContestStanding) -> T,
    ) -> Result<T, StoreError> {
        match self.with_contest(|it| (it.contest.id == contest.id).then(|| read(it))).flatten() {
            Some(value) => Ok(value),
            None => Ok(read(&self.query(move |db| ContestStanding::load(db, contest)).await?)),
        }
    }

    /// Oldest first.
    pub fn contests(&self) -> Vec<Contest> {
        self.shared.contests.read().all().cloned().collect()
    }

    /// `None` for one that was cancelled.
    pub fn contest(&self, id: i64) -> Option<Contest> {
        self.shared.contests.read().find(id).cloned()
    }

    /// Without a name, the latest.
    pub fn contest_called(&self, name: &str) -> Option<Contest> {
        let contests = self.shared.contests.read();
        contests.all().filter(|it| name.is_empty() || it.is_called(name)).last().cloned()
    }

    pub fn takes_games_of(&self, id: i64, player: &Name) -> bool {
        self.shared.contests.read().takes_games_of(id, player)
    }

    pub fn phase(&self, contest: &Contest) -> Phase {
        contest.phase(self.shared.clock.steady())
    }

    /// Whether the disk is failing, and holds up results of this contest.
    pub fn has_waiting_results(&self, contest: &Contest) -> bool {
        !self.can_write() && self.shared.pending.lock().has_results_of_contest(contest.id)
    }

    pub fn status_in(&self, standing: &ContestStanding, name: Option<&Name>) -> ContestStatus {
        let (contest, now) = (&standing.contest, self.shared.clock.steady());
        let own = name.and_then(|name| standing.entrant(name));
        ContestStatus {
            contest: contest.clone(),
            phase: contest.phase(now),
            seconds_left: contest.seconds_left(now),
            entrants: standing.count(),
            played: own.as_ref().map_or(0, |own| own.row.tally.games as u16),
            has_waiting_results: self.has_waiting_results(contest),
            own,
        }
    }

    /// Of the latest contest.
    pub fn contest_status(&self, name: Option<&Name>) -> Option<ContestStatus> {
        self.with_contest(|it| self.status_in(it, name))
    }

    /// Without a league, the asker's own.
    pub async fn standing(
        &self,
        contest: Contest,
        league: Option<League>,
        rows: usize,
        asker: Option<&Name>,
    ) -> Result<Standing, StoreError> {
        self.with_standing(contest, |it| {
            let status = self.status_in(it, asker);
            let own_league = status.own.as_ref().map(|own| own.league);
            let league = league.or(own_league).unwrap_or(League::People);
            let is_further_down = |own: &Entrant| own.league == league && own.row.rank > rows;
            let own = status.own.clone().filter(is_further_down);
            Standing { status, league, rows: it.league(league).take(rows).chain(own).collect() }
        })
        .await
    }
}
