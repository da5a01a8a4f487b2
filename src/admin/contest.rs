//! `yore admin contest`, inside the server. Each answer says what to do next.

use super::ContestRequest;
use super::actions::{Outcome, Refused, lines};
use crate::model::{Contest, ContestNews, Entrant, League, Line, Name, Notice, Phase, SeriesPlan};
use crate::services::Services;
use crate::view::{TimeLeft, contest_terms};

const MAX_NAME_CHARS: usize = 40;
const MAX_GAMES: u16 = 5000;

pub async fn act(request: &ContestRequest, services: &Services) -> Outcome {
    let (store, now) = (&services.store, services.clock.now());
    match request {
        ContestRequest::Open { name, lairs, quests, time, any_lairs } => {
            let plan = SeriesPlan { lairs: *lairs, quests: *quests, has_fair_lairs: !any_lairs };
            open(&name.join(" "), plan, *time, services).await
        }
        ContestRequest::Start { countdown } => {
            store.start_contest(*countdown, now).await?;
            Ok(format!(
                "Entry is closed, and the contest starts in {countdown} s.\n\
                 Follow it on the wall, or with `yore admin contest show`. It ends by itself."
            ))
        }
        ContestRequest::Admit { name } => admit(name.parse()?, services).await,
        ContestRequest::Stop => {
            store.stop_contest(now).await?;
            Ok(format!("The contest is stopped.\n{}", show(None, services).await?))
        }
        ContestRequest::Cancel => {
            services.hub.notify_all(&store.cancel_contest(now).await?);
            Ok("The contest is removed, with its results. Its name can be used again.".into())
        }
        ContestRequest::List => {
            let rows = store.contests().into_iter().map(|contest| heading(&contest, services));
            Ok(lines(
                rows,
                "There has been no contest. Open one with `yore admin contest open NAME`.",
            ))
        }
        ContestRequest::Show { name } => {
            show(Some(name.join(" ")).filter(|it| !it.is_empty()), services).await
        }
    }
}

async fn open(name: &str, plan: SeriesPlan, seconds: u32, services: &Services) -> Outcome {
    let name = Line::clean(name.as_bytes()).as_str().trim().to_owned();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
        return Err(Refused::Because(format!(
            "A contest's name has 1 to {MAX_NAME_CHARS} characters."
        )));
    }
    if !(1..=MAX_GAMES).contains(&plan.games()) {
        return Err(Refused::Because(format!(
            "--lairs and --quests must add up to between 1 and {MAX_GAMES}."
        )));
    }
    let now = services.clock.now();
    services.store.open_contest(name.clone(), plan, seconds, now).await?;
    if let Some(status) = services.store.with_contest(|it| it.status(None, now)) {
        services.hub.broadcast(Notice::Contest(Box::new(ContestNews::Opened(status))));
    }
    Ok(format!(
        "The contest {name} is open: {}.\nPlayers enter by typing `contest` in the lobby. When all \
         are in, run `yore admin contest start`.",
        contest_terms(plan, seconds)
    ))
}

async fn admit(name: Name, services: &Services) -> Outcome {
    let name = super::actions::known_player(name, services).await?;
    // A first move in JSON puts them among the bots.
    services.store.enter_contest(name.clone(), League::People, true, services.clock.now()).await?;
    services.hub.notify_all(std::slice::from_ref(&name));
    Ok(format!("{name} is in, on the same clock. In the lobby, `contest` starts their next game."))
}

async fn show(name: Option<String>, services: &Services) -> Outcome {
    let is_wanted =
        |it: &Contest| name.as_ref().is_none_or(|name| Name::fold(name) == Name::fold(&it.name));
    let Some(contest) = services.store.contests().into_iter().rfind(is_wanted) else {
        return Err(Refused::Because(
            "There is no such contest; see `yore admin contest list`.".into(),
        ));
    };
    let standing = services.store.contest_standing(contest.clone()).await?;
    let row = |Entrant { league, row, .. }: Entrant| {
        let online = services.hub.find(&row.name).map(|it| it.handle.address.to_string());
        let (league, address) = (league.word(), online.unwrap_or_else(|| "offline".into()));
        let (rank, name, wins, played) = (row.rank, row.name, row.tally.wins, row.tally.games);
        format!("{league:<6}  {rank:>4}  {name:<20}  {wins:>4}  {played:>6}  {address}")
    };
    let mut rows = vec![
        format!("{}; entrants: {}", heading(&contest, services), standing.count()),
        format!("League  Rank  {:<20}  Wins  Played  Address", "Name"),
    ];
    rows.extend(standing.rows(usize::MAX, 0).map(row));
    rows.push(match contest.phase(services.clock.now()) {
        Phase::Open => "Next: `yore admin contest start`.".into(),
        Phase::Countdown | Phase::Running => "To end it early: `yore admin contest stop`.".into(),
        Phase::Over => "For a spreadsheet: `yore export --contest NAME`.".into(),
    });
    Ok(rows.join("\n"))
}

/// As in "7B: running, 12:30 left (5 lairs and 1 quest in 20 minutes)".
pub fn heading(contest: &Contest, services: &Services) -> String {
    let now = services.clock.now();
    let left = TimeLeft(contest.seconds_left(now).unwrap_or(0));
    let phase = match contest.phase(now) {
        Phase::Open => "open for entry".into(),
        Phase::Countdown => format!("starts in {left}"),
        Phase::Running => format!("running, {left} left"),
        Phase::Over => "over".into(),
    };
    format!("{}: {phase} ({})", contest.name, contest_terms(contest.series.plan, contest.seconds))
}
