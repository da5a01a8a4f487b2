//! Lets a game's sentences be about the reader, or about a player whom the reader watches.

use crate::model::names::Name;

/// Says whom the sentences are about. The lair's text and the endings use it, so that the same code
/// words a turn for its player and for a watcher.
#[derive(Clone, Copy)]
pub enum Voice<'a> {
    You,
    About(&'a Name),
}

impl Voice<'_> {
    /// Returns the subject with the fitting form of a verb, as in "You are" or "Ann is".
    pub fn does(self, you_do: &str, one_does: &str) -> String {
        match self {
            Self::You => format!("You {you_do}"),
            Self::About(name) => format!("{name} {one_does}"),
        }
    }

    /// Returns "You" or the name, to start a sentence.
    pub fn subject(&self) -> &str {
        match self {
            Self::You => "You",
            Self::About(name) => name.as_str(),
        }
    }

    /// Returns "you" or the name.
    pub fn object(&self) -> &str {
        match self {
            Self::You => "you",
            Self::About(name) => name.as_str(),
        }
    }

    /// Returns "Your" or "Ann's", to start a sentence.
    pub fn possessive(self) -> String {
        match self {
            Self::You => "Your".into(),
            Self::About(name) => format!("{name}'s"),
        }
    }
}
