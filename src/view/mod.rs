//! Puts replies and notices into the form that a client reads.
//!
//! [`text`] words each message once, onto a [`page::Page`]. That is a trait and not the browser's
//! page, and it decides the layout: [`rows`] makes a terminal's lines, and [`blocks`] makes data
//! for the displays that also draw a [`scene`].
//! [`json`] has the wire types for scripts, and [`Wall`] has what the wall board shows.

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

use crate::messages::{Client, InView, NextStep, Screen};
use crate::model::contests::ContestStatus;
use crate::model::names::Name;

/// Says whom a reply or a notice is for, and where they are now. The displays get one with each
/// message, and pass it on to the code that words the message or builds the scene.
#[derive(Clone, Copy)]
pub struct Recipient<'a> {
    pub screen: &'a Screen,
    pub in_view: &'a InView,
    pub name: Option<&'a Name>,
    pub client: Client,
    /// Holds the latest contest while the player is in the lobby, or has games left to play in it.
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

/// Returns the bytes that `write` puts into a new buffer.
pub fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    /// An ordinary turn fits in this many bytes.
    const TYPICAL_BYTES: usize = 512;
    let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
    write(&mut bytes);
    bytes
}
