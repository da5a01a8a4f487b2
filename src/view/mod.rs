//! Puts replies and notices into the form that a client reads.
//!
//! [`text`] words every screen once, onto a [`page::Page`]: a terminal's lines, or [`blocks`] for
//! a display that draws a [`scene`] beside them. [`json`] holds the wire types for scripts.

mod blocks;
mod browser;
mod full_screen;
mod json;
mod page;
mod rows;
mod scene;
mod spelling;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod wall;

pub use browser::Browser;
pub use full_screen::{Arrow, Binding, FullScreen, InputLine, KeyWarning, Navigation};
pub use json::WireSummary;
pub use terminal::Terminal;
pub use text::{TimeLeft, closing_line, contest_terms, place};
pub use wall::{Join, Wall, WallContest};

use crate::model::{
    Client, CloseReason, ContestStatus, Message, Name, Renderings, Reply, SaveStatus, Screen,
    SharedNotice,
};
use page::Page;

/// How output is written line after line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Terminal(Terminal),
    Json,
}

/// Whom a screen is for.
#[derive(Clone, Copy, Default)]
pub struct Recipient<'a> {
    pub name: Option<&'a Name>,
    pub client: Client,
    /// The latest contest, in the lobby and in its games.
    pub contest: Option<&'a ContestStatus>,
    /// This reply is to mention `screen on`.
    pub is_offered_full_screen: bool,
}

pub fn reply(reply: &Reply, recipient: Recipient, style: Style, out: &mut Vec<u8>) {
    let Reply { message, screen } = reply;
    match style {
        Style::Json => json::reply(reply, recipient.contest, out),
        Style::Terminal(terminal) => {
            let mut page = terminal.page(out);
            text::message(&mut page, message, screen, recipient);
            if recipient.is_offered_full_screen {
                page.hint(text::full_screen::OFFER);
            }
            if !matches!(message, Message::Goodbye(_)) {
                out.extend_from_slice(text::prompt(screen.prompt()).as_bytes());
            }
        }
    }
}

/// Notices start on a new line, and the prompt comes again after the last.
pub fn notices(
    notices: &[impl AsRef<SharedNotice>],
    screen: &Screen,
    style: Style,
    out: &mut Vec<u8>,
) {
    let notices = notices.iter().map(AsRef::as_ref);
    // Thousands of listeners may get one notice, so the first of each kind renders it for the rest.
    let Style::Terminal(terminal) = style else {
        for SharedNotice { notice, renderings } in notices {
            let render = || written(|out| json::notice(notice, out));
            out.extend_from_slice(renderings.json.get_or_init(render));
        }
        return;
    };
    out.extend_from_slice(b"\r\n");
    for SharedNotice { notice, renderings: Renderings { plain, in_color, .. } } in notices {
        let render = || written(|out| text::notice(&mut terminal.page(out), notice));
        match terminal {
            _ if !terminal.is_full_width() => out.extend_from_slice(&render()),
            Terminal { color: true, .. } => out.extend_from_slice(in_color.get_or_init(render)),
            Terminal { color: false, .. } => out.extend_from_slice(plain.get_or_init(render)),
        }
    }
    out.extend_from_slice(text::prompt(screen.prompt()).as_bytes());
}

pub fn closing(why: CloseReason, saved: SaveStatus, style: Style, out: &mut Vec<u8>) {
    match style {
        Style::Json => json::closing(why, saved, out),
        Style::Terminal(terminal) => {
            out.extend_from_slice(b"\r\n");
            text::closing(&mut terminal.page(out), why, saved);
        }
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> Box<[u8]> {
    let mut bytes = Vec::new();
    write(&mut bytes);
    bytes.into()
}
