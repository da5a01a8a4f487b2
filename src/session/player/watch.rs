//! The state of a player who is watching another.

use crate::hub::{Unread, Watching};
use crate::messages::{Message, Place};
use crate::model::names::Name;
use crate::model::play::{Mode, Occasion, Turn};

/// One player's watch on another. It lives in the watcher's `Activity`, and dropping it ends the
/// subscription to the other player's turns.
pub struct Watch {
    subscription: Watching,
    /// The game that the watcher was last told they may not see.
    hidden: Option<Mode>,
}

impl Watch {
    pub fn new(subscription: Watching) -> Self {
        Self { subscription, hidden: None }
    }

    pub fn player(&self) -> &Name {
        &self.subscription.presence.name
    }

    /// Returns where the watched player is.
    pub fn place(&self) -> Place {
        self.subscription.presence.place()
    }

    /// Notes that a game is hidden from the watcher. Returns whether they have yet to be told so.
    pub fn note_hidden(&mut self, mode: Mode) -> bool {
        let is_news = self.hidden != Some(mode);
        self.hidden = Some(mode);
        is_news
    }

    /// Returns false if the watched player is only watching too. Otherwise two players could watch
    /// each other and never be disconnected for being idle.
    pub fn has_something_to_wait_for(&self) -> bool {
        !matches!(self.place(), Place::Watching(_))
    }

    /// Returns whether the watched player now ignores the watcher.
    pub fn is_unwanted(&self, watcher: &Name) -> bool {
        self.subscription.presence.ignores(watcher)
    }

    pub fn collect(&mut self, unread: &mut Unread) {
        self.subscription.turns.collect(unread);
    }

    pub fn message(&self, place: Place) -> Message {
        let turn = match place {
            Place::Playing(mode, view) => Some(Turn {
                occasion: Occasion::Look,
                mode,
                events: Vec::new(),
                view,
                ending: None,
                walk: None,
                is_passing: false,
            }),
            Place::Lobby | Place::Watching(_) | Place::Replaying => None,
        };
        Message::Watching { player: self.player().clone(), turn }
    }
}
