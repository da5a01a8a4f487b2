//! Plain types that the other modules pass to each other.

// A new variant must not slip into an arm that was written for others.
#![warn(clippy::wildcard_enum_match_arm)]

mod account;
mod board;
mod contest;
mod line;
mod lobby;
mod name;
mod notice;
mod play;
mod ranking;
mod refusal;
mod reply;
mod series;
mod write;

pub use account::{
    Account, HostControls, PasswordHash, Progress, Sanction, StoredSave, StoredToken,
};
pub use board::{Board, BoardId, ContestQuery, League, Row, Stats, Tally, TopOf};
pub use contest::{
    Contest, ContestRules, ContestStatus, Entrant, Entry, EntryId, Phase, Standing, StoredContest,
    StoredContests, Tiebreak,
};
pub use line::{Line, MAX_LINE_BYTES};
pub use lobby::{Menu, NextStep, Paused};
pub use name::{BadName, Name};
pub use notice::{CloseReason, ContestNews, Notice, SharedNotice};
pub use play::{
    Ending, Finished, HISTORY_ROWS, Mode, Occasion, RecordStatus, Recorded, Save, SaveStatus, Slot,
    Summary, Turn,
};
pub use ranking::{Order, Ranking};
pub use refusal::Refusal;
pub use reply::{Client, Form, Message, PasswordStep, Place, Prompt, Screen, Switch};
pub use series::{Outcome, Series, SeriesGame, SeriesId, SeriesPlan};
pub use write::Write;
