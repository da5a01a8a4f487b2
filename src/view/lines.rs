//! Line mode: text that ends in a prompt.

use std::sync::Arc;

use super::page::Page;
use super::{Recipient, Terminal, text, written};
use crate::model::{CloseReason, Message, Prompt, SaveStatus, SharedNotice};

pub fn reply(
    message: &Message,
    to: Recipient,
    offers_full_screen: bool,
    terminal: Terminal,
) -> Vec<u8> {
    written(|out| {
        let mut page = terminal.page(out);
        text::message(&mut page, message, to);
        if offers_full_screen {
            page.hint(text::full_screen::OFFER);
        }
        text::next_step(&mut page, message, to);
        if !matches!(message, Message::Goodbye(_)) {
            out.extend_from_slice(text::prompt(to.screen.prompt()).as_bytes());
        }
    })
}

/// Notices start on a new line, and the prompt comes again after the last.
pub fn notices(notices: &[Arc<SharedNotice>], prompt: Prompt, terminal: Terminal) -> Vec<u8> {
    let mut out = b"\r\n".to_vec();
    for SharedNotice { notice, renderings, .. } in notices.iter().map(AsRef::as_ref) {
        let render =
            || written(|out| text::notice(&mut terminal.page(out), notice)).into_boxed_slice();
        let shared = if terminal.color { &renderings.in_color } else { &renderings.plain };
        if terminal.is_full_width() {
            out.extend_from_slice(shared.get_or_init(render));
        } else {
            out.extend_from_slice(&render());
        }
    }
    out.extend_from_slice(text::prompt(prompt).as_bytes());
    out
}

pub fn closing(why: CloseReason, saved: SaveStatus, terminal: Terminal) -> Vec<u8> {
    let mut out = b"\r\n".to_vec();
    text::closing(&mut terminal.page(&mut out), why, saved);
    out
}
