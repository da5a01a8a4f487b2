//! The newest notices, up to a size in bytes. Each reader keeps a cursor of their own.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::messages::SharedNotice;

/// What a listener has to read, and how many notices they were too late for.
#[derive(Default)]
pub struct Unread {
    pub missed: u64,
    pub notices: Vec<Arc<SharedNotice>>,
}

/// A ring buffer that drops its oldest notices to stay within `BYTES`. Each feed has one, and so
/// has each player's inbox.
#[derive(Default)]
pub struct NoticeBuffer<const BYTES: usize> {
    notices: VecDeque<Arc<SharedNotice>>,
    bytes: usize,
    /// How many notices have ever been pushed.
    end: u64,
}

impl<const BYTES: usize> NoticeBuffer<BYTES> {
    /// Returns the cursor of a reader who has read everything.
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn has_room_for(&self, shared: &SharedNotice) -> bool {
        self.bytes + shared.weight() <= BYTES
    }

    /// Returns the notices in this range of cursors that have not been dropped yet.
    pub fn between(&self, cursors: Range<u64>) -> Vec<Arc<SharedNotice>> {
        let oldest = self.end - self.notices.len() as u64;
        let mut found = Vec::new();
        for (cursor, notice) in (oldest..).zip(&self.notices) {
            if cursors.contains(&cursor) {
                found.push(notice.clone());
            }
        }
        found
    }

    pub fn push(&mut self, shared: Arc<SharedNotice>) {
        self.bytes += shared.weight();
        self.notices.push_back(shared);
        self.end += 1;
        while self.bytes > BYTES
            && let Some(oldest) = self.notices.pop_front()
        {
            self.bytes -= oldest.weight();
        }
    }

    pub fn read(&self, cursor: &mut u64, unread: &mut Unread) {
        let behind = self.end - *cursor;
        let kept = behind.min(self.notices.len() as u64);
        unread.missed += behind - kept;
        let first = self.notices.len() - kept as usize;
        unread.notices.extend(self.notices.range(first..).cloned());
        *cursor = self.end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::Notice;

    #[test]
    fn a_late_reader_loses_the_oldest_and_learns_how_many() {
        let mut buffer = NoticeBuffer::<350>::default();
        for number in 0..10 {
            buffer.push(SharedNotice::new(Notice::Announced(number.to_string())));
        }
        let read_from = |mut cursor| {
            let mut unread = Unread::default();
            buffer.read(&mut cursor, &mut unread);
            let texts = unread.notices.iter().map(|shared| match &shared.notice {
                Notice::Announced(text) => text.as_str(),
                _ => unreachable!(),
            });
            (unread.missed, texts.collect::<String>(), cursor)
        };
        assert_eq!(read_from(2), (5, "789".into(), 10));
        assert_eq!(read_from(8), (0, "89".into(), 10));
        assert_eq!(read_from(10), (0, String::new(), 10));
    }
}
