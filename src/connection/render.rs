//! Renders what a session has to say in the form that its player and their client want.

use std::sync::Arc;

use tokio::time::Instant;

use super::full_screen::FullScreenDisplay;
use super::{Connection, Input, Link, Output};
use crate::model::{CloseReason, Format, Message, Prompt, Reply, SaveStatus, Screen, SharedNotice};
use crate::view::{self, Browser, FullScreen, Recipient, Style, Terminal};

/// Room for an ordinary turn.
const TYPICAL_BYTES: usize = 512;

/// How the client shows things, with what has to be remembered for that.
pub(super) enum Display {
    /// Text or JSON, line after line.
    Lines {
        has_offered_full_screen: bool,
    },
    FullScreen(Box<FullScreenDisplay>),
    Browser(Box<Browser>),
}

impl Display {
    pub fn new(format: Format) -> Self {
        match format {
            Format::Text | Format::Json => Self::Lines { has_offered_full_screen: false },
            Format::Browser => Self::Browser(Box::default()),
        }
    }

    pub fn take_input(&mut self, link: &mut impl Link) -> Option<Input> {
        match self {
            Self::FullScreen(display) => display.take_input(link),
            Self::Lines { .. } | Self::Browser(_) => link.take_input(),
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self {
            Self::FullScreen(display) => display.deadline(),
            Self::Lines { .. } | Self::Browser(_) => None,
        }
    }
}

impl<L: Link> Connection<L> {
    pub(super) fn render_reply(&mut self, message: Message) {
        let has_quit = matches!(message, Message::Goodbye(_));
        self.set_full_screen(self.session.preferences().is_full_screen && !has_quit);
        let (session, style) = (&self.session, self.style());
        // The game in play is saved and left with the goodbye.
        let has_left = has_quit && session.name().is_some();
        let screen = if has_left { Screen::Lobby } else { session.screen() };
        let reply = &Reply { message, screen };
        let prompt = match reply.message {
            // Ctrl-C is no line, so a script gets no reply to it.
            Message::Interrupted if style == Style::Json => return,
            Message::Goodbye(_) => None,
            _ => Some(reply.screen.prompt()),
        };
        let contest = session.contest_status(&self.context);
        let mut recipient = Recipient {
            name: session.name(),
            client: self.link.client(),
            contest: contest.as_ref(),
            is_offered_full_screen: false,
        };
        let bytes = match &mut self.display {
            Display::Lines { has_offered_full_screen: has_offered } => {
                recipient.is_offered_full_screen =
                    recipient.client.suits_full_screen && offers_full_screen(reply, *has_offered);
                *has_offered |= recipient.is_offered_full_screen;
                written(|out| view::reply(reply, recipient, style, out))
            }
            Display::FullScreen(display) => return display.reply(reply, recipient),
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
            Display::Lines { .. } => written(|out| view::notices(notices, screen, style, out)),
            Display::FullScreen(display) => {
                let contest = self.session.contest_status(&self.context);
                return display.notices(notices, screen, contest.as_ref());
            }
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
        let terminal = self.terminal();
        let bytes = match &mut self.display {
            Display::Lines { .. } => return,
            Display::FullScreen(display) => return display.redraw(terminal),
            Display::Browser(browser) => browser.caught_up(screen, contest.as_ref()),
        };
        self.queue(bytes, Some(screen.prompt()));
    }

    /// The full screen is not drawn with each reply or notice, but here, when it is time.
    pub(super) fn render_frame(&mut self) {
        let terminal = self.terminal();
        if let Display::FullScreen(display) = &mut self.display
            && display.is_frame_due()
        {
            let (session, contest) = (&self.session, self.session.contest_status(&self.context));
            let bytes =
                display.frame(terminal, session.name(), &session.screen(), contest.as_ref());
            self.queue(bytes, None);
        }
    }

    /// Takes over the client's terminal, or gives it back.
    pub(super) fn set_full_screen(&mut self, on: bool) {
        // As text even on the way to JSON.
        let output =
            |bytes: &[u8]| Output { bytes: bytes.into(), format: Format::Text, prompt: None };
        match &mut self.display {
            Display::Lines { .. } if on => {
                self.link.start_single_keys();
                self.link.queue(output(FullScreen::ENTER));
                let display = FullScreenDisplay::new(self.terminal(), &self.session.screen());
                self.display = Display::FullScreen(Box::new(display));
            }
            Display::FullScreen(display) if !on => {
                self.link.queue(output(FullScreen::LEAVE));
                self.link.stop_single_keys(&display.take_typed_ahead());
                self.display = Display::Lines { has_offered_full_screen: true };
            }
            Display::Lines { .. } | Display::FullScreen(_) | Display::Browser(_) => {}
        }
    }

    pub(super) fn render_closing(&mut self, why: CloseReason, saved: SaveStatus) {
        let bytes = match self.display {
            Display::Lines { .. } | Display::FullScreen(_) => {
                written(|out| view::closing(why, saved, self.style(), out))
            }
            Display::Browser(_) => Browser::closing(why, saved),
        };
        self.queue(bytes, None);
    }

    fn queue(&mut self, bytes: Vec<u8>, prompt: Option<Prompt>) {
        self.link.queue(Output { bytes, format: self.session.preferences().format, prompt });
    }

    fn style(&self) -> Style {
        match self.session.preferences().format {
            Format::Json => Style::Json,
            Format::Text | Format::Browser => Style::Terminal(self.terminal()),
        }
    }

    fn terminal(&self) -> Terminal {
        let terminal = self.link.terminal();
        Terminal { color: self.session.preferences().color.unwrap_or(terminal.color), ..terminal }
    }
}

/// With the lobby's menu. Telnet proves itself only after the first menu, so also once after it.
fn offers_full_screen(Reply { message, screen }: &Reply, has_offered: bool) -> bool {
    match (message, screen) {
        (Message::Goodbye(_), _) => false,
        (Message::Welcome { .. } | Message::Lobby { .. }, Screen::Lobby) => true,
        (Message::Opening { .. }, _) | (_, Screen::Lobby) => !has_offered,
        _ => false,
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
    write(&mut bytes);
    bytes
}
