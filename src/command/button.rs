//! What the table says about a command's button.

use serde::Serialize;

#[derive(Clone, Copy)]
pub struct Button {
    /// Only for the player to read: nothing depends on its words.
    pub label: &'static str,
    /// What pressing it is the same as typing.
    pub line: &'static str,
    pub position: Position,
    /// The letter that presses it while the input line is closed.
    pub key: Option<char>,
    pub needs: Needs,
}

/// Where a button stands. Buttons are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    /// These three are for a lair's tunnels. A tunnel's move and its spell share one.
    Left,
    Middle,
    Right,
    North,
    West,
    South,
    East,
    Attack,
    Run,
    Potion,
    Cast,
    Hide,
    Main,
    More,
}

/// When a button is there. A game's move always is, and is open only while the rules allow it.
#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    /// In any other game it is there, but closed.
    Practice,
    AwayFromDoor,
    FinishedGame,
    FinishedLair,
    Contest,
}

impl Position {
    pub(super) const fn button(self, label: &'static str, line: &'static str) -> Button {
        Button { label, line, position: self, key: None, needs: Needs::Nothing }
    }
}

impl Button {
    pub(super) const fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub(super) const fn needs(self, needs: Needs) -> Self {
        Self { needs, ..self }
    }
}
