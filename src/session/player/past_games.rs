//! What is remembered of the games that a player has played.

use crate::game::{Cause, Kind, Record};
use crate::messages::NextStep;
use crate::model::play::Mode;

/// What a player's earlier games mean for their next one. `again`, `review` and the lobby's
/// suggestion read it. None of it is stored.
#[derive(Default)]
pub struct PastGames {
    /// The last game that they finished in this connection.
    pub last: Option<LastGame>,
    /// The last lair that they finished in this connection, which `review` shows.
    pub last_lair: Option<Box<FinishedLair>>,
    /// The step that the lobby suggests after the last game. It is cleared when they move on.
    pub next_step: Option<NextStep>,
    /// They have never finished a game.
    pub is_newcomer: bool,
    /// The server picked the seed of their last practice game.
    pub has_picked_seed: bool,
    /// They have begun a lair in this connection, and so have been shown its story.
    pub knows_lair_story: bool,
}

#[derive(Clone, Copy)]
pub struct LastGame {
    pub kind: Kind,
    pub mode: Mode,
}

#[derive(Clone)]
pub struct FinishedLair {
    pub record: Record,
    pub mode: Mode,
    pub cause: Cause,
}
