//! Renders what a session has to say in the style that its player and their client want.

use std::sync::Arc;

use super::{Link, Output};
use crate::model::{CloseReason, Format, Message, Prompt, Reply, SaveStatus, Screen, SharedNotice};
use crate::session::{Context, Session};
use crate::view::{self, Recipient, Style, Terminal};

/// Room for an ordinary turn.
const TYPICAL_BYTES: usize = 512;

pub fn reply(link: &mut impl Link, session: &Session, cx: &Context, message: Message) {
    // The game in play is saved and left with the goodbye.
    let has_left = matches!(message, Message::Goodbye(_)) && session.name().is_some();
    let reply = &Reply { message, screen: if has_left { Screen::Lobby } else { session.screen() } };
    let style = style(link, session);
    let prompt = match reply.message {
        // Ctrl-C is no line, so a script gets no reply to it.
        Message::Interrupted if style == Style::Json => return,
        Message::Goodbye(_) => None,
        _ => Some(reply.screen.prompt()),
    };
    let contest = session.contest_status(cx);
    let recipient = Recipient {
        style,
        name: session.name(),
        typing_shows: !link.hides_passwords(),
        contest: contest.as_ref(),
    };
    queue(link, session, prompt, |out| view::reply(reply, recipient, out));
}

pub fn notices(
    link: &mut impl Link,
    session: &Session,
    cx: &Context,
    notices: &[Arc<SharedNotice>],
) {
    let (style, screen) = (style(link, session), &session.screen());
    let contest = session.contest_status(cx);
    queue(link, session, Some(screen.prompt()), |out| {
        view::notices(notices, screen, contest.as_ref(), style, out)
    });
}

pub fn closing(link: &mut impl Link, session: &Session, why: CloseReason, saved: SaveStatus) {
    let style = style(link, session);
    queue(link, session, None, |out| view::closing(why, saved, style, out));
}

fn queue(
    link: &mut impl Link,
    session: &Session,
    prompt: Option<Prompt>,
    render: impl FnOnce(&mut Vec<u8>),
) {
    let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
    render(&mut bytes);
    link.queue(Output { bytes, format: session.preferences().format, prompt });
}

fn style(link: &impl Link, session: &Session) -> Style {
    let (preferences, terminal) = (session.preferences(), link.terminal());
    match preferences.format {
        Format::Json => Style::Json,
        Format::Browser => Style::Browser,
        Format::Text => Style::Terminal(Terminal {
            color: preferences.color.unwrap_or(terminal.color),
            ..terminal
        }),
    }
}
