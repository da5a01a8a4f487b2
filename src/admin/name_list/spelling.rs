//! Makes the cells of one row into something that can be a player's name.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::names::Name;

const FULL_STOPS: &str = ".．。";
const QUOTES: &str = "'\"`´‘’‚‛“”„‟′″‵«»‹›ʼʻʽʹʾʿˈ＇＂｀「」『』՚׳״";
const BRACKETS: [(char, char); 8] = [
    ('(', ')'),
    ('[', ']'),
    ('{', '}'),
    ('<', '>'),
    ('（', '）'),
    ('［', '］'),
    ('【', '】'),
    ('〔', '〕'),
];

/// The text that a row's cells make. It has yet to be checked as a name.
pub struct Spelling {
    pub name: String,
    pub is_shortened: bool,
}

pub fn spell(cells: &[&str]) -> Spelling {
    let mut text = cells.join(" ");
    text.retain(|c| !is_invisible(c));
    let mut text = without_brackets(without_numbering(text.trim()));
    text.retain(|c| !FULL_STOPS.contains(c) && !QUOTES.contains(c));
    let text: String = text.nfc().collect();

    let mut words: Vec<Vec<char>> = text.split(is_between_words).map(letters_of).collect();
    words.retain(|word| !word.is_empty());
    let is_shortened = length(&words) > Name::MAX_CHARS;
    shorten(&mut words);
    let words: Vec<String> = words.iter().map(String::from_iter).collect();
    Spelling { name: words.join("-"), is_shortened }
}

/// Takes `1.` or `1)` off the front.
pub fn without_numbering(cell: &str) -> &str {
    let after_digits = cell.trim_start_matches(char::is_numeric);
    match after_digits.strip_prefix(['.', ')', ':', '．', '）', '、']) {
        Some(rest) if after_digits != cell && !rest.starts_with(char::is_numeric) => rest.trim(),
        _ => cell,
    }
}

/// Soft hyphens and marks of direction come along when names are copied from a page.
pub fn is_invisible(c: char) -> bool {
    let is_format = matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{feff}');
    let is_direction =
        matches!(c, '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}');
    is_format || is_direction || Name::is_invisible(c) || (c.is_control() && !c.is_whitespace())
}

/// Looks for an e-mail address. One in brackets does not count, since those are dropped from a
/// name.
pub fn has_address(cell: &str) -> bool {
    without_brackets(cell).contains('@')
}

struct OpenBracket {
    /// This character would close it.
    closing: char,
    /// This is its place in the text that has been kept.
    start: usize,
}

/// Drops each pair of brackets, with all that is between them.
fn without_brackets(text: &str) -> String {
    let mut kept = String::new();
    let mut open: Vec<OpenBracket> = Vec::new();
    for c in text.chars() {
        if let Some(bracket) = open.pop_if(|bracket| bracket.closing == c) {
            kept.truncate(bracket.start);
            continue;
        }
        if let Some(&(_, closing)) = BRACKETS.iter().find(|(opening, _)| *opening == c) {
            open.push(OpenBracket { closing, start: kept.len() });
        }
        kept.push(c);
    }
    kept
}

/// A replacement character stands for a letter that an earlier program lost. It stays in its word,
/// so that the host is shown a fault.
fn is_between_words(c: char) -> bool {
    let is_in_word = c.is_alphanumeric() || is_combining_mark(c) || Name::JOINERS.contains(&c);
    !is_in_word && c != '_' && c != char::REPLACEMENT_CHARACTER
}

/// Drops the joiners that stand where a name may not have one.
fn letters_of(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = Vec::new();
    for c in word.trim_end_matches(Name::JOINERS).chars() {
        let can_be_joined = |last: &char| !last.is_ascii() && !Name::JOINERS.contains(last);
        if !Name::JOINERS.contains(&c) || letters.last().is_some_and(can_be_joined) {
            letters.push(c);
        }
    }
    letters
}

fn length(words: &[Vec<char>]) -> usize {
    let hyphens = words.len().saturating_sub(1);
    words.iter().map(Vec::len).sum::<usize>() + hyphens
}

/// Takes letters off the longest word until the name fits.
fn shorten(words: &mut Vec<Vec<char>>) {
    // The loop below would cut this much anyway, but slowly if the line is very long.
    words.truncate(Name::MAX_CHARS);
    for word in words.iter_mut() {
        word.truncate(Name::MAX_CHARS + 1);
    }
    while length(words) > Name::MAX_CHARS {
        // Of equals, `max_by_key` returns the last.
        if let Some(longest) = words.iter_mut().max_by_key(|word| word.len()) {
            longest.pop();
            longest.pop_if(|last| Name::JOINERS.contains(last));
        }
        words.retain(|word| !word.is_empty());
    }
}
