//! The state of a game in play.

use crate::game::{Action, Event, Game, Illegal};
use crate::messages::Message;
use crate::model::contests::EntryId;
use crate::model::play::{Mode, Occasion, Save, Turn};
use crate::model::scores::League;

/// The game that a player is in, with what is needed to save it and record its result. The lobby
/// and the contest handlers create it, and `play` takes its turns.
pub struct Playing {
    pub game: Game,
    pub mode: Mode,
    /// The game counts for the bots once any of its turns was played in JSON mode.
    pub league: League,
    /// The contest entry that this game belongs to, or `None` outside a contest.
    pub entry: Option<EntryId>,
    /// Counts the turns in the last save that was handed to the store. It is `None` before the
    /// first.
    pub saved_turns: Option<u16>,
}

impl Playing {
    pub fn new(game: Game, mode: Mode, league: League) -> Self {
        Self { game, mode, league, entry: None, saved_turns: None }
    }

    pub fn dealt_to(self, entry: EntryId) -> Self {
        Self { entry: Some(entry), ..self }
    }

    /// Continues a saved game. The caller has rebuilt `game` from the save's record.
    pub fn resume(game: Game, save: &Save) -> Self {
        Self { saved_turns: Some(save.record.turns()), ..Self::new(game, save.mode, save.league) }
    }

    pub fn turn(&self, occasion: Occasion, events: Vec<Event>) -> Turn {
        Turn::new(occasion, self.mode, events, &self.game)
    }

    pub fn look(&self) -> Message {
        Message::Turn(self.turn(Occasion::Look, Vec::new()))
    }

    /// Returns whether the game needs saving. A new game with no turns does too, or a player could
    /// get another dungeon by disconnecting.
    pub fn is_unsaved(&self) -> bool {
        self.mode.is_kept() && self.saved_turns != Some(self.game.record().turns())
    }

    pub fn play(&mut self, action: Action) -> Result<Turn, Illegal> {
        let events = self.game.play(action)?;
        Ok(self.turn(Occasion::Played(action), events))
    }

    pub fn to_save(&self) -> Save {
        Save { record: self.game.record().clone(), mode: self.mode, league: self.league }
    }
}
