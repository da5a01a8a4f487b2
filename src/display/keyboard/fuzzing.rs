//! Checks what must hold of the keyboard for any bytes. The property tests and the fuzzer use it.

use tokio::time::Instant;

use super::{Editor, Key, KeyReader};
use crate::display::full_screen::keys::{Keys, Situation};
use crate::display::lines::{self, Echo};
use crate::messages::Prompt;
use crate::tools::MAX_LINE_BYTES;

/// Returns the keys for bytes that arrive in these reads, with no time between them.
pub fn keys<'a>(reads: impl IntoIterator<Item = &'a [u8]>) -> Vec<Key> {
    let mut reader = KeyReader::default();
    let now = Instant::now();
    for read in reads {
        for &byte in read {
            reader.feed(byte);
        }
        reader.pause(now);
    }
    reader.pause(reader.deadline().unwrap_or(now));
    std::iter::from_fn(|| reader.take()).collect()
}

/// Checks that the keys are the same however the bytes are split, and that the line stays bounded
/// and printable.
pub fn check_keyboard(bytes: &[u8], read_size: usize) {
    let split = keys(bytes.chunks(read_size.max(1)));
    assert!(split.len() <= bytes.len());
    // Alt with a key differs from Esc and then that key only by arriving together.
    if !bytes.windows(2).any(|pair| pair[0] == 0x1b && !matches!(pair[1], b'[' | b'O')) {
        assert_eq!(split, keys([bytes]));
    }

    let situation = Situation { prompt: Prompt::Lobby, moves: &[], is_scene_covered: false };
    let mut full_screen = Keys::default();
    let mut echo = Echo::default();
    let mut editors = [Editor::default(), Editor::default()];
    for key in split {
        full_screen.press(key, &mut editors[0], situation, Instant::now());
        lines::press(key, &mut editors[1], Prompt::Lobby);
        assert!(echo.update(editors[1].text(), "> ", 40).len() <= 2 * MAX_LINE_BYTES);
        for text in editors.iter().map(Editor::text) {
            assert!(text.len() <= MAX_LINE_BYTES && !text.contains(char::is_control), "{text:?}");
        }
    }
}
