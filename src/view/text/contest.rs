//! Contests in words.

use std::fmt;

use super::{Count, scores, turn};
use crate::model::{
    Board, ContestNews, ContestStatus, Message, Name, Phase, Row, Screen, SeriesPlan,
};
use crate::view::Recipient;
use crate::view::page::{Medium, Page, Tone};

/// As in "19:05", or "1:59:00".
pub struct TimeLeft(pub u32);

impl fmt::Display for TimeLeft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 3600, self.0 / 60 % 60, self.0 % 60) {
            (0, minutes, seconds) => write!(f, "{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

/// As in "5 lairs and 1 quest in 20:00".
pub fn terms(SeriesPlan { lairs, quests, .. }: SeriesPlan, seconds: u32) -> String {
    let games = [(lairs, "lair"), (quests, "quest")].into_iter().filter(|(count, _)| *count > 0);
    let games: Vec<_> = games.map(|(count, game)| Count(count, game).to_string()).collect();
    let time = if seconds.is_multiple_of(60) {
        Count(seconds / 60, "minute")
    } else {
        Count(seconds, "second")
    };
    format!("{} in {time}", games.join(" and "))
}

/// What `contest` does, for a player who can enter or has entered.
pub fn offer(status: &ContestStatus) -> Option<String> {
    let name = &status.contest.name;
    Some(match (status.phase, &status.own) {
        _ if !status.is_on_offer() => return None,
        (_, None) => format!("Enter the contest {name}."),
        (Phase::Running, Some(_)) => format!("Go on with {name}: {}.", progress(status)),
        (_, Some(_)) => format!("You are in {name}. Wait here for the start."),
    })
}

/// For a latecomer, who needs the host to get in.
pub fn in_lobby(page: &mut impl Page, status: &ContestStatus) {
    if !status.is_on_offer() && status.phase != Phase::Over {
        let name = &status.contest.name;
        page.line(
            Tone::Warning,
            format_args!("The contest {name} has begun. To join it, ask the host to admit you."),
        );
    }
}

pub fn next_step(status: Option<&ContestStatus>) -> &'static str {
    match status.filter(|it| it.is_on_offer() && it.has_games_left()) {
        Some(ContestStatus { own: None, .. }) => "Type `contest` to enter the contest.",
        Some(ContestStatus { phase: Phase::Running, .. }) => "Type `contest` for your next game.",
        Some(_) => "Wait here, and your first game starts by itself.",
        None => "Type `contest` for the standing.",
    }
}

/// At the first login after it.
pub fn missed_end(page: &mut impl Page, (status, best): &(ContestStatus, Board)) {
    page.push(
        Tone::Warning,
        format_args!("The contest {} ended while you were away.", status.contest.name),
    );
    if let Some(winner) = best.rows.first().filter(|row| row.tally.wins > 0) {
        page.push(Tone::Plain, format_args!(" {} won.", winner.name));
    }
    let own = status.own.as_ref().map(|(_, row)| row).filter(|row| row.tally.wins > 0);
    page.line(
        Tone::Plain,
        own.map_or(" You had no win.".into(), |row| format!(" You took {}.", place(row))),
    );
}

/// Under each turn of a contest's game.
pub fn status_line(page: &mut impl Page, number: u16, status: &ContestStatus) {
    let games = status.contest.series.plan.games();
    page.line(Tone::Faint, format_args!("(Game {number} of {games}; {}.)", progress(status)));
}

fn progress(status: &ContestStatus) -> String {
    let time = match (status.phase, status.seconds_left) {
        (Phase::Running, Some(seconds)) => format!("{} left", TimeLeft(seconds)),
        _ => "the contest is over".into(),
    };
    match &status.own {
        Some((_, row)) => format!("{time}; {}", place(row)),
        None => time,
    }
}

pub fn place(row: &Row) -> String {
    match row.tally.wins {
        0 => "no win yet".into(),
        wins => format!("place {} with {}", row.rank, Count(wins, "win")),
    }
}

/// The reply to `contest`, outside a game.
pub fn show(
    page: &mut impl Page,
    status: &ContestStatus,
    board: Option<&Board>,
    me: Option<&Name>,
) {
    let (contest, entrants) = (&status.contest, Count(status.entrants, "entrant"));
    let (name, terms) = (&contest.name, terms(contest.series.plan, contest.seconds));
    match (status.phase, status.seconds_left) {
        (Phase::Open, _) => {
            page.line(
                Tone::Good,
                format_args!("You are in the contest {name}, with {entrants} so far."),
            );
            page.line(Tone::Plain, format_args!(
                "It is {terms}, one try at each. Most wins counts, and then who got there first. \
                 Wait in the lobby, and your first game starts by itself."
            ));
        }
        (Phase::Countdown, seconds) => {
            let seconds = Count(seconds.unwrap_or(0), "second");
            page.line(
                Tone::Warning,
                format_args!("{name} starts in {seconds}. Wait in the lobby."),
            );
        }
        (Phase::Running, _) => {
            page.line(Tone::Title, format_args!("You are done with {name}; {}.", progress(status)))
        }
        (Phase::Over, _) => page.line(Tone::Title, format_args!("The contest {name} is over.")),
    }
    if let Some(board) = board {
        if let Some(winner) =
            board.rows.first().filter(|row| row.tally.wins > 0 && status.phase == Phase::Over)
        {
            page.line(Tone::Good, format_args!("The winner is {}!", winner.name));
        }
        scores::boards(page, std::slice::from_ref(board), me);
    }
}

/// The server's own notices start with a star.
pub fn news(page: &mut impl Page, news: &ContestNews) {
    match news {
        ContestNews::Opened(ContestStatus { contest, .. }) => {
            let terms = terms(contest.series.plan, contest.seconds);
            page.line(Tone::Chat, format_args!("* The contest {} is open: {terms}.", contest.name));
            page.typing_hint("To enter, type `contest` in the lobby.");
        }
        ContestNews::Entered(status) => {
            page.push(Tone::Chat, "* ");
            show(page, status, None, None);
        }
        ContestNews::Started { status, opening } => {
            page.line(
                Tone::Chat,
                format_args!("* The contest {} has started!", status.contest.name),
            );
            let recipient = Recipient { contest: Some(status), ..Recipient::at(&Screen::Lobby) };
            match opening.as_deref() {
                Some(Message::Opening { turn, is_familiar }) => {
                    turn::opening(page, turn, *is_familiar, recipient);
                }
                Some(Message::Turn(turn)) => turn::for_player(page, turn, recipient),
                _ if page.medium() == Medium::Browser => {
                    page.line(Tone::Plain, "The clock is running. Your game is in the lobby.")
                }
                _ => page.hint("The clock is running. Go to the `lobby` and type `contest`."),
            }
        }
        ContestNews::Ended { status, board, last_turn } => {
            if last_turn.is_some() {
                page.line(
                    Tone::Warning,
                    "* Time is up, so your game is lost. You are back in the lobby.",
                );
            }
            page.push(Tone::Chat, "* ");
            show(page, status, board.as_ref(), status.own.as_ref().map(|(_, row)| &row.name));
        }
        ContestNews::Gone { was_cancelled: true, .. } => {
            page.line(
                Tone::Chat,
                "* The host has cancelled the contest. Its games count for nothing.",
            );
        }
        ContestNews::Gone { was_cancelled: false, .. } => {
            page.line(Tone::Chat, "* Your contest is over. The host has its standing.")
        }
    }
}
