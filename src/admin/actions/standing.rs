//! Finds contests, and shows the host how they stand. Nothing here changes anything.

use std::net::IpAddr;

use crate::admin::Which;
use crate::admin::answer::{
    NotDone, Outcome, refusal, refusal_with_hint, said, said_lines, said_with_hint,
};
use crate::contest::{ContestError, Entrants};
use crate::model::contests::{Contest, ContestStatus, Entrant, Phase};
use crate::model::names::Name;
use crate::services::Services;
use crate::view::text::{TimeLeft, contest_terms, standing};

/// A contest with its entrants, as the host sees it. The command line prints it as a table, and the
/// page's overview is made from it.
pub struct Standing {
    pub status: ContestStatus,
    pub rows: Vec<Entrant>,
    /// For each of the `rows`, this has the player's address if they are online.
    addresses: Vec<Option<IpAddr>>,
    /// The members of its group who have yet to enter.
    pub missing: Vec<Name>,
}

pub fn find(which: &Which, services: &Services) -> Result<Contest, NotDone> {
    let contests = &services.contests;
    match which {
        Which::Latest => Ok(contests.latest().ok_or(ContestError::NoContest)?),
        Which::Named(name) => contests.called(name).ok_or_else(|| {
            refusal_with_hint("There is no such contest.", "See `yore admin contest list`.")
        }),
        Which::Id(id) => {
            let found = contests.with(|state| state.get(*id).cloned());
            found.ok_or_else(|| refusal("That contest has been cancelled, so nothing was changed."))
        }
    }
}

/// Finds a contest that is open or running.
pub fn find_live(which: &Which, services: &Services) -> Result<Contest, NotDone> {
    let contest = find(which, services)?;
    match (contest.ended, which) {
        (None, _) => Ok(contest),
        (Some(_), Which::Latest) => Err(ContestError::NoContest.into()),
        (Some(_), _) => Err(refusal(format!("{} is over already.", contest.name))),
    }
}

pub fn list(services: &Services) -> Outcome {
    let all: Vec<ContestStatus> = services
        .contests
        .with(|state| state.all().filter_map(|contest| state.status(contest.id, None)).collect());
    let if_none = said_with_hint(
        "There has been no contest.",
        "Open one with `yore admin contest open NAME`.",
    );
    said_lines(all.iter().map(heading), if_none)
}

pub async fn show(which: &Which, services: &Services) -> Outcome {
    let contest = find(which, services)?;
    let standing = read(contest.id, usize::MAX, services).await?;
    said(standing.to_table())
}

pub async fn warning(which: &Which, services: &Services) -> Outcome {
    let is_waiting = has_waiting_results(which, services).await?;
    said(if is_waiting { standing::RESULTS_WAITING } else { "" })
}

/// Waits for the writes in progress, and says whether any of the contest's results are still left.
pub async fn has_waiting_results(which: &Which, services: &Services) -> Result<bool, NotDone> {
    let contest = find(which, services)?;
    let standing = read(contest.id, 0, services).await?;
    Ok(standing.status.has_waiting_results)
}

/// Returns a contest with up to `most` rows of each league.
pub async fn read(id: i64, most: usize, services: &Services) -> Result<Standing, ContestError> {
    let copy = |status: ContestStatus, entrants: &Entrants| {
        let mut missing = Vec::new();
        if let Some(group) = &status.contest.group
            && status.phase != Phase::Over
        {
            missing = services.store.groups().remove(group).unwrap_or_default();
            missing.retain(|member| entrants.entrant(member).is_none());
        }
        Standing { status, rows: entrants.rows(most).collect(), addresses: Vec::new(), missing }
    };
    let mut standing =
        services.contests.read(id, None, copy).await.ok_or(ContestError::NoContest)?;
    // Nobody waits for a member who has seen these dungeons, and so cannot enter.
    let contest = &standing.status.contest;
    services.contests.with(|state| {
        standing.missing.retain(|member| state.invites(contest, member, contest.group.as_ref()));
    });
    for entrant in &standing.rows {
        let presence = services.hub.find(&entrant.row.name);
        standing.addresses.push(presence.map(|presence| presence.handle.address()));
    }
    Ok(standing)
}

impl Standing {
    /// Lays the standing out for a terminal, with the command that comes next.
    pub fn to_table(&self) -> String {
        let tiebreak = self.status.contest.rules.tiebreak;
        let tie_heading = standing::tie_heading(tiebreak);
        let mut lines = vec![
            format!("{}; entrants: {}", heading(&self.status), self.rows.len()),
            format!("League  Place  {:<20}  Wins  Played  {tie_heading:>10}  Address", "Name"),
        ];
        for (entrant, address) in self.rows.iter().zip(&self.addresses) {
            lines.push(format!(
                "{:<6}  {:>5}  {:<20}  {:>4}  {:>6}  {:>10}  {}",
                entrant.league.word(),
                standing::place_cell(entrant),
                entrant.row.name,
                entrant.row.tally.wins,
                entrant.row.tally.games,
                standing::tie_cell(tiebreak, entrant),
                address.map_or("offline".into(), |address| address.to_string())
            ));
        }
        if !self.missing.is_empty() {
            let missing: Vec<&str> = self.missing.iter().map(Name::as_str).collect();
            lines.push(format!("Yet to enter: {}", missing.join(", ")));
        }
        lines.push(format!("Places go {}.", standing::order(tiebreak)));
        if self.status.has_waiting_results {
            lines.push(standing::RESULTS_WAITING.into());
        }
        let next = match self.status.phase {
            Phase::Open => "Next: `yore admin contest start`.",
            Phase::Countdown | Phase::Running => "To end it early: `yore admin contest stop`.",
            Phase::Over => "For a spreadsheet: `yore export --contest NAME --output results.xlsx`.",
        };
        lines.push(next.into());
        lines.join("\n")
    }
}

/// Returns a line such as "7B: running, 12:30 left (5 lairs and 1 quest in 20 minutes)".
pub fn heading(ContestStatus { contest, phase, seconds_left, .. }: &ContestStatus) -> String {
    let left = TimeLeft(seconds_left.unwrap_or(0));
    let phase = match phase {
        Phase::Open => "open for entry".into(),
        Phase::Countdown => format!("starts in {left}"),
        Phase::Running => format!("running, {left} left"),
        Phase::Over => "over".into(),
    };
    let repeats = if contest.repeat.is_some() { "; it repeats" } else { "" };
    format!("{}: {phase} ({}{repeats})", contest.name, contest_terms(contest))
}
