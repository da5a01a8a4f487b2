//! Turns a typed line into a `Command`. Parsing, `help`, suggestions and buttons all read one
//! table.

mod arguments;
mod button;
mod entry;
mod moves;
mod reserved;
mod suggest;
mod table;
#[cfg(test)]
mod tests;

pub use button::{Button, Needs, Position};
pub use entry::Entry;
pub use moves::MAX_STEPS;
pub use reserved::check_new_name;
pub use table::{Command, TABLE};

use std::borrow::Cow;
use std::sync::LazyLock;

use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;

use crate::game::Illegal;
use crate::messages::{Prompt, Refusal};

/// Parses a line. Of the entries that match it at this prompt, the first that accepts it wins.
pub fn parse(typed: &str, prompt: Prompt) -> Result<Command, Refusal> {
    let line = normalize(typed);
    let mut refusal = None;
    for entry in entries_at(prompt) {
        match entry.parse(&line, typed, prompt) {
            Some(Ok(command)) => return Ok(command),
            Some(Err(why)) => refusal = Some(why),
            None => {}
        }
    }
    Err(refusal.unwrap_or_else(|| why_not_here(&line, prompt)))
}

/// The commands that work at a prompt, in the table's order.
pub fn entries_at(prompt: Prompt) -> impl Iterator<Item = &'static Entry> {
    static BY_PROMPT: LazyLock<Vec<Vec<&Entry>>> = LazyLock::new(|| {
        let entries =
            |prompt| TABLE.iter().filter(|entry| entry.prompts.contains(prompt)).collect();
        Prompt::VARIANTS.iter().map(entries).collect()
    });
    BY_PROMPT[prompt as usize].iter().copied()
}

/// Returns the entries that `help` shows for a word or phrase: those that work at this prompt, or
/// if there are none, those that work elsewhere.
pub fn entries_for(topic: &str, prompt: Prompt) -> Vec<&'static Entry> {
    let is_about = |entry: &&Entry| entry.has_phrase(topic) && !entry.about.is_empty();
    let here: Vec<_> = entries_at(prompt).filter(is_about).collect();
    if here.is_empty() { TABLE.iter().filter(is_about).collect() } else { here }
}

/// Puts a line in lower case with single spaces, no full-width letters and no closing full stop.
fn normalize(typed: &str) -> Cow<'_, str> {
    let typed = without_full_stop(typed);
    if is_normal(typed) {
        return typed.into();
    }
    let plain = typed.nfkc().collect::<String>().to_ascii_lowercase();
    plain.split_whitespace().collect::<Vec<_>>().join(" ").into()
}

/// Returns whether the text is ASCII with no capitals and no double spaces, as most lines are.
fn is_normal(text: &str) -> bool {
    let mut last = 0;
    for byte in text.bytes() {
        let is_second_space = last == b' ' && byte == b' ';
        if !byte.is_ascii() || byte.is_ascii_uppercase() || is_second_space {
            return false;
        }
        last = byte;
    }
    true
}

/// Trims the text and drops a closing full stop, unless that would leave an empty line.
fn without_full_stop(text: &str) -> &str {
    let text = text.trim();
    text.strip_suffix(['.', '。', '．']).filter(|rest| !rest.is_empty()).unwrap_or(text)
}

/// Explains a line that matched nothing here: says where it would work, or suggests a command.
fn why_not_here(line: &str, prompt: Prompt) -> Refusal {
    let word = line.split(' ').next().unwrap_or_default();
    let works_at = |other| entries_at(other).any(|entry| entry.matches(line));
    let is_named_at = |other| entries_at(other).any(|entry| entry.name() == Some(word));
    match prompt {
        Prompt::Lair if works_at(Prompt::Dragon) => Illegal::NoDragon.into(),
        Prompt::Lair if matches!(word, "explore" | "x") => Refusal::NoExploring,
        Prompt::Dragon if works_at(Prompt::Lair) => Illegal::DragonHere.into(),
        Prompt::Quest if works_at(Prompt::Fight) => Illegal::NoFight.into(),
        Prompt::Fight if works_at(Prompt::Quest) => Illegal::InFight.into(),
        _ if is_named_at(Prompt::Lobby) => Refusal::OnlyInLobby,
        _ if prompt.game().is_none() && table::GAMES.iter().copied().any(is_named_at) => {
            Refusal::OnlyInGame
        }
        _ => Refusal::Unknown { nearest: suggest::nearest(word, prompt) },
    }
}
