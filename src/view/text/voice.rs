//! Whom a game's sentences are about: the reader, or a player whom the reader watches.

use crate::model::Name;

#[derive(Clone, Copy)]
pub enum Voice<'a> {
    You,
    About(&'a Name),
}

impl Voice<'_> {
    /// The subject with the fitting form of a verb, as in "You are" or "Ann is".
    pub fn does(self, you_do: &str, one_does: &str) -> String {
        match self {
            Self::You => format!("You {you_do}"),
            Self::About(name) => format!("{name} {one_does}"),
        }
    }

    /// "You" or the name, to start a sentence.
    pub fn subject(&self) -> &str {
        match self {
            Self::You => "You",
            Self::About(name) => name.as_str(),
        }
    }

    /// "you" or the name.
    pub fn object(&self) -> &str {
        match self {
            Self::You => "you",
            Self::About(name) => name.as_str(),
        }
    }

    /// "Your" or "Ann's", to start a sentence.
    pub fn possessive(self) -> String {
        match self {
            Self::You => "Your".into(),
            Self::About(name) => format!("{name}'s"),
        }
    }
}
