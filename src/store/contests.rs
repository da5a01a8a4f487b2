//! Contests in the store. Only the writer changes one, so each check and its change happen
//! together, and memory shows only what is on disk.

use std::time::Instant;

use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;

use super::contest_standing::ContestStanding;
use super::tables::contests;
use super::writer::{Job, WriteError, Writer};
use super::writes::WRITE_TIMEOUT;
use super::{Store, StoreError};
use crate::game::Seed;
use crate::model::{Contest, League, Name, Phase, SeriesPlan};

#[derive(Default)]
pub(super) struct Contests {
    /// Oldest first. All are over.
    earlier: Vec<Contest>,
    pub latest: Option<ContestStanding>,
}

impl Contests {
    pub fn load(db: &Connection) -> rusqlite::Result<Self> {
        let mut earlier = contests::all(db)?;
        let latest = earlier.pop().map(|contest| ContestStanding::load(db, contest)).transpose()?;
        Ok(Self { earlier, latest })
    }

    fn all(&self) -> impl Iterator<Item = &Contest> {
        self.earlier.iter().chain(self.latest.as_ref().map(|latest| &latest.contest))
    }
}

/// Why a contest was left as it is, in words for the host.
#[derive(Debug, thiserror::Error)]
pub enum ContestError {
    #[error("No contest is open or running. Open one with `yore admin contest open NAME`.")]
    NoContest,
    #[error(
        "The contest {0} is not over. End it first with `yore admin contest stop` or `cancel`."
    )]
    NotOver(String),
    #[error("A contest has been called {0} already. Choose another name.")]
    NameUsed(String),
    #[error(
        "The contest has started already. `yore admin contest admit NAME` lets a latecomer in."
    )]
    Started,
    #[error(
        "The contest has not started. Use `yore admin contest start`, or `cancel` to remove it."
    )]
    NotStarted,
    #[error("Nobody has entered yet. Players enter by typing `contest` in the lobby.")]
    NoEntrants,
    #[error("{0} has entered already.")]
    Entered(Name),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<WriteError> for ContestError {
    fn from(_: WriteError) -> Self {
        Self::Store(StoreError)
    }
}

type Changed<T> = Result<T, ContestError>;

impl Store {
    /// Reads the latest contest, if there has been any.
    pub fn with_contest<T>(&self, read: impl FnOnce(&ContestStanding) -> T) -> Option<T> {
        self.shared.contests.read().latest.as_ref().map(read)
    }

    /// Oldest first.
    pub fn contests(&self) -> Vec<Contest> {
        self.shared.contests.read().all().cloned().collect()
    }

    /// `None` for a contest that was cancelled.
    pub fn contest_phase(&self, id: i64, now: Timestamp) -> Option<Phase> {
        self.shared.contests.read().all().find(|it| it.id == id).map(|it| it.phase(now))
    }

    pub async fn entrants(&self, id: i64) -> Result<Vec<Name>, StoreError> {
        if let Some(Some(names)) = self.with_contest(|it| (it.contest.id == id).then(|| it.names()))
        {
            return Ok(names);
        }
        let entrants = self.query(move |db| contests::entrants(db, id)).await?;
        Ok(entrants.into_iter().map(|(name, _)| name).collect())
    }

    pub async fn contest_standing(&self, contest: Contest) -> Result<ContestStanding, StoreError> {
        self.query(move |db| ContestStanding::load(db, contest)).await
    }

    /// Nobody waits for it: if it is lost, they are only told again.
    pub fn note_told_of_end(&self, id: i64, players: Vec<Name>) {
        let deadline = Instant::now() + WRITE_TIMEOUT;
        let note = move |writer: &mut Writer| {
            drop(writer.write(deadline, |db| contests::note_told(db, id, &players)))
        };
        let _ = self.writer.try_send(Job::Task(Box::new(note)));
    }

    pub async fn open_contest(
        &self,
        name: String,
        plan: SeriesPlan,
        seconds: u32,
        now: Timestamp,
    ) -> Changed<()> {
        self.change_contest(move |writer, deadline| {
            let all: Vec<_> = writer.shared.contests.read().all().cloned().collect();
            if let Some(current) = all.last().filter(|it| it.phase(now) != Phase::Over) {
                return Err(ContestError::NotOver(current.name.to_string()));
            }
            if all.iter().any(|it| Name::fold(&it.name) == Name::fold(&name)) {
                return Err(ContestError::NameUsed(name));
            }
            let loaded = writer.write(deadline, |db| {
                if let Some(last) = all.last().filter(|it| it.ended.is_none()) {
                    contests::set_times(db, &Contest { ended: last.deadline(), ..last.clone() })?;
                }
                contests::insert(db, &name, plan, Seed(rand::random()), seconds)?;
                Contests::load(db)
            })?;
            *writer.shared.contests.write() = loaded;
            Ok(())
        })
        .await
    }

    /// Only the host may add somebody after entry has closed.
    pub async fn enter_contest(
        &self,
        name: Name,
        league: League,
        is_by_host: bool,
        now: Timestamp,
    ) -> Changed<()> {
        self.change_contest(move |writer, deadline| {
            let (contest, has_entered) = current(writer, now, |it| it.has_entrant(&name))?;
            if has_entered {
                return Err(ContestError::Entered(name));
            }
            if contest.starts.is_some() && !is_by_host {
                return Err(ContestError::Started);
            }
            writer.write(deadline, |db| contests::add_entrant(db, contest.id, &name, league))?;
            update(writer, |latest| latest.add_entrant(&name, league));
            Ok(())
        })
        .await
    }

    pub async fn start_contest(&self, countdown: u32, now: Timestamp) -> Changed<()> {
        self.change_contest(move |writer, deadline| match current(writer, now, |it| it.count())? {
            (Contest { starts: Some(_), .. }, _) => Err(ContestError::Started),
            (_, 0) => Err(ContestError::NoEntrants),
            (contest, _) => {
                let starts = now.checked_add(SignedDuration::from_secs(countdown.into())).ok();
                set_times(writer, deadline, Contest { starts, ..contest })
            }
        })
        .await
    }

    pub async fn stop_contest(&self, now: Timestamp) -> Changed<()> {
        self.change_contest(move |writer, deadline| match current(writer, now, |_| ())?.0 {
            Contest { starts: None, .. } => Err(ContestError::NotStarted),
            contest => set_times(writer, deadline, Contest { ended: Some(now), ..contest }),
        })
        .await
    }

    /// Notes the end of a contest whose time is up or whose entrants are all done.
    pub async fn end_contest_if_due(&self, now: Timestamp) -> Changed<()> {
        self.change_contest(move |writer, deadline| {
            let due = writer.shared.contests.read().latest.as_ref().and_then(|it| it.ended_by(now));
            due.map_or(Ok(()), |contest| set_times(writer, deadline, contest))
        })
        .await
    }

    /// Returns who had entered.
    pub async fn cancel_contest(&self, now: Timestamp) -> Changed<Vec<Name>> {
        self.change_contest(move |writer, deadline| {
            let (contest, entrants) = current(writer, now, ContestStanding::names)?;
            writer.write(deadline, |db| contests::remove(db, contest.id))?;
            writer.cancelled_contest = Some(contest.id);
            writer.reload()?;
            Ok(entrants)
        })
        .await
    }

    async fn change_contest<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Writer, Instant) -> Changed<T> + Send + 'static,
    ) -> Changed<T> {
        let deadline = Instant::now() + WRITE_TIMEOUT;
        self.task(move |writer| change(writer, deadline)).await?
    }
}

impl ContestStanding {
    /// The contest with its time of ending, if it is over and that is not noted yet.
    pub fn ended_by(&self, now: Timestamp) -> Option<Contest> {
        let ended = match self.contest.phase(now) {
            Phase::Over if self.contest.ended.is_none() => self.contest.deadline(),
            Phase::Running if self.is_everybody_done() => Some(now),
            Phase::Open | Phase::Countdown | Phase::Running | Phase::Over => return None,
        };
        Some(Contest { ended, ..self.contest.clone() })
    }
}

/// The contest that is open or running, and something read from its standing.
fn current<T>(
    writer: &Writer,
    now: Timestamp,
    read: impl FnOnce(&ContestStanding) -> T,
) -> Changed<(Contest, T)> {
    let contests = writer.shared.contests.read();
    let latest = contests.latest.as_ref().filter(|it| it.contest.phase(now) != Phase::Over);
    latest.map(|it| (it.contest.clone(), read(it))).ok_or(ContestError::NoContest)
}

fn set_times(writer: &Writer, deadline: Instant, contest: Contest) -> Changed<()> {
    writer.write(deadline, |db| contests::set_times(db, &contest))?;
    update(writer, |latest| latest.contest = contest);
    Ok(())
}

fn update(writer: &Writer, change: impl FnOnce(&mut ContestStanding)) {
    if let Some(latest) = &mut writer.shared.contests.write().latest {
        change(latest);
    }
}
