//! The state of a replay.

use crate::game::{Cause, Game, Record};
use crate::messages::Message;
use crate::model::play::{Occasion, Summary, Turn};

/// A stored game that a player is stepping through. It lives in the player's `Activity` until the
/// last turn is shown or they leave.
pub struct Replay {
    pub summary: Summary,
    pub record: Record,
    /// The game as it stood after the last turn that was shown.
    pub game: Game,
}

impl Replay {
    pub fn new(summary: Summary, record: Record) -> Self {
        let game = Game::start_of(&record);
        Self { summary, record, game }
    }

    pub fn look(&self) -> Message {
        self.show(Occasion::Look)
    }

    pub fn show(&self, occasion: Occasion) -> Message {
        let turn = Turn::new(occasion, self.summary.mode, Vec::new(), &self.game);
        Message::Replayed { of: self.summary.clone(), turns: vec![turn] }
    }

    /// Plays the next turn. If the record has no more, the game was abandoned or ran out of time.
    pub fn next_turn(&mut self) -> Turn {
        let Summary { mode, cause, .. } = self.summary;
        if let Some(action) = self.record.action(self.game.record().turns())
            && let Ok(events) = self.game.play(action)
        {
            return Turn::new(Occasion::Played(action), mode, events, &self.game);
        }
        self.game.cut_short(cause);
        let occasion = if cause == Cause::Time { Occasion::OutOfTime } else { Occasion::Abandoned };
        Turn::new(occasion, mode, Vec::new(), &self.game)
    }
}
