//! The changes that wait in the store until the disk can take them.

use jiff::Timestamp;

use crate::model::accounts::Visit;
use crate::model::contests::{Contest, Entry};
use crate::model::names::Name;
use crate::model::play::{Finished, Save, Slot};

/// One change to the database. Sessions and contests hand these to the store, which keeps each
/// until it is on disk. It makes them in the order in which they were given, except that only the
/// newest save of a slot is written, after the rest.
#[derive(Debug)]
pub enum Write {
    /// Replaces the player's save in that slot. `None` removes it.
    Save(Name, Slot, Option<Save>),
    Result(Finished),
    Visit(Name, Visit),
    /// Adds or replaces a contest. Its times are by the machine's clock, and the timestamp is the
    /// time of this write.
    Contest(Contest, Timestamp),
    /// Removes a contest that has no entries left.
    RemoveContest(i64),
    /// Adds or replaces a player's entry in the contest with this id.
    Entry(i64, Name, Entry),
    /// Removes a player's entry in that contest, with its games.
    RemoveEntry(i64, Name),
}

impl Write {
    pub fn player(&self) -> Option<&Name> {
        match self {
            Self::Save(player, ..)
            | Self::Result(Finished { player, .. })
            | Self::Visit(player, _)
            | Self::Entry(_, player, _)
            | Self::RemoveEntry(_, player) => Some(player),
            Self::Contest(..) | Self::RemoveContest(_) => None,
        }
    }

    pub fn player_mut(&mut self) -> Option<&mut Name> {
        match self {
            Self::Save(player, ..)
            | Self::Result(Finished { player, .. })
            | Self::Visit(player, _)
            | Self::Entry(_, player, _)
            | Self::RemoveEntry(_, player) => Some(player),
            Self::Contest(..) | Self::RemoveContest(_) => None,
        }
    }

    pub fn result(&self) -> Option<&Finished> {
        if let Self::Result(finished) = self { Some(finished) } else { None }
    }
}
