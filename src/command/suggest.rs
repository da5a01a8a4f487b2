//! Suggests a command for a mistyped word.

use super::entries_at;
use crate::messages::Prompt;

/// This is longer than any command's name, and short enough to compare cheaply.
const MAX_WORD_BYTES: usize = 16;

/// Returns the command whose name is closest to `word`, but only if it is close, since a wild guess
/// would mislead.
pub(super) fn nearest(word: &str, prompt: Prompt) -> Option<&'static str> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let close_names = entries_at(prompt).filter_map(|entry| {
        let name = entry.name()?;
        // One letter is enough only for the few commands of this screen.
        let abbreviates = name.starts_with(word) && (word.len() > 1 || !entry.works_anywhere());
        let distance = if abbreviates { 0 } else { strsim::osa_distance(word, name) };
        let starts_alike = name.get(..1) == word.get(..1);
        let allowed = if starts_alike && name.len() > 4 { 2 } else { 1 };
        (distance <= allowed).then_some((distance, name))
    });
    close_names.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}
