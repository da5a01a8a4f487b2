//! This is the line display. It writes text that ends in a prompt, and echoes keys when the client
//! does not.

use std::sync::Arc;

use textwrap::core::display_width;

use super::keyboard::{Arrow, Editor, Key};
use super::{Input, Link, Typing};
use crate::messages::{Client, CloseReason, Message, Notice, Prompt, Screen, SharedNotice};
use crate::model::play::SaveStatus;
use crate::view::page::Page;
use crate::view::{Recipient, Terminal, text, written};

const OFFER: &str = "Type `screen on` to play full screen, with one key to a move.";

/// Writes a reply. `has_offered` says whether the player has been told of the full screen.
pub fn reply(
    message: &Message,
    to: Recipient,
    has_offered: &mut bool,
    terminal: Terminal,
    link: &mut impl Link,
) {
    let offers =
        to.client.suits_full_screen && offers_full_screen(message, to.screen, *has_offered);
    *has_offered |= offers;
    let bytes = written(|out| {
        let mut page = terminal.page(out);
        text::message(&mut page, message, to);
        if offers {
            page.hint(OFFER);
        }
        text::next_step(&mut page, message, to);
    });
    let prompt = match message {
        Message::Goodbye(_) => None,
        _ => Some(to.screen.prompt()),
    };
    queue(bytes, prompt, link);
}

/// Returns the notices that this client is shown. A client without a terminal may be a script that
/// reads up to each prompt. It is not told of a new leader, because the extra prompt would look
/// like the end of a reply.
pub fn worth_a_prompt(notices: &[Arc<SharedNotice>], client: Client) -> Vec<Arc<SharedNotice>> {
    let mut shown = notices.to_vec();
    if !client.has_terminal {
        shown.retain(|shared| !matches!(shared.notice, Notice::NewLeader { .. }));
    }
    shown
}

/// Notices start on a new line, and the prompt comes again after the last.
pub fn notices(
    notices: &[Arc<SharedNotice>],
    prompt: Prompt,
    terminal: Terminal,
    link: &mut impl Link,
) {
    let mut out = b"\r\n".to_vec();
    for SharedNotice { notice, renderings, .. } in notices.iter().map(AsRef::as_ref) {
        let render =
            || written(|out| text::notice(&mut terminal.page(out), notice)).into_boxed_slice();
        let shared = if terminal.color { &renderings.in_color } else { &renderings.plain };
        if terminal.is_usual() {
            out.extend_from_slice(shared.get_or_init(render));
        } else {
            out.extend_from_slice(&render());
        }
    }
    queue(out, Some(prompt), link);
}

pub fn closing(why: CloseReason, saved: SaveStatus, terminal: Terminal, link: &mut impl Link) {
    let mut out = b"\r\n".to_vec();
    text::closing(&mut terminal.page(&mut out), why, saved);
    queue(out, None, link);
}

/// Sends text and then a prompt. The last words of a connection have no prompt.
fn queue(mut bytes: Vec<u8>, prompt: Option<Prompt>, link: &mut impl Link) {
    let Some(prompt) = prompt else {
        link.expect(Typing::Nothing);
        link.queue(bytes);
        return;
    };
    link.expect(if prompt == Prompt::Password { Typing::Password } else { Typing::Commands });
    bytes.extend_from_slice(text::prompt(prompt).as_bytes());
    link.queue(bytes);
    link.mark_prompt();
}

/// The offer comes with the lobby's menu. A telnet client is often recognised only after its first
/// menu, so it is also made once at the next chance.
fn offers_full_screen(message: &Message, screen: &Screen, has_offered: bool) -> bool {
    match (message, screen) {
        (Message::Goodbye(_), _) => false,
        (Message::Welcome { .. } | Message::Lobby { .. }, Screen::Lobby) => true,
        (Message::Opening { .. }, _) | (_, Screen::Lobby) => !has_offered,
        _ => false,
    }
}

/// Applies a key, and returns the input that it completes, if any. As at a terminal's own prompt,
/// only the end of the line can be edited.
pub fn press(key: Key, editor: &mut Editor, prompt: Prompt) -> Option<Input> {
    if editor.is_second_interrupt(key) {
        return Some(Input::Quit);
    }
    match key {
        Key::Control('c') => {
            editor.clear();
            return Some(Input::Interrupt);
        }
        Key::Control('d') if editor.text().is_empty() => return Some(Input::Quit),
        Key::Enter => {
            let has_overflowed = editor.has_overflowed();
            let line = editor.send(prompt);
            return Some(if has_overflowed { Input::TooLong } else { Input::Line(line) });
        }
        Key::Tab => {
            editor.press(Key::Char(' '), prompt);
        }
        Key::Char(_)
        | Key::Pasted(_)
        | Key::Unreadable(_)
        | Key::Backspace
        | Key::Control('u' | 'w')
        | Key::Arrow(Arrow::Up | Arrow::Down) => {
            // What was lost is reported when the line is sent.
            editor.press(key, prompt);
        }
        _ => {}
    }
    None
}

/// Remembers the text that the client shows after the prompt, so that only changes are sent.
#[derive(Default)]
pub struct Echo(String);

impl Echo {
    /// Returns the bytes that make the client show `text`, in a window that is `columns` wide.
    pub fn update(&mut self, text: &str, prompt: &str, columns: usize) -> Vec<u8> {
        let shown = std::mem::replace(&mut self.0, text.into());
        let same = shown.chars().zip(text.chars()).take_while(|(old, new)| old == new);
        let same_bytes = same.map(|(c, _)| c.len_utf8()).sum();
        let (kept, added) = text.split_at(same_bytes);
        // The cursor has to go back from the end of what is shown to the end of what is kept.
        let from = prompt.len() + display_width(&shown);
        let to = prompt.len() + display_width(kept);
        // A backspace cannot go up a row, and a wide character may have wrapped early.
        let is_on_one_row = from < columns || (shown.is_ascii() && from / columns == to / columns);
        if kept == shown || is_on_one_row {
            let erasure = "\x08 \x08".repeat(from.saturating_sub(to));
            (erasure + added).into()
        } else {
            format!("\r\n{prompt}{text}").into()
        }
    }
}
