//! The small types that the other modules share. None of them touches a socket or the disk.

// A new variant must not slip into an arm that was written for others.
#![warn(clippy::wildcard_enum_match_arm)]

mod account;
mod board;
mod clock;
mod contest;
mod daily;
mod device;
mod fair_queue;
mod group;
mod in_view;
mod line;
mod lobby;
mod look_alikes;
mod name;
mod name_question;
mod notice;
mod play;
mod ranking;
mod rate_limiter;
mod refusal;
mod reply;
mod series;
mod write;

pub use account::{
    Account, HostControls, PasswordHash, PlayerRow, Progress, Sanction, StoredSave, Visit,
};
pub use board::{Board, BoardId, ContestQuery, League, Row, Stats, Tally, TopOf};
pub use clock::{Clock, Now};
pub use contest::{
    Contest, ContestRules, ContestStatus, Entrant, Entry, EntryId, ListedContest, Phase, Repeat,
    Standing, StoredContest, StoredContests, Tiebreak,
};
pub use daily::{DailyCard, DailyProgress, DailyRecord};
pub use device::Device;
pub use fair_queue::FairQueue;
pub use group::Group;
pub use in_view::{InView, ShownGame, Subject};
pub use line::{Line, MAX_LINE_BYTES};
pub use lobby::{Menu, NextStep, Paused};
pub use look_alikes::LookAlikes;
pub use name::{BadName, Name};
pub use name_question::{NameQuestion, Stakes};
pub use notice::{CloseReason, ContestNews, Notice, SharedNotice};
pub use play::{
    Ending, Finished, HISTORY_ROWS, Mode, Occasion, RecordStatus, Recorded, Save, SaveStatus, Slot,
    Summary, Turn, Walk,
};
pub use ranking::{Order, Ranking};
pub use rate_limiter::RateLimiter;
pub use refusal::{InUse, Refusal};
pub use reply::{Client, Form, Message, PasswordStep, Place, Prompt, Screen, Switch};
pub use series::{Outcome, Series, SeriesGame, SeriesId, SeriesPlan};
pub use write::Write;
