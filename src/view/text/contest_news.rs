//! Puts the news of a contest into words.

use super::contest::{ask_the_host, show, terms};
use super::time::length;
use super::turn;
use crate::messages::{ContestNews, Message, Screen};
use crate::model::contests::{ContestStatus, Standing};
use crate::view::Recipient;
use crate::view::page::{Medium, Page, Tone};

/// Writes news of a contest. Like the server's other notices, it starts with a star.
pub fn news(page: &mut impl Page, news: &ContestNews) {
    match news {
        ContestNews::Opened(ContestStatus { contest, .. }) => {
            let terms = terms(contest);
            let whom = match &contest.group {
                Some(group) => format!(" for {group}"),
                None => String::new(),
            };
            page.line(
                Tone::Chat,
                format_args!("* The contest {} is open{whom}: {terms}.", contest.name),
            );
            page.typing_hint("To enter, type `contest` in the lobby.");
        }
        ContestNews::EntryClosed(status) => {
            page.line(Tone::Chat, format_args!("* {}", ask_the_host(&status.contest)));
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
                    page.line(Tone::Plain, "The clock is running. Your game is in the lobby.");
                }
                _ => page.hint("The clock is running. Go to the `lobby` and type `contest`."),
            }
        }
        ContestNews::Extended(status, added) => {
            let name = &status.contest.name;
            let added = length(*added);
            page.line(Tone::Chat, format_args!("* The host has added {added} to {name}."));
        }
        ContestNews::Ended { standing: standing @ Standing { status, .. }, last_turn } => {
            if last_turn.is_some() {
                let why = if status.contest.has_ended_early() {
                    "The host has stopped the contest"
                } else {
                    "Time is up"
                };
                page.line(
                    Tone::Warning,
                    format_args!("* {why}, so your game is lost. You are back in the lobby."),
                );
            }
            page.push(Tone::Chat, "* ");
            show(page, status, Some(standing), status.own.as_ref().map(|own| &own.row.name));
        }
        ContestNews::Removed => page.line(
            Tone::Chat,
            "* The host has taken you out of the contest, with your games in it.",
        ),
        ContestNews::Withdrawn { .. } => {
            page.line(Tone::Chat, "* The host has cancelled the contest.");
        }
        ContestNews::Cancelled => {
            page.line(
                Tone::Chat,
                "* The host has cancelled the contest. Its games count for nothing.",
            );
        }
    }
}
