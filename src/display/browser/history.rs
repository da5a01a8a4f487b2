//! What a page needs again after a drop or a reload: its latest story, and its own tells.
//!
//! Public chat is not here. It is kept once for the whole server, by the hub.

use std::collections::VecDeque;
use std::time::Instant;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::view::blocks::Block;

const MAX_BYTES: usize = 12 * 1024;
/// Of a long entry, such as many watched turns at once, only the end is kept.
const MAX_BLOCKS: usize = 50;

/// The newest entries, up to a size.
#[derive(Default)]
pub(super) struct History {
    pub entries: VecDeque<Entry>,
    bytes: usize,
    /// The number of the newest entry that has been dropped.
    pub forgotten: u64,
}

#[derive(Clone, Serialize)]
pub(super) struct Entry {
    /// Of the frame that it came in.
    pub number: u64,
    blocks: Box<RawValue>,
    #[serde(skip)]
    pub made: Instant,
}

impl Entry {
    pub fn new(number: u64, blocks: &[&Block], made: Instant) -> Option<Self> {
        Some(Self {
            number,
            blocks: to_raw_value(blocks).ok().filter(|_| !blocks.is_empty())?,
            made,
        })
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
            (self.bytes, self.forgotten) = (self.bytes - oldest.blocks.get().len(), oldest.number);
        }
    }
}
