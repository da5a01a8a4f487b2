//! Puts contests into words.

use super::Count;
use super::standing::{self, own_place};
use super::time::{TimeLeft, length};
use crate::model::contests::{Contest, ContestStatus, Phase, Standing};
use crate::model::names::Name;
use crate::model::play::Mode;
use crate::model::series::{SeriesGame, SeriesPlan};
use crate::view::page::{Page, Tone};

/// Returns the contest's terms, as in "5 lairs and 1 quest in 20 minutes".
pub fn terms(contest: &Contest) -> String {
    let SeriesPlan { lairs, quests, .. } = contest.series.plan;
    let mut games = Vec::new();
    if lairs > 0 {
        games.push(Count(lairs, "lair").to_string());
    }
    if quests > 0 {
        games.push(Count(quests, "quest").to_string());
    }
    format!("{} in {}", games.join(" and "), length(contest.seconds))
}

/// Says what `contest` does, for a player who can enter or has entered.
pub fn offer(status: &ContestStatus) -> Option<String> {
    if !status.is_on_offer() {
        return None;
    }
    let name = &status.contest.name;
    Some(match (status.phase, &status.own) {
        (Phase::Running, None) => format!("Enter the contest {name}: {}.", progress(status)),
        (_, None) => format!("Enter the contest {name}."),
        (Phase::Running, Some(_)) if !status.has_games_left() => done(status),
        (Phase::Running, Some(_)) => format!("Go on with {name}: {}.", progress(status)),
        (_, Some(_)) => format!("You are in {name}. Wait here for the start."),
    })
}

/// Tells a latecomer that only the host can let them into the contest.
pub fn missed_entry(status: &ContestStatus) -> Option<String> {
    let is_late = !status.is_on_offer() && status.is_invited && status.phase != Phase::Over;
    is_late.then(|| ask_the_host(&status.contest))
}

pub(super) fn ask_the_host(Contest { name, .. }: &Contest) -> String {
    format!("The contest {name} has begun. To join it, ask the host to admit you.")
}

pub fn next_step(status: Option<&ContestStatus>) -> &'static str {
    match status.filter(|status| status.is_on_offer() && status.has_games_left()) {
        Some(ContestStatus { own: None, .. }) => "Type `contest` to enter the contest.",
        Some(ContestStatus { phase: Phase::Running, .. }) => "Type `contest` for your next game.",
        Some(_) => "Wait here, and your first game starts by itself.",
        None => "Type `contest` for the standing.",
    }
}

/// Tells a player who logs in how a contest ended while they were away.
pub fn missed_end(page: &mut impl Page, standing: &Standing) {
    let ContestStatus { contest, own, .. } = &standing.status;
    page.push(
        Tone::Warning,
        format_args!("The contest {} ended while you were away.", contest.name),
    );
    if let Some(winners) = standing::winners(standing) {
        page.push(Tone::Plain, format_args!(" {winners}"));
    }
    match own {
        Some(own) if own.place.is_some() => {
            page.line(Tone::Plain, format_args!(" You took {}.", own_place(own)));
        }
        _ => page.line(Tone::Plain, " You had no win."),
    }
}

/// Writes the time left and the entrant's place, which go under each of their turns.
pub fn status_line(page: &mut impl Page, mode: Mode, status: &ContestStatus) {
    let progress = progress(status);
    if let Some(SeriesGame { number, of, .. }) = mode.series_game()
        && mode.contest().is_some()
    {
        page.line(Tone::Faint, format_args!("(Game {number} of {of}; {progress}.)"));
    } else {
        let name = &status.contest.name;
        page.line(
            Tone::Warning,
            format_args!("(This game does not count for {name}; {progress}.)"),
        );
    }
}

pub fn done(status: &ContestStatus) -> String {
    format!("You are done with {}; {}.", status.contest.name, progress(status))
}

fn progress(status: &ContestStatus) -> String {
    let time = match (status.phase, status.seconds_left) {
        (Phase::Running, Some(seconds)) => format!("{} left", TimeLeft(seconds)),
        _ => "the contest is over".into(),
    };
    let is_done = status.phase == Phase::Over || !status.has_games_left();
    match &status.own {
        Some(own) if is_done && own.place.is_none() => format!("{time}; no win"),
        Some(own) => format!("{time}; {}", own_place(own)),
        None => time,
    }
}

/// Writes the reply to `contest` outside a game.
pub fn show(
    page: &mut impl Page,
    status: &ContestStatus,
    standing: Option<&Standing>,
    me: Option<&Name>,
) {
    let name = &status.contest.name;
    match status.phase {
        Phase::Open | Phase::Running if status.has_games_left() => confirm_entry(page, status),
        Phase::Countdown => {
            let wait = length(status.seconds_left.unwrap_or(0));
            page.line(Tone::Warning, format_args!("{name} starts in {wait}. Wait in the lobby."));
        }
        Phase::Open | Phase::Running => page.line(Tone::Title, done(status)),
        Phase::Over => page.line(Tone::Title, format_args!("The contest {name} is over.")),
    }
    if let Some(standing) = standing {
        standing::show(page, standing, me);
    }
}

/// Tells an entrant who has games to play what the terms are, and how their first game starts.
fn confirm_entry(page: &mut impl Page, status: &ContestStatus) {
    let contest = &status.contest;
    let name = &contest.name;
    let entrants = Count(status.entrants, "entrant");
    page.line(Tone::Good, format_args!("You are in the contest {name}, with {entrants} so far."));
    let terms = terms(contest);
    let order = standing::order(contest.rules.tiebreak);
    page.push(Tone::Plain, format_args!("It is {terms}, one try at each. Places go {order}. "));
    if status.phase == Phase::Open {
        page.line(Tone::Plain, "Wait in the lobby, and your first game starts by itself.");
    } else {
        let time_left = TimeLeft(status.seconds_left.unwrap_or(0));
        page.line(Tone::Plain, format_args!("Time left: {time_left}."));
        page.typing_hint("Type `contest` for your first game.");
    }
}
