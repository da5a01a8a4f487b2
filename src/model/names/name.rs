//! A player's name.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MAX_CHARS: usize = Name::MAX_CHARS;
const JOINERS: [char; 2] = Name::JOINERS;

/// A player's name, which identifies them everywhere in the server. Names that differ only in
/// letter case or Unicode spelling are equal. A name is cheap to clone.
#[derive(Clone, Debug)]
pub struct Name {
    shown: Arc<str>,
    key: Arc<str>,
}

/// Why a text cannot be a name. The player is shown the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("A name starts with a letter.")]
    BadStart,
    #[error("A name is one word of letters, digits, _ and -.")]
    BadCharacter,
    #[error("A name has at most {MAX_CHARS} characters.")]
    TooLong,
    #[error("That word is reserved, so it cannot be a name.")]
    Reserved,
    #[error("That is a command, but your name comes first.")]
    Command,
    #[error("That looks too like the name of somebody else. Choose another.")]
    LookAlike,
    #[error("That is too like a reserved word, such as host or admin. Your own name comes first.")]
    Official,
}

impl Name {
    pub const MAX_CHARS: usize = 20;
    /// Persian and Sinhala spelling needs these within words. They show nothing by themselves.
    pub const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
    /// These are commands at the name prompt, or could pass for the server.
    pub const RESERVED: [&str; 7] = ["help", "top", "json", "quit", "exit", "admin", "server"];

    /// Makes a name from stored text without checking it, so that stricter rules never make a
    /// stored name invalid.
    pub fn stored(shown: &str, key: &str) -> Self {
        let same = shown == key;
        let key: Arc<str> = key.into();
        Self { shown: if same { key.clone() } else { shown.into() }, key }
    }

    /// Returns the form in which names are compared.
    pub fn fold(text: &str) -> String {
        let text = text.replace(JOINERS, "");
        // Going through upper case merges lower-case spellings of one word, such as ß and ss.
        let lower = text.nfkc().collect::<String>().to_lowercase().to_uppercase().to_lowercase();
        // Sigma's form depends on what follows it, which in a pattern may be a star.
        lower.replace('ς', "σ").nfkc().collect()
    }

    /// Returns the text's letters and digits, without their accents. Two texts with the same
    /// result are probably attempts at one name.
    pub fn bare_letters(text: &str) -> String {
        let mut letters = String::new();
        for c in Self::fold(text).nfd() {
            match c {
                // Unicode counts the Japanese dash and this apostrophe as letters.
                'ー' | '\u{2bc}' => {}
                // These letters have no form in which the stroke is a separate mark.
                'ø' => letters.push('o'),
                'ł' => letters.push('l'),
                'đ' => letters.push('d'),
                _ if c.is_alphanumeric() && !is_combining_mark(c) => letters.push(c),
                _ => {}
            }
        }
        letters
    }

    /// Whether this letter or mark prints as nothing, which would let one name pass for another.
    pub fn is_invisible(c: char) -> bool {
        let filler = matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}');
        let selector =
            matches!(c, '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..);
        filler || selector || matches!(c, '\u{34f}' | '\u{17b4}' | '\u{17b5}')
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn as_str(&self) -> &str {
        &self.shown
    }
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let shown: String = text.trim().nfc().collect();

        if !shown.starts_with(|c: char| c.is_alphabetic() && !is_combining_mark(c)) {
            return Err(BadName::BadStart);
        }
        if has_stray_joiner(&shown) || !shown.chars().all(is_allowed) {
            return Err(BadName::BadCharacter);
        }
        if shown.chars().count() > MAX_CHARS {
            return Err(BadName::TooLong);
        }
        let key = Self::fold(&shown);
        if Self::RESERVED.contains(&key.as_str()) {
            return Err(BadName::Reserved);
        }
        Ok(Self::stored(&shown, &key))
    }
}

fn is_allowed(c: char) -> bool {
    // Many scripts write their vowels as combining marks.
    let fits = c.is_alphanumeric() || is_combining_mark(c) || matches!(c, '_' | '-');
    JOINERS.contains(&c) || (fits && !Name::is_invisible(c))
}

/// A joiner must follow a character that is not ASCII, and must not end the name.
fn has_stray_joiner(name: &str) -> bool {
    let mut parts = name.rsplit(JOINERS);
    let last_part = parts.next();
    last_part == Some("") || !parts.all(|part| part.ends_with(|c: char| !c.is_ascii()))
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown.fmt(f)
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    #[test]
    fn case_spacing_and_unicode_spelling_make_no_new_player() {
        let pairs =
            [("Ann", " ANN "), ("José", "JOSE\u{301}"), ("Straße", "STRASSE"), ("ａｎｎ", "ann")];
        for (one, other) in pairs {
            assert_eq!(name(one), name(other));
        }
        assert_eq!(name("Straße"), name("STRAẞE"));
        assert!(name("Οδυσσεας").key().starts_with(&Name::fold("ΟΔΥΣ")));
        assert_ne!(name("José"), name("Jose"));
        assert_eq!(name(" Ann ").as_str(), "Ann");
    }

    #[test]
    fn spaces_joining_marks_and_accents_are_no_part_of_the_bare_letters() {
        for (member, typed) in [
            ("Mira-Holt", "Mira Holt"),
            ("Mira-Holt", "mira_holt"),
            ("Mira-Holt", "MiraHolt"),
            ("José-Núñez", "Jose\u{2013}Nunez"),
            ("Liam-OBrien", "Liam O'Brien"),
            ("Søren-Łoś", "Soren Los"),
            ("山田-花", "山田ー花"),
            ("山田-花", "山田・花"),
        ] {
            assert_eq!(Name::bare_letters(member), Name::bare_letters(typed));
        }
        assert_ne!(Name::bare_letters("Mira-Holt"), Name::bare_letters("Mira-Holt2"));
    }

    #[test]
    fn any_script_will_do() {
        for text in ["a", "R2-D2_x", "李雷", "Ольга", "लक्ष्मी", "สมชาย", "مريم", &"é".repeat(20)]
        {
            assert_eq!(name(text).as_str(), text);
        }
    }

    #[test]
    fn a_joiner_within_a_word_is_shown_and_is_no_part_of_the_key() {
        for text in ["علی\u{200c}رضا", "ශ්\u{200d}රී"] {
            assert_eq!(name(text).as_str(), text);
            assert_eq!(name(text), name(&text.replace(JOINERS, "")));
        }
    }

    #[test]
    fn a_bad_name_is_told_why() {
        let long = "a".repeat(21);
        for (text, why) in [
            ("", BadName::BadStart),
            ("2pac", BadName::BadStart),
            ("-ann", BadName::BadStart),
            ("ann lee", BadName::BadCharacter),
            ("ann>", BadName::BadCharacter),
            ("ann\u{3164}", BadName::BadCharacter),
            ("ann\u{fe0f}", BadName::BadCharacter),
            ("an\u{200c}n", BadName::BadCharacter),
            ("علی\u{200c}", BadName::BadCharacter),
            (&long, BadName::TooLong),
            ("Admin", BadName::Reserved),
            ("ｓｅｒｖｅｒ", BadName::Reserved),
        ] {
            assert_eq!(text.parse::<Name>(), Err(why), "{text}");
        }
    }
}
