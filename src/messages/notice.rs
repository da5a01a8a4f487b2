//! What the server says without being asked.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::Message;
use crate::model::contests::{ContestStatus, Standing};
use crate::model::names::Name;
use crate::model::play::Turn;
use crate::model::scores::BoardId;

/// Something that a player is told without having asked, such as chat or a watched turn. Most
/// notices travel through the hub, and the view puts them into words.
#[derive(Debug)]
pub enum Notice {
    Said {
        from: Name,
        text: String,
    },
    Told {
        from: Name,
        text: String,
    },
    Announced(String),
    NewLeader {
        board: BoardId,
        name: Name,
    },
    /// The listener fell behind and missed this many notices.
    Dropped(u64),
    WatchedBy(Name),
    /// This player left before a private message from the listener reached them.
    Undelivered(Name),
    Contest(Box<ContestNews>),
    /// Midnight has passed while a page was open in the lobby.
    NewDailyRun,
    /// The client has refused to hide the password that is being asked for.
    TypingShows,
    /// This and the following variants are about the player whom the listener is watching.
    Turn {
        player: Name,
        turn: Turn,
    },
    Paused(Name),
    Hidden(Name),
    Left(Name),
    /// The player ignores the watcher.
    ShutOut(Name),
}

/// A change in a contest. All variants but the first three go to entrants, and are never dropped.
#[derive(Debug)]
pub enum ContestNews {
    Opened(ContestStatus),
    /// The contest is starting without this player, who could have entered it.
    EntryClosed(ContestStatus),
    /// The contest was cancelled while it was still open to entry.
    Withdrawn {
        entrants: BTreeSet<Name>,
    },
    /// The host has entered the player, or has begun the countdown.
    Entered(ContestStatus),
    /// Play has begun. `opening` is the first screen of the player's game, if they were put in it.
    Started {
        status: ContestStatus,
        opening: Option<Box<Message>>,
    },
    /// The host has added this many seconds.
    Extended(ContestStatus, u32),
    /// The contest is over. `last_turn` ends the game that the player was in, if any.
    Ended {
        standing: Standing,
        last_turn: Option<Turn>,
    },
    /// The host has removed the player from the contest.
    Removed,
    /// The host has cancelled the contest that they were in.
    Cancelled,
}

/// A notice on its way to many listeners, with room to keep each common rendering once it is made.
#[derive(Debug)]
pub struct SharedNotice {
    pub notice: Notice,
    pub made: Instant,
    pub renderings: Renderings,
}

/// Caches a notice in each output format. Thousands may get one notice, so the first listener to
/// need a format renders it for the rest. The text is for a window of full width.
#[derive(Debug, Default)]
pub struct Renderings {
    pub json: OnceLock<Box<[u8]>>,
    pub plain: OnceLock<Box<[u8]>>,
    pub in_color: OnceLock<Box<[u8]>>,
}

impl SharedNotice {
    pub fn new(notice: Notice) -> Arc<Self> {
        Arc::new(Self { notice, made: Instant::now(), renderings: Renderings::default() })
    }

    /// Estimates how many bytes the notice takes to send.
    pub fn weight(&self) -> usize {
        match &self.notice {
            Notice::Said { text, .. } | Notice::Told { text, .. } | Notice::Announced(text) => {
                100 + text.len()
            }
            Notice::NewLeader { .. }
            | Notice::Dropped(_)
            | Notice::WatchedBy(_)
            | Notice::Undelivered(_)
            | Notice::Contest(_)
            | Notice::ShutOut(_)
            | Notice::NewDailyRun
            | Notice::TypingShows
            | Notice::Turn { .. }
            | Notice::Paused(_)
            | Notice::Hidden(_)
            | Notice::Left(_) => 400,
        }
    }
}

/// Why the server hangs up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum CloseReason {
    Shutdown,
    Replaced,
    Kicked,
    Banned,
    Idle,
    LoginTimeout,
    WriteTimeout,
    Full,
    AddressFull,
    Protocol,
    Fault,
}

impl CloseReason {
    /// Whether the cause is temporary, so that a client may reconnect by itself.
    pub fn is_passing(self) -> bool {
        matches!(self, Self::Shutdown | Self::Full | Self::WriteTimeout | Self::Fault)
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Shutdown => "shutdown",
            Self::Replaced => "replaced",
            Self::Kicked => "kicked",
            Self::Banned => "banned",
            Self::Idle => "idle",
            Self::LoginTimeout => "login_timeout",
            Self::WriteTimeout => "write_timeout",
            Self::Full => "full",
            Self::AddressFull => "address_full",
            Self::Protocol => "protocol",
            Self::Fault => "fault",
        }
    }
}

impl Notice {
    pub fn opens_contest(&self) -> bool {
        matches!(self, Self::Contest(news) if matches!(**news, ContestNews::Opened(_)))
    }
}
