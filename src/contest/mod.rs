//! Contests: everybody plays the same secret dungeons, against one clock.
//!
//! [`State`] has all their rules, and alone knows which game an entrant plays next. [`Contests`]
//! joins it to the clock and the store. The database only keeps the rows that it is given.

mod entrants;
mod entries;
mod error;
mod games;
mod invitations;
mod queries;
mod rounds;
mod state;
#[cfg(test)]
mod tests;
mod timer;
#[cfg(test)]
mod year_tests;

pub use entrants::Entrants;
pub use error::ContestError;
pub use invitations::Hold;
pub use state::State;

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::game::{Game, Seed};
use crate::model::contests::{
    Contest, ContestRules, ContestStatus, Entrant, ListedContest, Phase, Standing, StoredContests,
};
use crate::model::names::{Group, Name};
use crate::model::scores::{Board, League};
use crate::model::series::SeriesPlan;
use crate::store::{Store, StoreError};
use crate::tools::Clock;

/// What the host chooses when opening a contest.
pub struct NewContest {
    pub name: String,
    pub plan: SeriesPlan,
    pub secret: Seed,
    pub seconds: u32,
    pub rules: ContestRules,
    pub group: Option<Group>,
    /// Only a drop-in may repeat.
    pub is_repeated: bool,
}

/// The server's contests, which sessions, the host's commands and the wall all use.
///
/// A request takes effect in memory at once, under one lock, and its rows join the store's queue
/// before the lock is freed. So the disk sees changes in the order in which they happened.
pub struct Contests {
    state: Mutex<State>,
    store: Arc<Store>,
    clock: Arc<Clock>,
    news: watch::Sender<()>,
}

impl Contests {
    pub fn load(mut stored: StoredContests, store: Arc<Store>, clock: Arc<Clock>) -> Self {
        // A save that the rules refuse is left for the login, which tells its player.
        stored.saves.retain(|(_, save)| {
            let game = Game::replay(&save.record);
            game.is_some_and(|game| game.ending().is_none())
        });
        let state = Mutex::new(State::load(stored, clock.read()));
        let contests = Self { state, store, clock, news: watch::Sender::new(()) };
        // An empty request queues the writes that loading has caused.
        contests.with(|_| ());
        contests
    }

    /// Runs a request on the state, after bringing its time up to date, and queues the resulting
    /// writes in the store.
    pub fn with<T>(&self, request: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock();
        state.advance(self.clock.read());
        self.carry_out(&mut state);
        let answer = request(&mut state);
        self.carry_out(&mut state);
        answer
    }

    fn carry_out(&self, state: &mut State) {
        let effects = state.take_effects();
        self.store.write(effects.writes);
        if effects.has_news {
            self.news.send_replace(());
        }
    }

    /// Works like `with`, but refuses while the disk is failing, and waits for the write. If the
    /// disk fails only after that check, the change stands and its writes stay queued.
    pub async fn change<T, E: From<StoreError>>(
        &self,
        request: impl FnOnce(&mut State) -> Result<T, E>,
    ) -> Result<T, E> {
        self.store.check_disk().await?;
        let answer = self.with(request)?;
        let _ = self.store.flush().await;
        Ok(answer)
    }

    /// The receiver is marked as changed whenever an entrant may have something to be told.
    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.news.subscribe()
    }

    pub fn called(&self, name: &str) -> Option<Contest> {
        self.with(|state| state.all().rfind(|contest| contest.is_called(name)).cloned())
    }

    /// Returns the newest contest, even if it is over.
    pub fn latest(&self) -> Option<Contest> {
        self.with(|state| state.latest().cloned())
    }

    pub fn latest_status(&self, name: Option<&Name>) -> Option<ContestStatus> {
        self.with(|state| self.status_in(state, state.latest()?.id, name))
    }

    pub fn status(&self, id: i64, name: Option<&Name>) -> Option<ContestStatus> {
        self.with(|state| self.status_in(state, id, name))
    }

    fn status_in(&self, state: &State, id: i64, name: Option<&Name>) -> Option<ContestStatus> {
        let group = name.and_then(|name| self.store.group_of(name));
        let status = state.status(id, name.map(|name| (name, group.as_ref())))?;
        // While play goes on, a result that is simply on its way to the disk is not worth a
        // warning.
        let should_warn = status.phase == Phase::Over || !self.store.can_write();
        Some(ContestStatus {
            has_waiting_results: should_warn && self.store.has_unwritten_results(id),
            ..status
        })
    }

    /// Reads a contest's status and its entrants at one moment. If the status shows results waiting
    /// for the disk and the disk works, this waits for them first.
    pub async fn read<T>(
        &self,
        id: i64,
        asker: Option<&Name>,
        read: impl FnOnce(ContestStatus, &Entrants) -> T,
    ) -> Option<T> {
        if self.status(id, None)?.has_waiting_results && self.store.can_write() {
            let _ = self.store.flush().await;
        }
        self.with(|state| {
            let status = self.status_in(state, id, asker)?;
            let entrants = state.entrants(id)?;
            Some(read(status, entrants))
        })
    }

    /// Lists the latest contests, newest first.
    pub fn list(&self, most: usize, asker: Option<&Name>) -> Vec<ListedContest> {
        self.with(|state| {
            let latest = state.all().rev().take(most);
            latest.filter_map(|contest| self.listing(state, contest.id, asker)).collect()
        })
    }

    fn listing(&self, state: &State, id: i64, asker: Option<&Name>) -> Option<ListedContest> {
        let status = self.status_in(state, id, asker)?;
        let mut first = Vec::new();
        if !status.has_waiting_results {
            let best = state.entrants(id)?.league(League::People).take(Board::MAX_ROWS);
            let in_first_place = best.take_while(|entrant| entrant.place == Some(1));
            first.extend(in_first_place.map(|entrant| entrant.row.name));
        }
        Some(ListedContest { status, first })
    }

    /// Returns the best rows of a league, which is the asker's own unless one is given.
    pub async fn standing(
        &self,
        id: i64,
        league: Option<League>,
        rows: usize,
        asker: Option<&Name>,
    ) -> Option<Standing> {
        self.read(id, asker, |status, entrants| {
            let own_league = status.own.as_ref().map(|own| own.league);
            let league = league.or(own_league).unwrap_or(League::People);
            let is_further_down = |own: &Entrant| own.league == league && own.row.rank > rows;
            let own = status.own.clone().filter(is_further_down);
            let best = entrants.league(league).take(rows);
            Standing { status, league, rows: best.chain(own).collect() }
        })
        .await
    }
}
