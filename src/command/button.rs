//! What the table says about a command's button.

use serde::Serialize;

/// A command's button in the full screen and on the page. The command table declares it, and the
/// view shows it where its `needs` are met.
#[derive(Clone, Copy)]
pub struct Button {
    /// The text on the button. No code depends on its wording.
    pub label: &'static str,
    /// The line that a player would type for the same effect.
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
    /// The first three positions are for a lair's tunnels. The buttons to move and to cast down one
    /// tunnel share a position.
    Left,
    Middle,
    Right,
    North,
    West,
    South,
    East,
    Explore,
    Attack,
    Run,
    Potion,
    Cast,
    Hide,
    Main,
    More,
}

/// The condition for showing a button. A game's moves are always shown, but are enabled only while
/// the rules allow them.
#[derive(Clone, Copy)]
pub enum Needs {
    Nothing,
    /// The button is enabled in a practice game, and shown but disabled in any other.
    Practice,
    /// The button is disabled once today's run is done.
    DailyGame,
    /// The button is hidden while the door, which is the lobby's menu, is shown.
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
