//! Puts replies and notices into the form that a client reads.
//!
//! [`text`] words every screen once, onto a [`page::Page`]: a terminal's lines, or [`blocks`] for
//! a display that draws a [`scene`] beside them. [`json`] holds the wire types for scripts.

pub mod blocks;
pub mod json;
pub mod page;
pub mod rows;
pub mod scene;
mod spelling;
pub mod terminal;
#[cfg(test)]
pub mod tests;
pub mod text;
mod wall;
mod wall_contest;

pub use terminal::Terminal;
pub use wall::{Join, Wall};
pub use wall_contest::WallContest;

use crate::model::{Client, ContestStatus, InView, Name, NextStep, Screen};

/// Whom a reply or a notice is for, and where they are now.
#[derive(Clone, Copy)]
pub struct Recipient<'a> {
    pub screen: &'a Screen,
    pub in_view: &'a InView,
    pub name: Option<&'a Name>,
    pub client: Client,
    /// The latest contest, in the lobby and wherever an entrant is while their clock runs.
    pub contest: Option<&'a ContestStatus>,
    pub next_step: Option<NextStep>,
}

impl<'a> Recipient<'a> {
    /// Describes a player on this screen, with no name, contest or next step.
    pub fn at(screen: &'a Screen) -> Self {
        Self {
            screen,
            in_view: InView::NOTHING,
            name: None,
            client: Client::default(),
            contest: None,
            next_step: None,
        }
    }
}

pub fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    /// Room for an ordinary turn.
    const TYPICAL_BYTES: usize = 512;
    let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
    write(&mut bytes);
    bytes
}
