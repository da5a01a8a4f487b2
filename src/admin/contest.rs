//! `yore admin contest`, inside the server. Each answer says what to do next.

use super::actions::{Outcome, Refused, lines};
use super::{ContestRequest, Opening};
use crate::game::Seed;
use crate::model::{
    Contest, ContestNews, ContestRules, Entrant, League, Line, Name, Notice, Phase, SeriesPlan,
    Tiebreak,
};
use crate::services::Services;
use crate::store::{ContestStanding, NewContest};
use crate::view::{TimeLeft, contest_terms, length_of_time, standing};

const MAX_NAME_CHARS: usize = 40;
const MAX_GAMES: u16 = 5000;
const USUAL_SECONDS: u32 = 20 * 60;

pub async fn act(request: &ContestRequest, services: &Services) -> Outcome {
    let store = &services.store;
    match request {
        ContestRequest::Open(opening) => open(opening, services).await,
        ContestRequest::Start { countdown } => {
            store.start_contest(*countdown).await?;
            Ok(format!(
                "Entry is closed, and the contest starts in {countdown} s.\n\
                 Follow it on the wall, or with `yore admin contest show`. It ends by itself."
            ))
        }
        ContestRequest::Admit { name } => admit(name.parse()?, services).await,
        ContestRequest::Remove { name } => {
            let name: Name = name.parse()?;
            store.remove_entrant(name.clone()).await?;
            services.hub.notify_everybody();
            Ok(format!(
                "{name} is out of the contest, with their games in it. Nothing else of theirs is changed."
            ))
        }
        ContestRequest::Extend { time } => {
            store.extend_contest(*time).await?;
            services.hub.notify_everybody();
            Ok(format!(
                "Added {}.\n{}",
                length_of_time(*time),
                heading(&called("", services)?, services)
            ))
        }
        ContestRequest::Stop => {
            store.stop_contest().await?;
            Ok(format!("The contest is stopped.\n{}", show("", services).await?))
        }
        ContestRequest::Cancel => {
            let was_on_offer = store.contest_status(None).is_some_and(|it| it.is_on_offer());
            store.cancel_contest().await?;
            if was_on_offer {
                broadcast(ContestNews::Withdrawn, services);
            }
            services.hub.notify_everybody();
            Ok("The contest is removed, with its results. Its name can be used again.".into())
        }
        ContestRequest::List => {
            let rows = store.contests().into_iter().map(|contest| heading(&contest, services));
            Ok(lines(
                rows,
                "There has been no contest. Open one with `yore admin contest open NAME`.",
            ))
        }
        ContestRequest::Show { name } => show(&name.join(" "), services).await,
        ContestRequest::CheckWritten { id } => {
            let is_waiting = store.contest(*id).is_some_and(|it| store.has_waiting_results(&it));
            Ok(if is_waiting { standing::RESULTS_WAITING } else { "" }.into())
        }
    }
}

async fn open(opening: &Opening, services: &Services) -> Outcome {
    services.store.open_contest(new_contest(opening, services)?).await?;
    let contest = called("", services)?;
    if let Some(status) = services.store.contest_status(None) {
        broadcast(ContestNews::Opened(status), services);
    }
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

async fn admit(name: Name, services: &Services) -> Outcome {
    let known = services.find_player(&name).await?;
    let warning =
        if known.is_none() { " Nobody has that name yet, so check its spelling." } else { "" };
    let name = known.unwrap_or(name);
    // A first move in JSON puts them among the bots.
    services.store.enter_contest(name.clone(), League::People, true).await?;
    services.hub.notify_all(std::slice::from_ref(&name));
    Ok(format!(
        "{name} is in, on the same clock. In the lobby, `contest` starts their next game.{warning}"
    ))
}

async fn show(name: &str, services: &Services) -> Outcome {
    let (store, contest) = (&services.store, called(name, services)?);
    let all = |it: &ContestStanding| it.rows(usize::MAX).collect::<Vec<_>>();
    let (entrants, tiebreak) =
        (store.with_standing(contest.clone(), all).await?, contest.rules.tiebreak);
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
        format!("{}; entrants: {}", heading(&contest, services), entrants.len()),
        format!("League  Place  {:<20}  Wins  Played  {tie:>8}  Address", "Name"),
    ];
    rows.extend(entrants.iter().map(row));
    rows.push(format!("Places go {}.", standing::order(tiebreak)));
    rows.extend(store.has_waiting_results(&contest).then(|| standing::RESULTS_WAITING.into()));
    rows.push(match store.phase(&contest) {
        Phase::Open => "Next: `yore admin contest start`.".into(),
        Phase::Countdown | Phase::Running => "To end it early: `yore admin contest stop`.".into(),
        Phase::Over => "For a spreadsheet: `yore export --contest NAME`.".into(),
    });
    Ok(rows.join("\n"))
}

fn called(name: &str, services: &Services) -> Result<Contest, Refused> {
    let unknown = "There is no such contest; see `yore admin contest list`.";
    services.store.contest_called(name).ok_or_else(|| Refused::Because(unknown.into()))
}

fn broadcast(news: ContestNews, services: &Services) {
    services.hub.broadcast(Notice::Contest(Box::new(news)));
}

/// As in "7B: running, 12:30 left (5 lairs and 1 quest in 20 minutes)".
pub fn heading(contest: &Contest, services: &Services) -> String {
    let now = services.clock.steady();
    let left = TimeLeft(contest.seconds_left(now).unwrap_or(0));
    let phase = match contest.phase(now) {
        Phase::Open => "open for entry".into(),
        Phase::Countdown => format!("starts in {left}"),
        Phase::Running => format!("running, {left} left"),
        Phase::Over => "over".into(),
    };
    format!("{}: {phase} ({})", contest.name, contest_terms(contest))
}
