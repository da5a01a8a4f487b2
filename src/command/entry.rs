//! What the table says about one command.

use super::arguments::{Arguments, Parsed};
use super::{Button, Command};
use crate::messages::Prompt::{self, Dragon, Fight, Lair, Lobby, Quest, Replay, Watch};

/// Every prompt after the login.
pub(super) const ANYWHERE: &[Prompt] = &[Lobby, Lair, Dragon, Quest, Fight, Watch, Replay];

type Prompts = &'static [Prompt];

/// One row of the command table: how a command is typed, where it works, and how it appears in help
/// and as a button. `table.rs` builds each one with the `const` methods below.
pub struct Entry {
    /// The words or phrases that start the command. The first is its name.
    words: &'static [&'static str],
    /// Whether a line is this command without any of those words, as `7` is `move 7`.
    is_bare: fn(&str) -> bool,
    /// The prompts at which the command works.
    pub prompts: Prompts,
    parse_arguments: fn(Arguments) -> Parsed,
    /// How to type it, with capitals for what the player fills in.
    pub usage: &'static str,
    pub about: &'static str,
    /// The left-hand column of its line in `help`.
    listing: Option<Shown<&'static str>>,
    /// Its part in the one-line reminder after an unknown command.
    reminder: Option<Shown<&'static str>>,
    button: Option<Shown<Button>>,
    /// Whether the command is useful in a browser, and so is offered there.
    pub suits_browser: bool,
}

/// Something that is shown at some of the prompts where its command works.
#[derive(Clone, Copy)]
struct Shown<T> {
    prompts: Prompts,
    value: T,
}

impl<T> Shown<T> {
    fn at(self, prompt: Prompt) -> Option<T> {
        self.prompts.contains(&prompt).then_some(self.value)
    }
}

impl Entry {
    pub(super) const fn new(
        words: &'static [&'static str],
        prompts: Prompts,
        parse_arguments: fn(Arguments) -> Parsed,
    ) -> Self {
        let is_bare = |_: &str| false;
        let usage = if let [name, ..] = words { *name } else { "" };
        Self {
            words,
            is_bare,
            prompts,
            parse_arguments,
            usage,
            about: "",
            listing: None,
            reminder: None,
            button: None,
            suits_browser: true,
        }
    }

    pub(super) const fn or_bare(self, is_bare: fn(&str) -> bool) -> Self {
        Self { is_bare, ..self }
    }

    /// Sets the usage and description, and lists the command in `help` wherever it works.
    pub(super) const fn help(self, usage: &'static str, about: &'static str) -> Self {
        Self { usage, about, ..self.listed(self.prompts, usage) }
    }

    /// Lists it in `help` at these prompts only, and in this form.
    pub(super) const fn listed(&self, prompts: Prompts, form: &'static str) -> Self {
        Self { listing: Some(Shown { prompts, value: form }), ..*self }
    }

    /// Sets the text for `help WORD` without adding the command to the list that `help` shows.
    pub(super) const fn unlisted(self, usage: &'static str, about: &'static str) -> Self {
        Self { usage, about, ..self }
    }

    /// Adds the command to the reminder at these prompts. Backticks in `text` enclose what to type.
    pub(super) const fn reminder(self, prompts: Prompts, text: &'static str) -> Self {
        Self { reminder: Some(Shown { prompts, value: text }), ..self }
    }

    /// Gives the command a button at these prompts. They may include prompts where it does not
    /// work, so that a game's buttons stay in place.
    pub(super) const fn button(self, prompts: Prompts, button: Button) -> Self {
        Self { button: Some(Shown { prompts, value: button }), ..self }
    }

    pub(super) const fn not_in_browser(self) -> Self {
        Self { suits_browser: false, ..self }
    }

    pub fn name(&self) -> Option<&'static str> {
        self.words.first().copied()
    }

    /// Whether it works on every screen after the login.
    pub fn works_anywhere(&self) -> bool {
        ANYWHERE.iter().all(|prompt| self.prompts.contains(prompt))
    }

    pub fn listing_at(&self, prompt: Prompt) -> Option<&'static str> {
        self.listing?.at(prompt)
    }

    /// Whether `help` lists it on every screen after the login.
    pub fn is_listed_everywhere(&self) -> bool {
        ANYWHERE.iter().all(|&prompt| self.listing_at(prompt).is_some())
    }

    pub fn reminder_at(&self, prompt: Prompt) -> Option<&'static str> {
        self.reminder?.at(prompt)
    }

    /// Its button, and the command that pressing it gives.
    pub fn button_at(&self, prompt: Prompt) -> Option<(Button, Command)> {
        let button = self.button?.at(prompt)?;
        let parsed = self.parse(button.line, button.line, prompt)?;
        Some((button, parsed.ok()?))
    }

    pub(super) fn has_phrase(&self, phrase: &str) -> bool {
        self.words.contains(&phrase)
    }

    pub(super) fn matches(&self, line: &str) -> bool {
        self.phrase_in(line).is_some()
    }

    /// Parses a line, or returns `None` if it is some other command. `line` is `typed`, normalised.
    pub(super) fn parse(&self, line: &str, typed: &str, prompt: Prompt) -> Option<Parsed> {
        let phrase = self.phrase_in(line)?;
        let rest = line[phrase.len()..].trim_start();
        let arguments = Arguments { phrase, rest, typed, prompt, usage: self.usage };
        Some((self.parse_arguments)(arguments))
    }

    /// The longest of its phrases that starts the line, or an empty one for its bare form.
    fn phrase_in(&self, line: &str) -> Option<&'static str> {
        let starts_line = |phrase: &&str| {
            matches!(line.as_bytes().get(phrase.len()), None | Some(b' '))
                && line.starts_with(phrase)
        };
        let phrases = self.words.iter().copied().filter(starts_line);
        let longest = phrases.max_by_key(|phrase| phrase.len());
        if longest.is_none() && (self.is_bare)(line) {
            return Some("");
        }
        longest
    }
}
