//! Puts replies and notices into the form that a client reads.
//!
//! [`text`] words every screen once, onto a [`page::Page`]: a terminal's lines, or [`blocks`] for
//! a display that draws a [`scene`] beside them. [`json`] holds the wire types for scripts.

mod blocks;
mod browser;
mod full_screen;
pub mod json;
pub mod lines;
mod page;
mod rows;
mod scene;
mod spelling;
mod terminal;
#[cfg(test)]
mod tests;
mod text;
mod wall;
mod wall_contest;

pub use browser::Browser;
pub use full_screen::{Arrow, FullScreen, InputLine, KeyWarning, MoveKey, Navigation};
pub use json::WireSummary;
pub use terminal::Terminal;
pub use text::{
    TimeLeft, closing_line, contest_terms, length_of_time, place, prompt as prompt_text, standing,
};
pub use wall::{Join, Wall};
pub use wall_contest::WallContest;

use crate::model::{Client, ContestStatus, Name, NextStep, Screen};

/// Whom a reply or a notice is for, and where they are now.
#[derive(Clone, Copy)]
pub struct Recipient<'a> {
    pub screen: &'a Screen,
    pub name: Option<&'a Name>,
    pub client: Client,
    /// The latest contest, in the lobby and wherever an entrant is while their clock runs.
    pub contest: Option<&'a ContestStatus>,
    pub next_step: Option<NextStep>,
}

impl<'a> Recipient<'a> {
    /// Of whom nothing else is known.
    fn at(screen: &'a Screen) -> Self {
        Self { screen, name: None, client: Client::default(), contest: None, next_step: None }
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    /// Room for an ordinary turn.
    const TYPICAL_BYTES: usize = 512;
    let mut bytes = Vec::with_capacity(TYPICAL_BYTES);
    write(&mut bytes);
    bytes
}
