//! How a client shows things: in lines, as JSON, in full screen or on the page.

use std::sync::Arc;

use tokio::time::Instant;

use super::full_screen::FullScreenDisplay;
use super::{Input, Link, Typing};
use crate::command::Command;
use crate::keyboard::{Echo, Editor, Key, KeyReader, Request, press_in_lines};
use crate::model::{CloseReason, Message, Prompt, Refusal, SaveStatus, Screen, SharedNotice};
use crate::view::{Browser, FullScreen, Recipient, Terminal, json, lines, prompt_text};

/// The one place that knows which display a connection has.
pub struct Display {
    kind: Kind,
    /// `None` leaves it to what the client can show.
    color: Option<bool>,
    /// The prompt that the client was last shown.
    prompt: Prompt,
    /// `None` for as long as the client edits its own lines.
    keyboard: Option<Box<Keyboard>>,
}

/// It outlasts a change of display, so that keys typed ahead are not lost.
#[derive(Default)]
struct Keyboard {
    reader: KeyReader,
    editor: Editor,
    echo: Echo,
}

enum Kind {
    Lines { has_offered_full_screen: bool },
    Json,
    FullScreen(Box<FullScreenDisplay>),
    Browser(Box<Browser>),
}

impl Display {
    pub fn lines() -> Self {
        Self {
            kind: Kind::Lines { has_offered_full_screen: false },
            color: None,
            prompt: Prompt::Name,
            keyboard: None,
        }
    }

    pub fn full_screen(link: &mut impl Link) -> Self {
        let mut display = Self::lines();
        display.enter_full_screen(link);
        display
    }

    pub fn browser() -> Self {
        Self { kind: Kind::Browser(Box::default()), ..Self::lines() }
    }

    /// The link's next input, with its bytes made into keys.
    pub(super) fn take_input(&mut self, link: &mut impl Link) -> Option<Input> {
        let key = loop {
            if let Some(key) = self.keyboard.as_mut().and_then(|it| it.reader.take()) {
                break key;
            }
            match link.take_input() {
                Some(Input::Byte(byte)) => self.keyboard.get_or_insert_default().reader.feed(byte),
                Some(input) => return Some(input),
                None => {
                    let reader = &mut self.keyboard.as_mut()?.reader;
                    reader.pause(Instant::now());
                    break reader.take()?;
                }
            }
        };
        Some(match self.press(key, link) {
            Some(Request::Line(line)) => Input::Line(line),
            Some(Request::Move(command, _)) => Input::Move(command),
            Some(Request::TooLong) => Input::TooLong,
            Some(Request::Redraw) => Input::Redraw,
            Some(Request::Interrupt) => Input::Interrupt,
            Some(Request::Quit) => Input::Quit,
            Some(Request::Navigate(_)) | None => Input::Nothing,
        })
    }

    /// When it next has something to do, if no input comes.
    pub(super) fn deadline(&self) -> Option<Instant> {
        let escape = self.keyboard.as_ref().and_then(|it| it.reader.deadline());
        self.frame_deadline().into_iter().chain(escape).min()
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
        if let Kind::FullScreen(_) = self.kind {
            link.queue(FullScreen::LEAVE.into());
            link.expect(Typing::Commands);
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
        self.follow_prompt(to.screen.prompt(), link);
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
        self.follow_prompt(prompt, link);
    }

    pub(super) fn has_scene(&self) -> bool {
        matches!(self.kind, Kind::FullScreen(_) | Kind::Browser(_))
    }

    /// Shows the scene again, if it has changed without a word.
    pub(super) fn refresh(&mut self, to: Recipient, link: &mut impl Link) {
        match &mut self.kind {
            Kind::Lines { .. } | Kind::Json => {}
            Kind::FullScreen(display) => display.notices(&[], to),
            Kind::Browser(browser) => {
                browser.refresh(to).into_iter().for_each(|frame| link.queue(frame))
            }
        }
    }

    /// For a client that has lost what it was showing. Only a page needs `chat` again.
    pub(super) fn redraw(
        &mut self,
        chat: &[Arc<SharedNotice>],
        to: Recipient,
        link: &mut impl Link,
    ) {
        match &mut self.kind {
            Kind::Lines { .. } | Kind::Json => {}
            Kind::FullScreen(display) => display.redraw(),
            Kind::Browser(browser) => link.queue(browser.catch_up(chat, to)),
        }
    }

    /// The full screen is not drawn with each reply or notice, but when it is time.
    pub(super) fn is_frame_due(&self) -> bool {
        self.frame_deadline().is_some_and(|due| due <= Instant::now())
    }

    pub(super) fn frame(&mut self, to: Recipient, link: &mut impl Link) {
        let terminal = self.terminal(link);
        if let Kind::FullScreen(display) = &mut self.kind {
            link.queue(display.frame(&self.keyboard.get_or_insert_default().editor, terminal, to));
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

    fn press(&mut self, key: Key, link: &mut impl Link) -> Option<Request> {
        let editor = &mut self.keyboard.as_mut()?.editor;
        if let Kind::FullScreen(display) = &mut self.kind {
            return display.press(key, editor);
        }
        let request = press_in_lines(key, editor, self.prompt);
        match (&request, &self.kind) {
            (None, _) => self.echo(link),
            (Some(Request::Interrupt), _) | (_, Kind::Json) => {}
            (Some(_), _) => link.queue(b"\r\n".into()),
        }
        request
    }

    /// Call it after each output that ends in a prompt.
    fn follow_prompt(&mut self, prompt: Prompt, link: &mut impl Link) {
        let before = std::mem::replace(&mut self.prompt, prompt);
        let Some(keyboard) = &mut self.keyboard else { return };
        if before == Prompt::Password && prompt != before {
            // Half a password must not be shown at another prompt.
            keyboard.editor.clear();
        }
        keyboard.echo = Echo::default();
        self.echo(link);
    }

    /// Shows the line that is being typed, in line mode.
    fn echo(&mut self, link: &mut impl Link) {
        if let (Kind::Lines { .. }, Some(keyboard)) = (&self.kind, &mut self.keyboard)
            && self.prompt != Prompt::Password
        {
            let (prompt, columns) = (prompt_text(self.prompt), link.terminal().size().0.into());
            link.queue(keyboard.echo.update(keyboard.editor.text(), prompt, columns));
        }
    }

    fn frame_deadline(&self) -> Option<Instant> {
        if let Kind::FullScreen(display) = &self.kind { display.deadline() } else { None }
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
