//! How a client shows things: in lines, as JSON, in full screen or on the page.

use std::sync::Arc;

use tokio::time::Instant;

use super::full_screen::FullScreenDisplay;
use super::{Input, Link, Typing};
use crate::command::Command;
use crate::model::{CloseReason, Message, Prompt, Refusal, SaveStatus, Screen, SharedNotice};
use crate::view::{Browser, FullScreen, Recipient, Terminal, json, lines};

/// The one place that knows which display a connection has.
pub struct Display {
    kind: Kind,
    /// `None` leaves it to what the client can show.
    color: Option<bool>,
}

enum Kind {
    Lines { has_offered_full_screen: bool },
    Json,
    FullScreen(Box<FullScreenDisplay>),
    Browser(Box<Browser>),
}

impl Display {
    pub fn lines() -> Self {
        Self { kind: Kind::Lines { has_offered_full_screen: false }, color: None }
    }

    pub fn full_screen(link: &mut impl Link) -> Self {
        let mut display = Self::lines();
        display.enter_full_screen(link);
        display
    }

    pub fn browser() -> Self {
        Self { kind: Kind::Browser(Box::default()), ..Self::lines() }
    }

    pub(super) fn take_input(&mut self, link: &mut impl Link) -> Option<Input> {
        match &mut self.kind {
            Kind::FullScreen(display) => display.take_input(link),
            Kind::Lines { .. } | Kind::Json | Kind::Browser(_) => link.take_input(),
        }
    }

    /// When it next has something to do, if no input comes.
    pub(super) fn deadline(&self) -> Option<Instant> {
        match &self.kind {
            Kind::FullScreen(display) => display.deadline(),
            Kind::Lines { .. } | Kind::Json | Kind::Browser(_) => None,
        }
    }

    /// Its part of `json`, `screen` and `color`. It has none in any other command.
    pub(super) fn switch(
        &mut self,
        command: &Command,
        link: &mut impl Link,
    ) -> Result<(), Refusal> {
        match (command, &self.kind) {
            (Command::Color(on), _) => self.color = Some(*on),
            (Command::Json, Kind::Browser(_)) => return Err(Refusal::NoJsonInBrowser),
            (Command::Json, Kind::Lines { .. } | Kind::FullScreen(_)) => {
                self.leave_full_screen(link);
                link.expect(Typing::Script);
                // The last prompt's line is still open.
                link.queue(b"\r\n".into());
                self.kind = Kind::Json;
            }
            (Command::Screen(true), Kind::FullScreen(_)) => {}
            (Command::Screen(true), Kind::Lines { .. }) if link.client().has_terminal => {
                self.enter_full_screen(link);
            }
            (Command::Screen(true), _) => return Err(Refusal::NoTerminal),
            (Command::Screen(false), _) => self.leave_full_screen(link),
            _ => {}
        }
        Ok(())
    }

    /// Gives the client's terminal back, if the full screen has it.
    pub(super) fn leave_full_screen(&mut self, link: &mut impl Link) {
        if let Kind::FullScreen(display) = &mut self.kind {
            link.queue(FullScreen::LEAVE.into());
            link.expect(Typing::Commands);
            link.put_back(&display.take_typed_ahead());
            self.kind = Kind::Lines { has_offered_full_screen: true };
        }
    }

    pub(super) fn browser_mut(&mut self) -> Option<&mut Browser> {
        if let Kind::Browser(browser) = &mut self.kind { Some(browser) } else { None }
    }

    pub(super) fn reply(&mut self, message: &Message, to: Recipient, link: &mut impl Link) {
        let terminal = self.terminal(link);
        match &mut self.kind {
            Kind::Lines { has_offered_full_screen: has_offered } => {
                let offers = to.client.suits_full_screen
                    && offers_full_screen(message, to.screen, *has_offered);
                *has_offered |= offers;
                let prompt = (!matches!(message, Message::Goodbye(_))).then(|| to.screen.prompt());
                queue_lines(lines::reply(message, to, offers, terminal), prompt, link);
            }
            // Ctrl-C is no line, so a script gets no reply to it.
            Kind::Json if matches!(message, Message::Interrupted) => {}
            Kind::Json => link.queue(json::reply(message, to)),
            Kind::FullScreen(display) => display.reply(message, to),
            Kind::Browser(browser) => link.queue(browser.reply(message, to)),
        }
    }

    pub(super) fn notices(
        &mut self,
        notices: &[Arc<SharedNotice>],
        to: Recipient,
        link: &mut impl Link,
    ) {
        let (terminal, prompt) = (self.terminal(link), to.screen.prompt());
        match &mut self.kind {
            Kind::Lines { .. } => {
                queue_lines(lines::notices(notices, prompt, terminal), Some(prompt), link)
            }
            Kind::Json => link.queue(json::notices(notices)),
            Kind::FullScreen(display) => display.notices(notices, to),
            Kind::Browser(browser) => link.queue(browser.notices(notices, to)),
        }
    }

    /// For a client that has lost what it was showing.
    pub(super) fn redraw(&mut self, to: Recipient, link: &mut impl Link) {
        match &mut self.kind {
            Kind::Lines { .. } | Kind::Json => {}
            Kind::FullScreen(display) => display.redraw(),
            Kind::Browser(browser) => link.queue(browser.caught_up(to)),
        }
    }

    /// The full screen is not drawn with each reply or notice, but when it is time.
    pub(super) fn is_frame_due(&self) -> bool {
        matches!(&self.kind, Kind::FullScreen(display) if display.is_frame_due())
    }

    pub(super) fn frame(&mut self, to: Recipient, link: &mut impl Link) {
        let terminal = self.terminal(link);
        if let Kind::FullScreen(display) = &mut self.kind {
            link.queue(display.frame(terminal, to));
        }
    }

    pub(super) fn closing(&self, why: CloseReason, saved: SaveStatus, link: &mut impl Link) {
        match self.kind {
            Kind::Lines { .. } | Kind::FullScreen(_) => {
                queue_lines(lines::closing(why, saved, self.terminal(link)), None, link);
            }
            Kind::Json => link.queue(json::closing(why, saved)),
            Kind::Browser(_) => link.queue(Browser::closing(why, saved)),
        }
    }

    fn enter_full_screen(&mut self, link: &mut impl Link) {
        link.expect(Typing::SingleKeys);
        link.queue(FullScreen::ENTER.into());
        self.kind = Kind::FullScreen(Box::new(FullScreenDisplay::new(self.terminal(link))));
    }

    fn terminal(&self, link: &impl Link) -> Terminal {
        let terminal = link.terminal();
        Terminal { color: self.color.unwrap_or(terminal.color), ..terminal }
    }
}

/// `prompt` is the one that the bytes end in. The last words have none.
fn queue_lines(bytes: Vec<u8>, prompt: Option<Prompt>, link: &mut impl Link) {
    link.expect(match prompt {
        Some(Prompt::Password) => Typing::Password,
        Some(_) => Typing::Commands,
        None => Typing::Nothing,
    });
    link.queue(bytes);
    if prompt.is_some() {
        link.mark_prompt();
    }
}

/// With the lobby's menu. Telnet proves itself only after the first menu, so also once after it.
fn offers_full_screen(message: &Message, screen: &Screen, has_offered: bool) -> bool {
    match (message, screen) {
        (Message::Goodbye(_), _) => false,
        (Message::Welcome { .. } | Message::Lobby { .. }, Screen::Lobby) => true,
        (Message::Opening { .. }, _) | (_, Screen::Lobby) => !has_offered,
        _ => false,
    }
}
