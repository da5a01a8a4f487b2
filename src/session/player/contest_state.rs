//! What a player has heard of their contest.

use tokio::sync::watch;

use crate::model::contests::{ContestStatus, EntryId, Phase};

/// What one player knows of the contest that they have entered. `contest_news` compares it with the
/// contest itself to find what they must be told.
pub struct ContestState {
    /// This is `None` if they have not entered, or have been told how the contest ended.
    pub known: Option<Known>,
    /// This is marked as changed whenever there may be news of a contest.
    pub changes: watch::Receiver<()>,
}

impl ContestState {
    /// Returns the phase of their contest, as they last heard it.
    pub fn phase(&self) -> Option<Phase> {
        self.known.map(|known| known.phase)
    }
}

/// An entry and its contest, as the player was last told of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Known {
    pub entry: EntryId,
    pub phase: Phase,
    /// How long the contest lasts.
    pub seconds: u32,
}

impl Known {
    pub fn of(entry: EntryId, status: &ContestStatus) -> Self {
        Self { entry, phase: status.phase, seconds: status.contest.seconds }
    }
}
