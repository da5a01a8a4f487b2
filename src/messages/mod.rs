//! What a session says to its player, as data. `view` puts these into words or JSON.

// A new variant must not slip into an arm that was written for others.
#![warn(clippy::wildcard_enum_match_arm)]

mod in_view;
mod lobby;
mod name_question;
mod notice;
mod refusal;
mod reply;

pub use in_view::{InView, ShownGame, Subject};
pub use lobby::{DailyGames, Menu, NextStep, Paused};
pub use name_question::{NameQuestion, Stakes};
pub use notice::{CloseReason, ContestNews, Notice, SharedNotice};
pub use refusal::{InUse, Refusal};
pub use reply::{Client, Form, Message, OnlinePlayer, PasswordStep, Place, Prompt, Screen, Switch};
