//! Renders what a session has to say in the form that its player and their client want.

use std::sync::Arc;

use super::{Connection, Link, Output};
use crate::model::{CloseReason, Format, Message, Prompt, Reply, SaveStatus, Screen, SharedNotice};
use crate::view::{self, Browser, Recipient, Style, Terminal};

/// Room for an ordinary turn.
const TYPICAL_BYTES: usize = 512;

/// How the client shows things, with what has to be remembered for that.
pub(super) enum Display {
    /// Text or JSON, line after line.
    Lines,
    Browser(Box<Browser>),
}

impl Display {
    pub fn new(format: Format) -> Self {
        match format {
            Format::Text | Format::Json => Self::Lines,
            Format::Browser => Self::Browser(Box::default()),
        }
    }
}

impl<L: Link> Connection<L> {
    pub(super) fn render_reply(&mut self, message: Message) {
        let (session, style) = (&self.session, self.style());
        // The game in play is saved and left with the goodbye.
        let has_left = matches!(message, Message::Goodbye(_)) && session.name().is_some();
        let screen = if has_left { Screen::Lobby } else { session.screen() };
        let reply = &Reply { message, screen };
        let prompt = match reply.message {
            // Ctrl-C is no line, so a script gets no reply to it.
            Message::Interrupted if style == Style::Json => return,
            Message::Goodbye(_) => None,
            _ => Some(reply.screen.prompt()),
        };
        let contest = session.contest_status(&self.context);
        let recipient = Recipient {
            name: session.name(),
            client: self.link.client(),
            contest: contest.as_ref(),
        };
        let bytes = match &mut self.display {
            Display::Lines => written(|out| view::reply(reply, recipient, style, out)),
            Display::Browser(browser) => {
                let is_due =
                    matches!(reply.message, Message::Welcome { .. } | Message::PasswordSet);
                let token = is_due.then(|| session.issue_token(&self.context)).flatten();
                browser.reply(reply, recipient, token)
            }
        };
        self.queue(bytes, prompt);
    }

    pub(super) fn render_notices(&mut self, notices: &[Arc<SharedNotice>]) {
        let (style, screen) = (self.style(), &self.session.screen());
        let bytes = match &mut self.display {
            Display::Lines => written(|out| view::notices(notices, screen, style, out)),
            Display::Browser(browser) => browser.notices(
                notices,
                screen,
                self.session.contest_status(&self.context).as_ref(),
            ),
        };
        self.queue(bytes, Some(screen.prompt()));
    }

    pub(super) fn render_again(&mut self) {
        let (screen, contest) =
            (&self.session.screen(), self.session.contest_status(&self.context));
        let bytes = match &mut self.display {
            Display::Lines => return,
            Display::Browser(browser) => browser.caught_up(screen, contest.as_ref()),
        };
        self.queue(bytes, Some(screen.prompt()));
    }

    pub(super) fn render_closing(&mut self, why: CloseReason, saved: SaveStatus) {
        let bytes = match self.display {
            Display::Lines => written(|out| view::closing(why, saved, self.style(), out)),
            Display::Browser(_) => Browser::closing(why, saved),
        };
        self.queue(bytes, None);
    }

    fn queue(&mut self, bytes: Vec<u8>, prompt: Option<Prompt>) {
        self.link.queue(Output { bytes, format: self.session.preferences().format, prompt });
    }

    fn style(&self) -> Style {
        let (preferences, terminal) = (self.session.preferences(), self.link.terminal());
        match preferences.format {
            Format::Json => Style::Json,
            Format::Text | Format::Browser => Style::Terminal(Terminal {
                color: preferences.color.unwrap_or(terminal.color),
                ..terminal
            }),
        }
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
    write(&mut bytes);
    bytes
}
