//! Reads what follows a command's own words.

use super::{Command, without_full_stop};
use crate::game::{Action, Kind, lair, quest};
use crate::messages::{Prompt, Refusal};
use crate::model::names::Name;
use crate::model::scores::{Board, ContestQuery, League, TopOf};

/// The apostrophe as a keyboard types it, as a phone autocorrects it, and in its full-width form.
pub(super) const APOSTROPHES: [char; 4] = ['\'', '‘', '’', '＇'];

pub(super) type Parsed = Result<Command, Refusal>;

/// A line that has matched a table entry. The entry's parser calls these methods to turn the rest
/// of the line into a command's arguments.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    /// The words that named the command. This is empty for a bare form, such as `7` for `move 7`.
    pub phrase: &'static str,
    /// The rest of the line, normalised.
    pub rest: &'a str,
    /// The whole line as it was typed.
    pub typed: &'a str,
    pub prompt: Prompt,
    pub usage: &'static str,
}

impl<'a> Arguments<'a> {
    /// Returns `command` if no arguments follow it. A bare form is always accepted, since its
    /// `rest` is the command itself.
    pub fn none(self, command: Command) -> Parsed {
        if self.rest.is_empty() || self.phrase.is_empty() {
            Ok(command)
        } else {
            Err(self.misused())
        }
    }

    pub fn lair(self, action: lair::Action) -> Parsed {
        self.none(Command::Act(Action::Lair(action)))
    }

    pub fn quest(self, action: quest::Action) -> Parsed {
        self.none(Command::Act(Action::Quest(action)))
    }

    pub fn on_or_off(self) -> Result<bool, Refusal> {
        match self.rest {
            "on" => Ok(true),
            "off" => Ok(false),
            _ => Err(self.misused()),
        }
    }

    pub fn seed(self) -> Result<u64, Refusal> {
        self.rest.parse().map_err(|_| Refusal::BadSeed)
    }

    pub fn result_id(self) -> Result<i64, Refusal> {
        let digits = self.one_word()?.trim_start_matches('#');
        digits.parse().map_err(|_| Refusal::UnknownReplay)
    }

    pub fn optional_result_id(self) -> Result<Option<i64>, Refusal> {
        if self.rest.is_empty() { Ok(None) } else { self.result_id().map(Some) }
    }

    pub fn name(self) -> Result<Name, Refusal> {
        self.one_word()?;
        player(without_full_stop(self.as_typed()))
    }

    pub fn optional_name(self) -> Result<Option<Name>, Refusal> {
        if self.rest.is_empty() { Ok(None) } else { self.name().map(Some) }
    }

    /// Returns the text of a chat message, keeping its case and inner spaces.
    pub fn text(self) -> Result<String, Refusal> {
        let text = self.as_typed();
        // The bare form of `say` is an apostrophe.
        let text = if self.phrase.is_empty() {
            text.strip_prefix(APOSTROPHES).unwrap_or(text)
        } else {
            text
        };
        match text.trim() {
            "" => Err(self.misused()),
            text => Ok(text.into()),
        }
    }

    /// Returns what follows the command's own words, as it was typed.
    fn as_typed(self) -> &'a str {
        let mut text = self.typed.trim();
        for _ in self.phrase.split_whitespace() {
            text = without_first_word(text);
        }
        text
    }

    fn one_word(self) -> Result<&'a str, Refusal> {
        let is_one = !self.rest.is_empty() && !self.rest.contains(' ');
        if is_one { Ok(self.rest) } else { Err(self.misused()) }
    }

    pub fn misused(&self) -> Refusal {
        Refusal::Usage(self.usage)
    }
}

pub(super) fn tell(arguments: Arguments) -> Parsed {
    let ends_name = |c: char| c.is_whitespace() || matches!(c, ',' | ':' | '，' | '：');
    match arguments.as_typed().split_once(ends_name) {
        Some((to, text)) if !text.trim().is_empty() => {
            Ok(Command::Tell(player(to)?, text.trim().into()))
        }
        _ => Err(arguments.misused()),
    }
}

pub(super) fn help(arguments: Arguments) -> Parsed {
    if let Some(kind) = game(arguments.rest) {
        return Ok(Command::Rules(kind));
    }
    match arguments.rest {
        "" => Ok(Command::Help(None)),
        topic => Ok(Command::Help(Some(topic.into()))),
    }
}

pub(super) fn rules(arguments: Arguments) -> Parsed {
    let kind =
        if arguments.rest.is_empty() { arguments.prompt.game() } else { game(arguments.rest) };
    kind.map(Command::Rules).ok_or(arguments.misused())
}

pub(super) fn practice(arguments: Arguments) -> Parsed {
    let kind = if arguments.rest.is_empty() { Some(Kind::Lair) } else { game(arguments.rest) };
    Ok(Command::Practice(kind.ok_or(arguments.misused())?, None))
}

pub(super) fn who(arguments: Arguments) -> Parsed {
    /// This many rows fit a screen of 24 lines, along with the heading, count and prompt.
    const USUAL_ROWS: usize = 18;
    match arguments.rest {
        "" => Ok(Command::Who(USUAL_ROWS)),
        count if is_number(count) => rows(count).map(Command::Who),
        _ => Err(arguments.misused()),
    }
}

fn rows(count: &str) -> Result<usize, Refusal> {
    match count.parse() {
        Ok(rows @ 1..=Board::MAX_ROWS) => Ok(rows),
        _ => Err(Refusal::BadRowCount),
    }
}

fn game(words: &str) -> Option<Kind> {
    match words {
        "lair" | "dragon lair" | "1" => Some(Kind::Lair),
        "quest" | "hero quest" | "2" => Some(Kind::Quest),
        _ => None,
    }
}

pub(super) fn top(arguments: Arguments) -> Parsed {
    let words: Vec<_> = arguments.rest.split_whitespace().collect();
    if let ["contest", rest @ ..] = &words[..] {
        return top_of_contest(rest);
    }
    let TopOptions { league, rows, other_words } = top_options(&words)?;
    let of = match other_words[..] {
        ["contests"] => return Ok(Command::TopContests(rows)),
        [] => TopOf::BothGames,
        ["lair"] => TopOf::Game(Kind::Lair),
        ["quest"] => TopOf::Game(Kind::Quest),
        ["lair", "week"] | ["week", "lair"] | ["week"] => TopOf::Week(Kind::Lair),
        ["quest", "week"] | ["week", "quest"] => TopOf::Week(Kind::Quest),
        ["lair", "last", "week"] | ["last", "week"] => TopOf::LastWeek(Kind::Lair),
        ["quest", "last", "week"] => TopOf::LastWeek(Kind::Quest),
        ["daily"] | ["daily", "today"] => TopOf::Today,
        ["daily", "yesterday"] => TopOf::Yesterday,
        ["daily", day] => {
            TopOf::Day(day.parse().map_err(|_| Refusal::Usage("top daily YYYY-MM-DD"))?)
        }
        _ => return Err(arguments.misused()),
    };
    Ok(Command::Top { of, league, rows })
}

/// Parses `top contest`. A contest's name may itself end in a number or in `bots`, so this returns
/// every possible reading: first the one with no name, then the longest name first.
fn top_of_contest(words: &[&str]) -> Parsed {
    let reading = |length: usize| {
        let (name, options) = words.split_at(length);
        let TopOptions { league, rows, other_words } = top_options(options).ok()?;
        if !other_words.is_empty() {
            return None;
        }
        let name = without_quotes(&name.join(" ")).to_owned();
        Some(ContestQuery { name, league, rows })
    };
    let longest_first = (1..=words.len()).rev();
    let name_lengths = std::iter::once(0).chain(longest_first);
    Ok(Command::TopContest(name_lengths.filter_map(reading).collect()))
}

fn without_quotes(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(text)
}

/// What `bots` and a closing number ask for in a `top` command.
struct TopOptions<'a> {
    league: League,
    rows: usize,
    other_words: Vec<&'a str>,
}

fn top_options<'a>(words: &[&'a str]) -> Result<TopOptions<'a>, Refusal> {
    let (rows, words) = match words {
        [before @ .., last] if is_number(last) => (rows(last)?, before),
        _ => (Board::USUAL_ROWS, words),
    };
    let league = if words.contains(&"bots") { League::Bots } else { League::People };
    let other_words = words.iter().copied().filter(|&word| word != "bots").collect();
    Ok(TopOptions { league, rows, other_words })
}

fn player(word: &str) -> Result<Name, Refusal> {
    word.parse().map_err(|_| Refusal::UnknownPlayer)
}

fn without_first_word(text: &str) -> &str {
    text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim())
}

/// Reads the line at the name prompt.
pub(super) fn log_in(Arguments { typed, .. }: Arguments) -> Parsed {
    match typed.parse() {
        Ok(name) => Ok(Command::LogIn(name)),
        Err(why) => Err(Refusal::NotAName { why, bare_letters: Name::bare_letters(typed) }),
    }
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
