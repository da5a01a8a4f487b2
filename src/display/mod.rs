//! There are four displays: lines, JSON, the full screen and the browser page.
//!
//! A display stands between a [`Link`] and the connection's loop. It turns the link's input into
//! commands, and the session's answers into bytes. The words themselves come from `view`.

mod browser;
mod full_screen;
pub mod keyboard;
mod lines;
mod link;

pub use browser::Browser;
pub use link::{Input, Link, Typing};

use std::sync::Arc;

use tokio::time::Instant;

use crate::command::{self, Command};
use crate::messages::{CloseReason, Form, Message, Notice, Prompt, Refusal, SharedNotice};
use crate::model::play::SaveStatus;
use crate::tools::Line;
use crate::view::{Recipient, Terminal, json, text};
use full_screen::FullScreen;
use keyboard::{Editor, Key, KeyReader};

/// Tells the connection's loop what to do about one input.
pub enum Intent {
    /// The session is to apply the command. If there is none, the player is told why.
    Command(Result<Command, Refusal>),
    /// The display has dealt with it, as with a letter that is added to the input line.
    Nothing,
    /// The client will send no more.
    End,
    /// The client does not speak this protocol.
    Unintelligible,
}

/// This is one connection's display, which the `json` and `screen` commands can switch.
///
/// The loop calls [`read`](Self::read) for each input, [`reply`](Self::reply) with each answer, and
/// [`notices`](Self::notices) with whatever comes unasked. It never knows which display it has.
pub struct Display {
    kind: Kind,
    /// This is the player's choice. With `None`, colour is used if the client can show it.
    color: Option<bool>,
    /// The client was last shown this prompt, which decides what its next line means.
    prompt: Prompt,
    asks_for_stored_password: bool,
    /// This is `None` for as long as the client edits its own lines.
    keyboard: Option<Box<Keyboard>>,
}

/// The keyboard outlasts a change of display, so that keys typed ahead are not lost.
#[derive(Default)]
struct Keyboard {
    reader: KeyReader,
    editor: Editor,
    echo: lines::Echo,
}

enum Kind {
    Lines { has_offered_full_screen: bool },
    Json,
    FullScreen(Box<FullScreen>),
    Browser(Box<Browser>),
}

impl Display {
    pub fn lines() -> Self {
        let kind = Kind::Lines { has_offered_full_screen: false };
        Self {
            kind,
            color: None,
            prompt: Prompt::Name,
            asks_for_stored_password: false,
            keyboard: None,
        }
    }

    pub fn full_screen(link: &mut impl Link) -> Self {
        let mut display = Self::lines();
        display.enter_full_screen(link);
        display
    }

    pub fn browser() -> Self {
        Self { kind: Kind::Browser(Box::new(Browser::new())), ..Self::lines() }
    }

    pub fn is_page(&self) -> bool {
        matches!(self.kind, Kind::Browser(_))
    }

    /// Takes the next input that the link has received, if there is one.
    pub fn read(&mut self, link: &mut impl Link) -> Option<Intent> {
        let intent = self.next_intent(link)?;
        if let Intent::Command(Ok(command)) = &intent
            && let Err(refusal) = self.switch(command, link)
        {
            return Some(Intent::Command(Err(refusal)));
        }
        Some(intent)
    }

    fn next_intent(&mut self, link: &mut impl Link) -> Option<Intent> {
        loop {
            if let Some(keyboard) = &mut self.keyboard
                && let Some(key) = keyboard.reader.take()
            {
                return Some(self.press(key, link));
            }
            match link.take_input() {
                Some(Input::Byte(byte)) => self.keyboard.get_or_insert_default().reader.feed(byte),
                Some(input) => return Some(self.interpret(input, link)),
                None => break,
            }
        }
        // An Esc with nothing behind it becomes a key once enough time has passed.
        let reader = &mut self.keyboard.as_mut()?.reader;
        reader.pause(Instant::now());
        let key = reader.take()?;
        Some(self.press(key, link))
    }

    fn interpret(&mut self, input: Input, link: &mut impl Link) -> Intent {
        let terminal = self.terminal(link);
        let command = match (input, &mut self.kind) {
            (Input::Form(Form::Password, _), _) if Form::of(self.prompt) == Form::Command => {
                Err(Refusal::StrayPassword)
            }
            (Input::Form(form, _), _) if form != Form::of(self.prompt) => Err(Refusal::WrongPrompt),
            (Input::Line(line) | Input::Form(_, line), _) => self.parse(&line),
            (Input::ReturnToPassword(name), _) if self.prompt == Prompt::Name => {
                Ok(Command::ReturnToPassword(name))
            }
            (Input::ReturnToPassword(_), _) => Err(Refusal::WrongPrompt),
            (Input::Tap(button, scene), Kind::Browser(browser)) => {
                browser.tap(&button, scene, self.prompt)
            }
            (Input::Redraw, Kind::Browser(_)) => Ok(Command::CatchUp),
            (Input::Quit, _) => Ok(Command::Quit),
            (Input::Interrupt, _) => Ok(Command::Interrupt),
            (Input::TooLong, _) => Err(Refusal::LineTooLong),
            (Input::KeysRefused, _) => {
                self.leave_full_screen(link);
                Err(Refusal::NoSingleKeys)
            }
            (Input::Redraw, Kind::FullScreen(screen)) => {
                screen.redraw();
                return Intent::Nothing;
            }
            (Input::EchoRefused, Kind::Lines { .. }) => {
                let notice = SharedNotice::new(Notice::TypingShows);
                lines::notices(&[notice], self.prompt, terminal, link);
                return Intent::Nothing;
            }
            (Input::Byte(_) | Input::Redraw | Input::EchoRefused, _) => return Intent::Nothing,
            (Input::Tap(..) | Input::Unintelligible, _) => return Intent::Unintelligible,
            (Input::End, _) => return Intent::End,
        };
        Intent::Command(command)
    }

    fn parse(&self, line: &Line) -> Result<Command, Refusal> {
        if !line.is_utf8() && !self.asks_for_stored_password {
            return Err(Refusal::NotUtf8);
        }
        command::parse(line.as_str(), self.prompt)
    }

    fn press(&mut self, key: Key, link: &mut impl Link) -> Intent {
        let editor = &mut self.keyboard.get_or_insert_default().editor;
        if let Kind::FullScreen(screen) = &mut self.kind {
            return match screen.press(key, editor) {
                full_screen::Sent::Line(line) => Intent::Command(self.parse(&line)),
                full_screen::Sent::Command(command) => Intent::Command(Ok(command)),
                full_screen::Sent::Nothing => Intent::Nothing,
            };
        }
        let Some(input) = lines::press(key, editor, self.prompt) else {
            self.echo(link);
            return Intent::Nothing;
        };
        if matches!(self.kind, Kind::Lines { .. }) && !matches!(input, Input::Interrupt) {
            link.queue(b"\r\n".into());
        }
        self.interpret(input, link)
    }

    /// Changes the display if the command is `json`, `screen` or `color`. The session then answers
    /// the command like any other, and that answer is the first thing that the new display shows.
    fn switch(&mut self, command: &Command, link: &mut impl Link) -> Result<(), Refusal> {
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

    fn enter_full_screen(&mut self, link: &mut impl Link) {
        link.expect(Typing::SingleKeys);
        link.queue(full_screen::ENTER.into());
        self.kind = Kind::FullScreen(Box::new(FullScreen::new(self.terminal(link))));
    }

    /// Gives the client's terminal back, if the full screen has it.
    pub fn leave_full_screen(&mut self, link: &mut impl Link) {
        if let Kind::FullScreen(_) = self.kind {
            link.queue(full_screen::LEAVE.into());
            link.expect(Typing::Commands);
            self.kind = Kind::Lines { has_offered_full_screen: true };
        }
    }

    pub fn reply(&mut self, message: &Message, to: Recipient, link: &mut impl Link) {
        if let Message::Goodbye(_) = message {
            self.leave_full_screen(link);
        }
        let terminal = self.terminal(link);
        match &mut self.kind {
            Kind::Lines { has_offered_full_screen } => {
                lines::reply(message, to, has_offered_full_screen, terminal, link);
            }
            // Ctrl-C is not a line, so a script gets no reply to it.
            Kind::Json if matches!(message, Message::Interrupted) => {}
            Kind::Json => link.queue(json::reply(message, to)),
            Kind::FullScreen(screen) => screen.reply(message, to),
            Kind::Browser(browser) => browser.reply(message, to, link),
        }
        self.follow_prompt(to, link);
    }

    /// Shows notices. The list may be empty if only the scene has changed, as when a watcher
    /// leaves.
    pub fn notices(&mut self, notices: &[Arc<SharedNotice>], to: Recipient, link: &mut impl Link) {
        let terminal = self.terminal(link);
        match &mut self.kind {
            Kind::Lines { .. } => {
                let shown = lines::worth_a_prompt(notices, to.client);
                if shown.is_empty() {
                    return;
                }
                lines::notices(&shown, to.screen.prompt(), terminal, link);
            }
            Kind::Json if notices.is_empty() => return,
            Kind::Json => link.queue(json::notices(notices)),
            Kind::FullScreen(screen) => screen.notices(notices, to),
            Kind::Browser(browser) => browser.notices(notices, to, link),
        }
        self.follow_prompt(to, link);
    }

    pub fn closing(&self, why: CloseReason, saved: SaveStatus, link: &mut impl Link) {
        match self.kind {
            Kind::Lines { .. } | Kind::FullScreen(_) => {
                lines::closing(why, saved, self.terminal(link), link);
            }
            Kind::Json => link.queue(json::closing(why, saved)),
            Kind::Browser(_) => link.queue(Browser::closing(why, saved)),
        }
    }

    /// Returns when the display next has something to do, if no input comes.
    pub fn deadline(&self) -> Option<Instant> {
        let escape = self.keyboard.as_ref().and_then(|keyboard| keyboard.reader.deadline());
        self.frame_deadline().into_iter().chain(escape).min()
    }

    /// Returns whether the full screen should be drawn now. It is drawn on a timer, not with each
    /// reply or notice.
    pub fn is_frame_due(&self) -> bool {
        self.frame_deadline().is_some_and(|due| due <= Instant::now())
    }

    pub fn frame(&mut self, to: Recipient, link: &mut impl Link) {
        let terminal = self.terminal(link);
        if let Kind::FullScreen(screen) = &mut self.kind {
            let editor = &self.keyboard.get_or_insert_default().editor;
            link.queue(screen.frame(editor, terminal, to));
        }
    }

    fn frame_deadline(&self) -> Option<Instant> {
        if let Kind::FullScreen(screen) = &self.kind { screen.deadline() } else { None }
    }

    /// Notes the prompt that the last output ended in, and shows any half-typed line again after
    /// it.
    fn follow_prompt(&mut self, to: Recipient, link: &mut impl Link) {
        let before = self.prompt;
        self.prompt = to.screen.prompt();
        self.asks_for_stored_password = to.screen.asks_for_stored_password();
        let Some(keyboard) = &mut self.keyboard else { return };
        if before == Prompt::Password && self.prompt != before {
            // Half a password must not be shown at another prompt.
            keyboard.editor.clear();
        }
        keyboard.echo = lines::Echo::default();
        self.echo(link);
    }

    /// Shows the line that is being typed, if the display is in lines.
    fn echo(&mut self, link: &mut impl Link) {
        if let (Kind::Lines { .. }, Some(keyboard)) = (&self.kind, &mut self.keyboard)
            && self.prompt != Prompt::Password
        {
            let prompt = text::prompt(self.prompt);
            let columns = link.terminal().columns_or_usual();
            link.queue(keyboard.echo.update(keyboard.editor.text(), prompt, columns.into()));
        }
    }

    fn terminal(&self, link: &impl Link) -> Terminal {
        let terminal = link.terminal();
        Terminal { color: self.color.unwrap_or(terminal.color), ..terminal }
    }
}
