//! Opens, starts and ends contests for the host.

use std::collections::BTreeSet;

use super::context::{Context, MAX_LABEL_CHARS, label};
use super::standing::{self, find, find_live, heading};
use crate::admin::answer::{Answer, NotDone, Outcome, refusal};
use crate::admin::consent::Proposal;
use crate::admin::{Opening, Which};
use crate::contest::{ContestError, NewContest, State};
use crate::game::Seed;
use crate::messages::{ContestNews, Notice};
use crate::model::contests::{Contest, ContestRules, ContestStatus, Phase, Repeat, Tiebreak};
use crate::model::names::Name;
use crate::model::series::SeriesPlan;
use crate::view::text::{Count, contest_terms, length_of_time};

const MAX_GAMES: u16 = 5000;
const NO_MORE_ROUNDS: &str = " No more rounds follow it.";
const USUAL_SECONDS: u32 = 20 * 60;

pub async fn open(opening: &Opening, cx: &Context<'_>) -> Outcome {
    let _lock = cx.lock_changes().await?;
    let new = new_contest(opening, cx)?;
    let id = cx.services.contests.change(|state| state.open(new)).await?;
    let opened = status(id, cx)?;
    let contest = &opened.contest;
    let mut text = format!("The contest {} is open: {}.", contest.name, contest_terms(contest));
    text += "\nPlayers enter by choosing the contest in the lobby.";
    let mut hint = None;
    if contest.rules.is_drop_in {
        text += " It has started, and they can do so until its time is up.";
        if let Some(repeat) = contest.repeat.clone() {
            let next_round = repeat.next().round_name();
            text += &format!(" Then the next round opens by itself, as {next_round}.");
        }
    } else {
        hint = Some("When all are in, run `yore admin contest start`.".into());
    }
    broadcast(ContestNews::Opened(opened), cx);
    changed(text, hint, cx)
}

fn new_contest(opening: &Opening, cx: &Context) -> Result<NewContest, NotDone> {
    let rules = ContestRules {
        tiebreak: Tiebreak::Time,
        is_drop_in: opening.is_drop_in,
        has_spectators: opening.has_spectators,
    };
    let mut new = NewContest {
        name: label(&opening.name, "contest")?,
        plan: SeriesPlan {
            lairs: opening.lairs,
            quests: opening.quests,
            has_fair_lairs: !opening.has_any_lairs,
        },
        secret: Seed(rand::random()),
        seconds: USUAL_SECONDS,
        rules,
        group: None,
        is_repeated: opening.is_repeated,
    };
    if opening.is_repeated {
        check_can_repeat(opening, &new.name)?;
    }
    if let Some(typed) = &opening.group {
        new.group = Some(cx.existing_group(typed)?.group);
    }
    if let Some(which) = &opening.same_as {
        let old = find(which, cx.services)?;
        new.plan = old.series.plan;
        new.secret = old.series.secret;
        new.seconds = old.seconds;
        new.rules.tiebreak = old.rules.tiebreak;
    }
    new.seconds = opening.seconds.unwrap_or(new.seconds);
    new.rules.tiebreak = opening.tiebreak.unwrap_or(new.rules.tiebreak);
    if !(1..=MAX_GAMES).contains(&new.plan.games()) {
        let why = format!("The lairs and quests must add up to between 1 and {MAX_GAMES}.");
        return Err(refusal(why));
    }
    if !(1..=Contest::MAX_SECONDS).contains(&new.seconds) {
        let why = format!("The time must be between 1 second and {} days.", Contest::MAX_DAYS);
        return Err(refusal(why));
    }
    Ok(new)
}

fn check_can_repeat(opening: &Opening, name: &str) -> Result<(), NotDone> {
    if !opening.is_drop_in || opening.same_as.is_some() {
        return Err(refusal("Only a drop-in with dungeons of its own can repeat."));
    }
    let most = MAX_LABEL_CHARS - Repeat::NUMBER_CHARS;
    if name.chars().count() > most {
        return Err(refusal(format!(
            "A contest that repeats has a name of up to {most} characters, which leaves room for \
             the round's number."
        )));
    }
    Ok(())
}

pub async fn start(which: &Which, countdown: u32, cx: &Context<'_>) -> Outcome {
    let id = find_live(which, cx.services)?.id;
    let _lock = cx.lock_changes().await?;
    cx.services.contests.change(|state| state.start(id, countdown)).await?;
    let started = status(id, cx)?;
    broadcast(ContestNews::EntryClosed(started), cx);
    let text =
        format!("Entry is closed, and the contest starts in {countdown} s. It ends by itself.");
    let hint = "Follow it on the wall, or with `yore admin contest show`.";
    changed(text, Some(hint.into()), cx)
}

pub async fn extend(which: &Which, seconds: u32, cx: &Context<'_>) -> Outcome {
    let id = find_live(which, cx.services)?.id;
    let _lock = cx.lock_changes().await?;
    cx.services.contests.change(|state| state.extend(id, seconds)).await?;
    let extended = status(id, cx)?;
    let text = format!("Added {}.\n{}", length_of_time(seconds), heading(&extended));
    changed(text, None, cx)
}

pub async fn stop(which: &Which, cx: &Context<'_>) -> Outcome {
    let Contest { id, name, repeat, .. } = find_live(which, cx.services)?;
    let no_more_rounds = if repeat.is_some() { NO_MORE_ROUNDS } else { "" };
    let _lock = cx.lock_changes().await?;
    cx.consent.require(Proposal {
        target: id,
        text: format!(
            "{name} ends. Games that are in play count as lost, and the standing is \
             kept.{no_more_rounds}"
        ),
        prompt: "End it now?",
        button: "End it now",
        is_asked_in_terminal: false,
    })?;
    cx.services.contests.change(|state| state.stop(id)).await?;
    let table = standing::read(id, usize::MAX, cx.services).await?.to_table();
    changed(format!("The contest is stopped.{no_more_rounds}"), Some(table), cx)
}

pub async fn stop_repeating(which: &Which, cx: &Context<'_>) -> Outcome {
    let Contest { id, name, .. } = find_live(which, cx.services)?;
    let _lock = cx.lock_changes().await?;
    cx.services.contests.change(|state| state.stop_repeating(id)).await?;
    changed(format!("{name} runs until its time is up.{NO_MORE_ROUNDS}"), None, cx)
}

/// A finished contest is cancelled only if the request names it.
pub async fn cancel(which: &Which, cx: &Context<'_>) -> Outcome {
    let id = match which {
        Which::Latest => find_live(which, cx.services)?.id,
        Which::Named(_) | Which::Id(_) => find(which, cx.services)?.id,
    };
    let _lock = cx.lock_changes().await?;
    // The question is settled under the contests' lock, so no game can finish in between.
    let Cancelled { before, entrants } =
        cx.services.contests.change(|state| delete_if_agreed(id, state, cx)).await?;
    if before.is_on_offer() {
        broadcast(ContestNews::Withdrawn { entrants }, cx);
    }
    let mut text =
        "The contest is removed, with its results. Its name can be used again.".to_owned();
    if before.contest.repeat.is_some() {
        text += NO_MORE_ROUNDS;
    }
    changed(text, None, cx)
}

/// A contest as it was just before it was deleted.
struct Cancelled {
    before: ContestStatus,
    entrants: BTreeSet<Name>,
}

fn delete_if_agreed(id: i64, state: &mut State, cx: &Context) -> Result<Cancelled, NotDone> {
    let before = state.status(id, None).ok_or(ContestError::NoContest)?;
    let entrants = state.entrants(id).ok_or(ContestError::NoContest)?;
    let games: u32 = entrants.tallies().map(|tally| tally.games).sum();
    let names = BTreeSet::from_iter(entrants.names());
    let text = format!(
        "This contest goes, with its entrants ({}) and their {}:\n  {}",
        names.len(),
        Count(games, "finished game"),
        heading(&before)
    );
    cx.consent.require(Proposal {
        target: (id, before.phase, &names),
        text,
        prompt: "Remove it for good?",
        button: "Delete",
        is_asked_in_terminal: games > 0 || before.phase == Phase::Over,
    })?;
    state.delete(id)?;
    Ok(Cancelled { before, entrants: names })
}

/// Makes the answer for a change to a contest. The change is in force already, so if the disk has
/// just failed, the answer adds a warning.
pub fn changed(mut text: String, hint: Option<String>, cx: &Context) -> Outcome {
    if !cx.services.store.can_write() {
        text += "\nThe disk has not taken this change yet. It holds, but is lost if Yore stops \
                 before that is mended.";
    }
    Ok(Answer::Said { text, hint })
}

fn status(id: i64, cx: &Context) -> Result<ContestStatus, ContestError> {
    cx.services.contests.status(id, None).ok_or(ContestError::NoContest)
}

fn broadcast(news: ContestNews, cx: &Context) {
    cx.services.hub.broadcast(Notice::Contest(Box::new(news)));
}
