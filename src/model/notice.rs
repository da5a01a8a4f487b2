//! What the server says without being asked.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use super::{BoardId, ContestStatus, Message, Name, Standing, Turn};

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
    /// The listener fell behind, and this many notices are gone.
    Dropped(u64),
    WatchedBy(Name),
    /// This player has left without getting a tell of the listener's.
    Undelivered(Name),
    Contest(Box<ContestNews>),
    /// The client has refused to hide the password that is being asked for.
    TypingShows,
    /// The rest are about the player whom the listener watches.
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

/// All but the first two are for entrants, and are never dropped.
#[derive(Debug)]
pub enum ContestNews {
    Opened(ContestStatus),
    /// It was cancelled while others could still enter.
    Withdrawn,
    /// The host has entered them, or has begun the countdown.
    Entered(ContestStatus),
    /// With the first screen of their game, if they were put into it.
    Started {
        status: ContestStatus,
        opening: Option<Box<Message>>,
    },
    /// With the seconds that were added.
    Extended(ContestStatus, u32),
    /// With the end of the game that they were in.
    Ended {
        standing: Standing,
        last_turn: Option<Turn>,
    },
    /// The host has taken them out.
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

/// Thousands may get one notice, so the first of each kind renders it for the rest. The text is for
/// a window of full width.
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

    /// Roughly the bytes that it takes on the wire.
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
            | Notice::TypingShows
            | Notice::Turn { .. }
            | Notice::Paused(_)
            | Notice::Hidden(_)
            | Notice::Left(_) => 400,
        }
    }
}

/// Why the server hangs up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Whether a client may as well come back by itself.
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
