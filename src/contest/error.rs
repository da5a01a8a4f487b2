//! The reasons why a request to change a contest can fail.

use crate::messages::Refusal;
use crate::model::contests::Contest;
use crate::model::names::Name;
use crate::store::StoreError;

/// A refused request. The messages are for the host, and a player gets the matching `Refusal`.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ContestError {
    #[error("No contest is open or running.")]
    NoContest,
    #[error("The contest {0} is not over. End it or cancel it first.")]
    NotOver(String),
    #[error("A contest has been called {0} already. Choose another name.")]
    NameUsed(String),
    #[error("The contest has started already.")]
    Started,
    #[error("The contest has not started.")]
    NotStarted,
    #[error("The contest does not repeat.")]
    NotRepeating,
    #[error("Nobody has entered yet. Players enter by choosing the contest in the lobby.")]
    NoEntrants,
    #[error("{0} is not invited.")]
    NotInvited(Name),
    #[error("{0} is not in the contest.")]
    NotEntered(Name),
    #[error("{0} has begun a game.")]
    Begun(Name),
    #[error("A contest can last {} days at most.", Contest::MAX_DAYS)]
    TooLong,
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<ContestError> for Refusal {
    fn from(error: ContestError) -> Self {
        match error {
            ContestError::Started => Self::EntryClosed,
            ContestError::NotInvited(_) => Self::NotInvited,
            ContestError::NotEntered(_) => Self::NotEntered,
            ContestError::Begun(_) => Self::ContestBegun,
            ContestError::Store(_) => Self::StorageFailed,
            _ => Self::NoContest,
        }
    }
}
