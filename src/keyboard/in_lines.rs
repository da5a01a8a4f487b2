//! Keys in line mode. As at a terminal's own prompt, only the end of the line can be edited.

use textwrap::core::display_width;

use super::{Editor, Key, Request};
use crate::model::Prompt;
use crate::view::Arrow;

pub fn press_in_lines(key: Key, editor: &mut Editor, prompt: Prompt) -> Option<Request> {
    if editor.is_second_interrupt(key) {
        return Some(Request::Quit);
    }
    match key {
        Key::Control('c') => {
            editor.clear();
            return Some(Request::Interrupt);
        }
        Key::Control('d') if editor.text().is_empty() => return Some(Request::Quit),
        Key::Enter => {
            let (has_overflowed, line) = (editor.has_overflowed(), editor.send(prompt));
            return Some(if has_overflowed { Request::TooLong } else { Request::Line(line) });
        }
        Key::Tab => _ = editor.press(Key::Char(' '), prompt),
        Key::Char(_)
        | Key::Pasted(_)
        | Key::Unreadable
        | Key::Backspace
        | Key::Control('u' | 'w')
        | Key::Arrow(Arrow::Up | Arrow::Down) => _ = editor.press(key, prompt),
        _ => {}
    }
    None
}

/// What the client shows after the prompt.
#[derive(Default)]
pub struct Echo(String);

impl Echo {
    /// The bytes that make it show `text`, in a window of so many columns.
    pub fn update(&mut self, text: &str, prompt: &str, columns: usize) -> Vec<u8> {
        let shown = std::mem::replace(&mut self.0, text.into());
        let same = shown.chars().zip(text.chars()).take_while(|(old, new)| old == new);
        let (kept, added) = text.split_at(same.map(|(c, _)| c.len_utf8()).sum());
        let [from, to] = [&shown, kept].map(|part| prompt.len() + display_width(part));
        // A backspace cannot go up a row, and a wide character may have wrapped early.
        let is_on_one_row = from < columns || (shown.is_ascii() && from / columns == to / columns);
        if kept == shown || is_on_one_row {
            ("\x08 \x08".repeat(from.saturating_sub(to)) + added).into()
        } else {
            format!("\r\n{prompt}{text}").into()
        }
    }
}
