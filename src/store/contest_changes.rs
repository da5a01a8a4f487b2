//! Changes to contests. Only the writer makes one, so each check and its change happen together,
//! and memory shows only what is on disk.

use std::time::Instant;

use jiff::SignedDuration;

use super::contest_standing::ContestStanding;
use super::contests::Contests;
use super::tables::{contests, entrants};
use super::writer::{Job, WriteError, Writer};
use super::writes::WRITE_TIMEOUT;
use super::{Store, StoreError};
use crate::game::Seed;
use crate::model::{Contest, ContestRules, League, Name, Phase, SeriesPlan};

/// A smaller change of the machine's date is not worth a write.
const MIN_SHIFT: SignedDuration = SignedDuration::from_secs(2);

pub struct NewContest {
    pub name: String,
    pub plan: SeriesPlan,
    pub secret: Seed,
    pub seconds: u32,
    pub rules: ContestRules,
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
    #[error("{0} is not in the contest; see `yore admin contest show`.")]
    NotEntered(Name),
    #[error("A contest can last {} days at most.", Contest::MAX_DAYS)]
    TooLong,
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
    pub async fn open_contest(&self, new: NewContest) -> Changed<()> {
        self.change_contest(move |change| {
            let shared = change.writer.shared.clone();
            let (all, shift) = {
                let contests = shared.contests.read();
                (contests.all().cloned().collect::<Vec<_>>(), contests.shift)
            };
            let now = shared.clock.steady();
            if let Some(current) = all.last().filter(|it| it.phase(now) != Phase::Over) {
                return Err(ContestError::NotOver(current.name.to_string()));
            }
            if all.iter().any(|it| it.is_called(&new.name)) {
                return Err(ContestError::NameUsed(new.name));
            }
            change.end_if_due()?;
            let starts = new.rules.is_drop_in.then(|| now.checked_add(shift).unwrap_or(now));
            *shared.contests.write() = change.writer.write(change.deadline, |db| {
                contests::insert(db, &new, starts)?;
                Contests::load(db, shift)
            })?;
            Ok(())
        })
        .await
    }

    /// Only the host may add somebody after entry has closed.
    pub async fn enter_contest(&self, name: Name, league: League, is_by_host: bool) -> Changed<()> {
        self.change_contest(move |change| {
            let (contest, phase) = change.current()?;
            if change.read(|it| it.has_entrant(&name))? {
                return Err(ContestError::Entered(name));
            }
            if !contest.is_entry_open(phase) && !is_by_host {
                return Err(ContestError::Started);
            }
            change
                .writer
                .write(change.deadline, |db| entrants::add(db, contest.id, &name, league))?;
            change.update(|latest| latest.add_entrant(&name, league));
            Ok(())
        })
        .await
    }

    /// Takes an entrant and their games out of the latest contest, even if it is over.
    pub async fn remove_entrant(&self, name: Name) -> Changed<()> {
        self.change_contest(move |change| {
            let id = change.read(|it| it.has_entrant(&name).then_some(it.contest.id))?;
            let id = id.ok_or_else(|| ContestError::NotEntered(name.clone()))?;
            change.writer.write(change.deadline, |db| entrants::remove(db, id, &name))?;
            Ok(change.writer.reload()?)
        })
        .await
    }

    pub async fn start_contest(&self, countdown: u32) -> Changed<()> {
        self.change_contest(move |change| match change.current()? {
            (Contest { starts: Some(_), .. }, _) => Err(ContestError::Started),
            _ if change.read(ContestStanding::count)? == 0 => Err(ContestError::NoEntrants),
            (contest, _) => {
                let countdown = SignedDuration::from_secs(countdown.into());
                let starts = change.writer.shared.clock.steady().checked_add(countdown).ok();
                change.set_times(Contest { starts, ..contest })
            }
        })
        .await
    }

    pub async fn extend_contest(&self, added: u32) -> Changed<()> {
        self.change_contest(move |change| {
            let (contest, _) = change.current()?;
            let seconds = contest.seconds.saturating_add(added);
            if seconds > Contest::MAX_SECONDS {
                return Err(ContestError::TooLong);
            }
            change.set_times(Contest { seconds, ..contest })
        })
        .await
    }

    pub async fn stop_contest(&self) -> Changed<()> {
        self.change_contest(move |change| match change.current()?.0 {
            Contest { starts: None, .. } => Err(ContestError::NotStarted),
            contest => {
                let ended = Some(change.writer.shared.clock.steady());
                change.set_times(Contest { ended, ..contest })
            }
        })
        .await
    }

    pub async fn cancel_contest(&self) -> Changed<()> {
        self.change_contest(move |change| {
            let (contest, _) = change.current()?;
            change.writer.write(change.deadline, |db| contests::remove(db, contest.id))?;
            Ok(change.writer.reload()?)
        })
        .await
    }

    /// Notes the end of a contest that is due, and keeps its times on disk in step with the
    /// machine's date, by which the next start will read them.
    pub async fn keep_contest_time(&self) -> Changed<()> {
        let (clock, noted) = (&self.shared.clock, self.shared.contests.read().shift);
        let has_shifted = (clock.shift() - noted).abs() >= MIN_SHIFT;
        let is_due = self.with_contest(|it| it.ended_by(clock.steady())).flatten().is_some();
        // With the disk failing, the deadline alone still ends it.
        if !(has_shifted || is_due) || !self.can_write() {
            return Ok(());
        }
        self.change_contest(move |change| {
            if has_shifted {
                change.note_shift()?;
            }
            change.end_if_due()
        })
        .await
    }

    /// Nobody waits for it: if it is lost, they are only told again.
    pub fn note_told_of_end(&self, id: i64, players: Vec<Name>) {
        let deadline = Instant::now() + WRITE_TIMEOUT;
        let note = move |writer: &mut Writer| {
            drop(writer.write(deadline, |db| entrants::note_told(db, id, &players)))
        };
        let _ = self.writer.try_send(Job::Task(Box::new(note)));
    }

    async fn change_contest(
        &self,
        change: impl FnOnce(Change) -> Changed<()> + Send + 'static,
    ) -> Changed<()> {
        let deadline = Instant::now() + WRITE_TIMEOUT;
        self.task(move |writer| change(Change { writer, deadline })).await?
    }
}

/// One change to the latest contest, on the writer's thread.
struct Change<'a> {
    writer: &'a mut Writer,
    deadline: Instant,
}

impl Change<'_> {
    fn read<T>(&self, read: impl FnOnce(&ContestStanding) -> T) -> Changed<T> {
        self.writer.shared.contests.read().latest.as_ref().map(read).ok_or(ContestError::NoContest)
    }

    /// The contest that is open or running.
    fn current(&self) -> Changed<(Contest, Phase)> {
        let contest = self.read(|it| it.contest.clone())?;
        let phase = contest.phase(self.writer.shared.clock.steady());
        (phase != Phase::Over).then_some((contest, phase)).ok_or(ContestError::NoContest)
    }

    fn update(&self, change: impl FnOnce(&mut ContestStanding)) {
        if let Some(latest) = &mut self.writer.shared.contests.write().latest {
            change(latest);
        }
    }

    fn set_times(&self, contest: Contest) -> Changed<()> {
        let stored = contest.shifted(self.writer.shared.contests.read().shift);
        self.writer.write(self.deadline, |db| contests::set_times(db, &stored))?;
        self.update(|latest| latest.contest = contest);
        Ok(())
    }

    fn end_if_due(&self) -> Changed<()> {
        let due = self.read(|it| it.ended_by(self.writer.shared.clock.steady()));
        due.ok().flatten().map_or(Ok(()), |contest| self.set_times(contest))
    }

    fn note_shift(&self) -> Changed<()> {
        let shift = self.writer.shared.clock.shift();
        if let Ok(stored) = self.read(|it| it.contest.shifted(shift)) {
            self.writer.write(self.deadline, |db| contests::set_times(db, &stored))?;
        }
        self.writer.shared.contests.write().shift = shift;
        Ok(())
    }
}
