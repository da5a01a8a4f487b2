//! Plain types that the other modules pass to each other.

// A new variant must not slip into an arm that was written for others.
#![warn(clippy::wildcard_enum_match_arm)]

mod account;
mod board;
mod contest;
mod fair_queue;
mod line;
mod look_alikes;
mod name;
mod notice;
mod play;
mod rate_limiter;
mod refusal;
mod reply;
mod series;

pub use account::{Account, Controls, PasswordHash, Progress, Sanction, StoredSave, StoredToken};
pub use board::{Board, BoardId, League, Row, Stats, Tally, TopOf};
pub use contest::{Contest, ContestStatus, Entrant, Phase};
pub use fair_queue::FairQueue;
pub use line::{Line, MAX_LINE_BYTES};
pub use look_alikes::LookAlikes;
pub use name::{BadName, Name};
pub use notice::{CloseReason, ContestNews, Notice, SharedNotice};
pub use play::{
    Ending, Finished, HISTORY_ROWS, Mode, Occasion, RecordStatus, Recorded, Save, SaveStatus, Slot,
    Summary, Turn,
};
pub use rate_limiter::RateLimiter;
pub use refusal::Refusal;
pub use reply::{
    Client, Format, Message, PasswordStep, Paused, Place, Prompt, Reply, Screen, Switch,
};
pub use series::{Outcome, Series, SeriesGame, SeriesId, SeriesPlan};
