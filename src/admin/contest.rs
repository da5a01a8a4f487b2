//! `yore admin contest`, inside the server. Each answer says what to do next.

use super::actions::{Outcome, Refused, lines};
use super::{ContestRequest, Opening};
use crate::contest::{ContestError, Entrants, NewContest};
use crate::game::Seed;
use crate::model::{
    Contest, ContestNews, ContestRules, ContestStatus, Entrant, Line, Name, Notice, Phase,
    SeriesPlan, Tiebreak,
};
use crate::services::Services;
use crate::view::{TimeLeft, contest_terms, length_of_time, standing};

const MAX_NAME_CHARS: usize = 40;
const MAX_GAMES: u16 = 5000;
const USUAL_SECONDS: u32 = 20 * 60;
const ONLY_IN_MEMORY: &str = "The disk has not taken this change yet. It holds, but is lost if Yore stops before there is room.";

pub async fn act(request: &ContestRequest, services: &Services) -> Outcome {
    let contests = &services.contests;
    // A command is for the contest that was the latest when it came, however long it then waits.
    let latest = contests.called("").map(|it| it.id).ok_or(ContestError::NoContest);
    let answer = match request {
        ContestRequest::Open(opening) => open(opening, services).await?,
        ContestRequest::Start { countdown } => {
            contests.change(|state| state.start(latest?, *countdown)).await?;
            format!(
                "Entry is closed, and the contest starts in {countdown} s.\n\
                 Follow it on the wall, or with `yore admin contest show`. It ends by itself."
            )
        }
        ContestRequest::Admit { name } => admit(latest?, name.parse()?, services).await?,
        ContestRequest::Remove { name } => {
            let name: Name = name.parse()?;
            contests.change(|state| state.remove(latest?, &name)).await?;
            format!(
                "{name} is out of the contest, with their games in it. Nothing else of theirs is changed."
            )
        }
        ContestRequest::Extend { time } => {
            let id = latest?;
            contests.change(|state| state.extend(id, *time)).await?;
            let heading = contests.status(id, None).as_ref().map(heading).unwrap_or_default();
            format!("Added {}.\n{heading}", length_of_time(*time))
        }
        ContestRequest::Stop => {
            let id = latest?;
            contests.change(|state| state.stop(id)).await?;
            format!("The contest is stopped.\n{}", show(id, services).await?)
        }
        ContestRequest::Cancel => {
            let id = latest?;
            let was_on_offer = contests.status(id, None).is_some_and(|it| it.is_on_offer());
            contests.change(|state| state.cancel(id)).await?;
            if was_on_offer {
                broadcast(ContestNews::Withdrawn, services);
            }
            "The contest is removed, with its results. Its name can be used again.".into()
        }
        ContestRequest::List => {
            let ids: Vec<_> = contests.with(|state| state.all().map(|it| it.id).collect());
            let rows =
                ids.into_iter().filter_map(|id| contests.status(id, None)).map(|it| heading(&it));
            let if_none =
                "There has been no contest. Open one with `yore admin contest open NAME`.";
            return Ok(lines(rows, if_none));
        }
        ContestRequest::Show { name } => {
            return show(called(&name.join(" "), services)?.id, services).await;
        }
        ContestRequest::CheckWritten { name } => {
            let is_waiting =
                contests.read(called(name, services)?.id, None, |it, _| it.has_waiting_results);
            return Ok(
                if is_waiting.await == Some(true) { standing::RESULTS_WAITING } else { "" }.into()
            );
        }
    };
    Ok(if services.store.can_write() { answer } else { format!("{answer}\n{ONLY_IN_MEMORY}") })
}

async fn open(opening: &Opening, services: &Services) -> Outcome {
    let new = new_contest(opening, services)?;
    let id = services.contests.change(|state| state.open(new)).await?;
    let status = services.contests.status(id, None).ok_or(ContestError::NoContest)?;
    let contest = status.contest.clone();
    broadcast(ContestNews::Opened(status), services);
    let next = match opening.drop_in {
        true => "It has started, and they can do so until its time is up.",
        false => "When all are in, run `yore admin contest start`.",
    };
    let (name, terms) = (&contest.name, contest_terms(&contest));
    Ok(format!(
        "The contest {name} is open: {terms}.\nPlayers enter by typing `contest` in the lobby. {next}"
    ))
}

fn new_contest(opening: &Opening, services: &Services) -> Result<NewContest, Refused> {
    let name = Line::clean(opening.name.join(" ").as_bytes()).as_str().trim().to_owned();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Err(Refused::Because(format!(
            "A contest's name has 1 to {MAX_NAME_CHARS} characters."
        )));
    }
    let (plan, secret, seconds, tiebreak) = match &opening.same_as {
        Some(old) => {
            let Contest { series, seconds, rules, .. } = called(old, services)?;
            (series.plan, series.secret, seconds, rules.tiebreak)
        }
        None => {
            let Opening { lairs, quests, any_lairs, .. } = *opening;
            let plan = SeriesPlan { lairs, quests, has_fair_lairs: !any_lairs };
            (plan, Seed(rand::random()), USUAL_SECONDS, Tiebreak::Time)
        }
    };
    if !(1..=MAX_GAMES).contains(&plan.games()) {
        return Err(Refused::Because(format!(
            "--lairs and --quests must add up to between 1 and {MAX_GAMES}."
        )));
    }
    let rules = ContestRules {
        tiebreak: opening.tiebreak.unwrap_or(tiebreak),
        is_drop_in: opening.drop_in,
        has_spectators: opening.spectators,
    };
    Ok(NewContest { name, plan, secret, seconds: opening.time.unwrap_or(seconds), rules })
}

async fn admit(id: i64, name: Name, services: &Services) -> Outcome {
    let known = services.find_player(&name).await?;
    let warning =
        if known.is_none() { " Nobody has that name yet, so check its spelling." } else { "" };
    let name = known.unwrap_or(name);
    services.contests.change(|state| state.admit(id, &name)).await?;
    Ok(format!(
        "{name} is in, on the same clock. In the lobby, `contest` starts their next game.{warning}"
    ))
}

async fn show(id: i64, services: &Services) -> Outcome {
    let all = |status, entrants: &Entrants| (status, entrants.rows(usize::MAX).collect::<Vec<_>>());
    let (status, entrants) =
        services.contests.read(id, None, all).await.ok_or(ContestError::NoContest)?;
    let tiebreak = status.contest.rules.tiebreak;
    let row = |entrant: &Entrant| {
        let Entrant { league, row, .. } = entrant;
        let online = services.hub.find(&row.name).map(|it| it.handle.address.to_string());
        let (league, address) = (league.word(), online.unwrap_or_else(|| "offline".into()));
        let (place, tie) = (standing::place_cell(entrant), standing::tie_cell(tiebreak, entrant));
        let (name, wins, played) = (&row.name, row.tally.wins, row.tally.games);
        format!("{league:<6}  {place:>5}  {name:<20}  {wins:>4}  {played:>6}  {tie:>8}  {address}")
    };
    let tie = standing::tie_heading(tiebreak);
    let mut rows = vec![
        format!("{}; entrants: {}", heading(&status), entrants.len()),
        format!("League  Place  {:<20}  Wins  Played  {tie:>8}  Address", "Name"),
    ];
    rows.extend(entrants.iter().map(row));
    rows.push(format!("Places go {}.", standing::order(tiebreak)));
    rows.extend(status.has_waiting_results.then(|| standing::RESULTS_WAITING.into()));
    rows.push(match status.phase {
        Phase::Open => "Next: `yore admin contest start`.".into(),
        Phase::Countdown | Phase::Running => "To end it early: `yore admin contest stop`.".into(),
        Phase::Over => "For a spreadsheet: `yore export --contest NAME`.".into(),
    });
    Ok(rows.join("\n"))
}

fn called(name: &str, services: &Services) -> Result<Contest, Refused> {
    let unknown = "There is no such contest; see `yore admin contest list`.";
    services.contests.called(name).ok_or_else(|| Refused::Because(unknown.into()))
}

fn broadcast(news: ContestNews, services: &Services) {
    services.hub.broadcast(Notice::Contest(Box::new(news)));
}

/// As in "7B: running, 12:30 left (5 lairs and 1 quest in 20 minutes)".
pub fn heading(ContestStatus { contest, phase, seconds_left, .. }: &ContestStatus) -> String {
    let left = TimeLeft(seconds_left.unwrap_or(0));
    let phase = match phase {
        Phase::Open => "open for entry".into(),
        Phase::Countdown => format!("starts in {left}"),
        Phase::Running => format!("running, {left} left"),
        Phase::Over => "over".into(),
    };
    format!("{}: {phase} ({})", contest.name, contest_terms(contest))
}
