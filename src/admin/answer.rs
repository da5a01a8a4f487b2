//! What becomes of a host's request.
//!
//! The page and the command line show the same sentences, so those name no command and no flag.
//! A `hint` may name them, since only the command line shows it.

use serde::{Deserialize, Serialize};

use super::Question;
use super::preview::Preview;
use crate::config::SettingsError;
use crate::contest::ContestError;
use crate::model::names::BadName;
use crate::store::StoreError;

pub type Outcome = Result<Answer, NotDone>;

/// The result of a request that was carried out.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Said {
        text: String,
        hint: Option<String>,
    },
    Players(Vec<PlayerLine>),
    /// Other programs may read the rows, so the note is kept apart from them.
    Table {
        rows: Vec<Vec<String>>,
        note: String,
    },
    Preview(Preview),
    Slips {
        /// Each has a name and its password.
        rows: Vec<Vec<String>>,
        /// These players' slips still work, but cannot be printed, since they were made before the
        /// server last started.
        lacking: Vec<String>,
    },
}

/// A stored player, as the host's list shows them.
#[derive(Debug, Serialize, Deserialize)]
pub struct PlayerLine {
    pub name: String,
    pub group: Option<String>,
    /// This is `yes`, `temporary` or `none`.
    pub password: String,
    /// This counts their ranked, daily and contest games.
    pub games: u32,
    pub last_played: Option<String>,
}

/// Why a request was not carried out.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NotDone {
    Refused {
        why: String,
        hint: Option<String>,
    },
    /// The command line has an exit code of its own for this.
    BadSettings(String),
    Question(Question),
    /// Before it is sent, this becomes a refusal that has the cause and its remedy.
    #[serde(skip)]
    DatabaseFailed,
}

pub fn said(text: impl Into<String>) -> Outcome {
    Ok(Answer::Said { text: text.into(), hint: None })
}

pub fn said_with_hint(text: impl Into<String>, hint: impl Into<String>) -> Outcome {
    Ok(Answer::Said { text: text.into(), hint: Some(hint.into()) })
}

/// Answers with a line for each row, or with `if_none`.
pub fn said_lines(rows: impl IntoIterator<Item = String>, if_none: Outcome) -> Outcome {
    let rows: Vec<String> = rows.into_iter().collect();
    if rows.is_empty() { if_none } else { said(rows.join("\n")) }
}

pub fn refusal(why: impl Into<String>) -> NotDone {
    NotDone::Refused { why: why.into(), hint: None }
}

pub fn refusal_with_hint(why: impl Into<String>, hint: impl Into<String>) -> NotDone {
    NotDone::Refused { why: why.into(), hint: Some(hint.into()) }
}

impl From<Question> for NotDone {
    fn from(question: Question) -> Self {
        Self::Question(question)
    }
}

impl From<BadName> for NotDone {
    fn from(why: BadName) -> Self {
        refusal(format!("That is not a name. {why}"))
    }
}

impl From<SettingsError> for NotDone {
    fn from(why: SettingsError) -> Self {
        Self::BadSettings(format!("Nothing was changed. {why}"))
    }
}

impl From<StoreError> for NotDone {
    fn from(_: StoreError) -> Self {
        Self::DatabaseFailed
    }
}

impl From<ContestError> for NotDone {
    fn from(why: ContestError) -> Self {
        let hint = match why {
            ContestError::NoContest => "Open one with `yore admin contest open NAME`.",
            ContestError::NotOver(_) => "Use `yore admin contest stop` or `cancel`.",
            ContestError::Started => "`yore admin contest admit NAME` lets a latecomer in.",
            ContestError::NotStarted => "Use `yore admin contest start`, or `cancel` to remove it.",
            ContestError::NotEntered(_) => "See `yore admin contest show`.",
            _ => return refusal(why.to_string()),
        };
        refusal_with_hint(why.to_string(), hint)
    }
}
