//! What must hold of the keyboard for any bytes. The property tests and the fuzzer both check it.

use std::iter;

use tokio::time::Instant;

use super::keys::KeyReader;
use super::{Keyboard, Request, Situation};
use crate::model::{MAX_LINE_BYTES, Prompt};
use crate::view::{Arrow, Binding};

/// As in a quest, or with `is_fight` as in its fights.
pub fn bindings(is_fight: bool) -> [Binding; 3] {
    let bind = |letter, arrow: Option<Arrow>, command: &str| Binding {
        letter: Some(letter),
        arrow,
        command: command.into(),
        is_open: arrow.is_some() != is_fight,
        is_step: arrow.is_some() && !is_fight,
    };
    [
        bind('a', Some(Arrow::Left), "west"),
        bind('s', Some(Arrow::Down), "south"),
        bind('a', None, "attack"),
    ]
}

/// The keys are the same however the bytes are split, and the line stays bounded and printable.
pub fn check_keyboard(bytes: &[u8], read_size: usize) {
    let keys = |read_size| {
        let mut reader = KeyReader::default();
        bytes.chunks(read_size).for_each(|read| reader.feed(read));
        reader.end_escape();
        iter::from_fn(|| reader.take()).collect::<Vec<_>>()
    };
    let whole = keys(bytes.len().max(1));
    assert!(whole.len() <= bytes.len());
    assert_eq!(keys(read_size.max(1)), whole);

    let (now, fight) = (Instant::now(), bindings(true));
    for bindings in [&fight[..], &[]] {
        let situation = Situation { prompt: Prompt::Fight, bindings, is_scene_covered: false };
        let mut keyboard = Keyboard::new(now);
        for read in bytes.chunks(read_size.max(1)) {
            keyboard.feed(read, now);
            while let Some(request) = keyboard.next_request(situation, now) {
                if let Request::Line(line) = request {
                    check_text(&line);
                }
            }
            check_text(&keyboard.input_line(situation).text);
        }
    }
}

fn check_text(text: &str) {
    assert!(text.len() <= MAX_LINE_BYTES && !text.contains(char::is_control), "{text:?}");
}
