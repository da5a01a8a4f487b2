//! The newest notices, up to a size in bytes. Each reader keeps a cursor of their own.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::model::Posted;

/// What a listener has to read, and how many notices they were too late for.
#[derive(Default)]
pub struct Mail {
    pub missed: u64,
    pub posts: Vec<Arc<Posted>>,
}

#[derive(Default)]
pub struct Ring<const BYTES: usize> {
    posts: VecDeque<Arc<Posted>>,
    bytes: usize,
    /// How many notices have ever been pushed.
    end: u64,
}

impl<const BYTES: usize> Ring<BYTES> {
    /// The cursor of a reader who has read everything.
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn push(&mut self, posted: Arc<Posted>) {
        self.bytes += posted.weight();
        self.posts.push_back(posted);
        self.end += 1;
        while self.bytes > BYTES
            && let Some(oldest) = self.posts.pop_front()
        {
            self.bytes -= oldest.weight();
        }
    }

    pub fn read(&self, cursor: &mut u64, mail: &mut Mail) {
        let unread = self.end - *cursor;
        let kept = unread.min(self.posts.len() as u64);
        mail.missed += unread - kept;
        mail.posts.extend(self.posts.range(self.posts.len() - kept as usize..).cloned());
        *cursor = self.end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Notice;

    #[test]
    fn a_late_reader_loses_the_oldest_and_learns_how_many() {
        let mut ring = Ring::<350>::default();
        for number in 0..10 {
            ring.push(Posted::new(Notice::Announced(number.to_string())));
        }
        let read_from = |mut cursor| {
            let mut mail = Mail::default();
            ring.read(&mut cursor, &mut mail);
            let texts = mail.posts.iter().map(|posted| match &posted.notice {
                Notice::Announced(text) => text.as_str(),
                _ => unreachable!(),
            });
            (mail.missed, texts.collect::<String>(), cursor)
        };
        assert_eq!(read_from(2), (5, "789".into(), 10));
        assert_eq!(read_from(8), (0, "89".into(), 10));
        assert_eq!(read_from(10), (0, String::new(), 10));
    }
}
