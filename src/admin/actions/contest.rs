//! The host's actions on contests.

use super::{Outcome, groups, label};
use crate::admin::answer::{Answer, ContestChange, Refused, Standing, refuse};
use crate::admin::request::{ContestRequest, Opening};
use crate::contest::{ContestError, Entrants, NewContest, State};
use crate::game::Seed;
use crate::model::{
    Contest, ContestNews, ContestRules, ContestStatus, Name, Notice, Phase, SeriesPlan, Tiebreak,
};
use crate::session::{Services, new_name};

const MAX_GAMES: u16 = 5000;
const USUAL_SECONDS: u32 = 20 * 60;

pub async fn act(request: &ContestRequest, services: &Services) -> Outcome {
    let contests = &services.contests;
    // A command is for the contest that was the latest when it came, however long it then waits.
    let latest = contests.called("").map(|it| it.id).ok_or(ContestError::NoContest);
    let status = |id| contests.status(id, None).ok_or(ContestError::NoContest);
    let change = match request {
        ContestRequest::Open(opening) => {
            let new = new_contest(opening, services)?;
            let opened = status(contests.change(|state| state.open(new)).await?)?;
            broadcast(ContestNews::Opened(opened.clone()), services);
            ContestChange::Opened(opened)
        }
        &ContestRequest::Start { countdown } => {
            let id = latest?;
            contests.change(|state| state.start(id, countdown)).await?;
            let started = status(id)?;
            if !started.contest.rules.is_drop_in {
                broadcast(ContestNews::EntryClosed(started), services);
            }
            ContestChange::Started { countdown }
        }
        ContestRequest::Admit { name } => admit(latest?, name.parse()?, services).await?,
        ContestRequest::Remove { name } => {
            let name: Name = name.parse()?;
            contests.change(|state| state.remove(latest?, &name)).await?;
            ContestChange::Removed(name)
        }
        &ContestRequest::Extend { time } => {
            let id = latest?;
            contests.change(|state| state.extend(id, time)).await?;
            ContestChange::Extended(status(id)?, time)
        }
        ContestRequest::Stop { name } => {
            let id = if name.is_empty() { latest? } else { not_over(name, services)? };
            contests.change(|state| state.stop(id)).await?;
            ContestChange::Stopped(standing(id, usize::MAX, services).await?)
        }
        ContestRequest::Cancel { name, consent } => {
            let id = if name.is_empty() { latest? } else { called(&name.join(" "), services)?.id };
            let before = status(id)?;
            match (before.phase == Phase::Over && !name.is_empty(), consent.agreed) {
                (true, None) => return Ok(Answer::ToDelete(Box::new(before))),
                (true, Some(agreed)) if agreed == id => {
                    contests.change(|state| state.delete(id)).await?
                }
                (_, Some(_)) => return refuse("That contest has changed; run it again."),
                (false, None) => contests.change(|state| state.cancel(id)).await?,
            }
            if before.is_on_offer() {
                broadcast(ContestNews::Withdrawn, services);
            }
            ContestChange::Cancelled
        }
        ContestRequest::List => {
            let ids: Vec<_> = contests.with(|state| state.all().map(|it| it.id).collect());
            return Ok(Answer::Contests(ids.into_iter().flat_map(status).collect()));
        }
        ContestRequest::Show { name } => {
            return standing(called(&name.join(" "), services)?.id, usize::MAX, services)
                .await
                .map(Answer::Standing);
        }
        ContestRequest::CheckWritten { name } => {
            return has_waiting_results(name, services).await.map(Answer::ResultsWaiting);
        }
    };
    Ok(Answer::ContestChanged { change: Box::new(change), is_on_disk: services.store.can_write() })
}

async fn admit(id: i64, typed: Name, services: &Services) -> Result<ContestChange, Refused> {
    let known = services.find_player(&typed).await?;
    let is_known = known.is_some();
    if !is_known && new_name::check_words(&typed).is_err() {
        return refuse(format!("{typed} is a reserved word, so nobody can have that name."));
    }
    let name = known.unwrap_or(typed);
    let online = services.hub.find(&name);
    let admit = |state: &mut State| {
        let is_new = state.admit(id, &name)?;
        // A name that is online may have stored nothing yet, and must not be left without a device.
        if let Some(presence) = &online {
            state.note_device(&name, presence.handle.device());
        }
        // A latecomer who is here has their device, and their name must not be opened to others.
        let is_here = online.is_some_and(|presence| !presence.handle.is_link_down());
        if !is_new || !is_here {
            state.set_admitted(&name, true);
        }
        Ok(is_new)
    };
    let is_new = services.contests.change(admit).await?;
    Ok(ContestChange::Admitted { name, is_known, is_new })
}

fn new_contest(opening: &Opening, services: &Services) -> Result<NewContest, Refused> {
    let name = label(&opening.name.join(" "), "contest")?;
    let group = opening
        .group
        .as_ref()
        .map(|it| groups::find(it, services))
        .transpose()?
        .map(|(group, _)| group);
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
        return refuse(format!("--lairs and --quests must add up to between 1 and {MAX_GAMES}."));
    }
    let rules = ContestRules {
        tiebreak: opening.tiebreak.unwrap_or(tiebreak),
        is_drop_in: opening.drop_in,
        has_spectators: opening.spectators,
    };
    Ok(NewContest { name, plan, secret, seconds: opening.time.unwrap_or(seconds), rules, group })
}

/// Waits for the writes in progress, and says whether any of the contest's results are still left.
pub async fn has_waiting_results(name: &str, services: &Services) -> Result<bool, Refused> {
    Ok(standing(called(name, services)?.id, 0, services).await?.status.has_waiting_results)
}

/// Returns a contest with up to `most` rows of each league.
pub async fn standing(id: i64, most: usize, services: &Services) -> Result<Box<Standing>, Refused> {
    let read = |status: ContestStatus, entrants: &Entrants| {
        let group = status.contest.group.as_ref().filter(|_| status.phase != Phase::Over);
        let mut missing =
            group.and_then(|group| services.store.groups().remove(group)).unwrap_or_default();
        missing.retain(|member| entrants.entrant(member).is_none());
        (status, entrants.rows(most).collect::<Vec<_>>(), missing)
    };
    let (status, rows, missing) =
        services.contests.read(id, None, read).await.ok_or(ContestError::NoContest)?;
    let address = |name: &Name| services.hub.find(name).map(|it| it.handle.address());
    let rows = rows.into_iter().map(|it| (it.clone(), address(&it.row.name))).collect();
    Ok(Box::new(Standing { status, rows, missing }))
}

fn not_over(name: &[String], services: &Services) -> Result<i64, Refused> {
    let contest = called(&name.join(" "), services)?;
    if contest.ended.is_some() {
        refuse(format!("{} is over already.", contest.name))
    } else {
        Ok(contest.id)
    }
}

fn called(name: &str, services: &Services) -> Result<Contest, Refused> {
    let unknown = "There is no such contest; see `yore admin contest list`.";
    services.contests.called(name).ok_or_else(|| Refused::Because(unknown.into()))
}

fn broadcast(news: ContestNews, services: &Services) {
    services.hub.broadcast(Notice::Contest(Box::new(news)));
}
