//! Keeps the latest story and the player's own tells, which a page needs again after a dropped
//! connection or a reload.
//!
//! Public chat is not here. It is kept once for the whole server, by the hub.

use std::collections::VecDeque;
use std::time::Instant;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::view::blocks::Block;

const MAX_BYTES: usize = 12 * 1024;
/// Only this many blocks are kept from the end of a long entry, such as many watched turns at once.
const MAX_BLOCKS: usize = 50;

/// Holds the newest entries that fit in `MAX_BYTES`. `Browser` has one for the story and one for
/// tells, and sends both to a page that reconnects.
#[derive(Default)]
pub(super) struct History {
    pub entries: VecDeque<Entry>,
    bytes: usize,
    /// This is the frame number of the newest entry that has been dropped.
    pub forgotten: u64,
}

#[derive(Clone, Serialize)]
pub(super) struct Entry {
    /// This is the number of the frame that carried the entry.
    pub number: u64,
    blocks: Box<RawValue>,
    #[serde(skip)]
    pub made: Instant,
}

impl Entry {
    /// Returns `None` if there are no blocks.
    pub fn new(number: u64, blocks: &[&Block], made: Instant) -> Option<Self> {
        if blocks.is_empty() {
            return None;
        }
        let blocks = to_raw_value(blocks).ok()?;
        Some(Self { number, blocks, made })
    }
}

impl History {
    pub fn add<'a>(&mut self, number: u64, blocks: impl Iterator<Item = &'a Block>) {
        let blocks: Vec<_> = blocks.collect();
        let latest = &blocks[blocks.len().saturating_sub(MAX_BLOCKS)..];
        let Some(entry) = Entry::new(number, latest, Instant::now()) else { return };
        self.bytes += entry.blocks.get().len();
        self.entries.push_back(entry);
        while self.bytes > MAX_BYTES
            && let Some(oldest) = self.entries.pop_front()
        {
            self.bytes -= oldest.blocks.get().len();
            self.forgotten = oldest.number;
        }
    }
}
