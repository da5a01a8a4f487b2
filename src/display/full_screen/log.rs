//! Keeps the latest rows of the story or the chat, and tracks which of them are in view.

use std::collections::VecDeque;

use ratatui::text::Line;

/// A log is a scrolling list of rows. `Window` has one for the story and one for the chat. A row
/// keeps its number when older ones are dropped, so new rows do not move a reader's place.
pub struct Log {
    rows: VecDeque<Line<'static>>,
    capacity: usize,
    /// This is the number of the oldest row that is kept.
    first: usize,
    /// This row is shown at the top. With `None`, the view follows the newest rows.
    top: Option<usize>,
}

impl Log {
    pub fn new(capacity: usize) -> Self {
        Self { rows: VecDeque::new(), capacity, first: 0, top: None }
    }

    pub fn extend(&mut self, rows: impl IntoIterator<Item = Line<'static>>) {
        for row in rows {
            if self.rows.len() == self.capacity {
                self.rows.pop_front();
                self.first += 1;
            }
            self.rows.push_back(row);
        }
    }

    /// Returns the number that the next row will get.
    pub fn end(&self) -> usize {
        self.first + self.rows.len()
    }

    pub fn follow(&mut self) {
        self.top = None;
    }

    pub fn show_from(&mut self, row: usize) {
        self.top = Some(row);
    }

    pub fn scroll_up(&mut self, rows: usize, height: usize) {
        self.top = Some(self.first + self.rows_above(height).saturating_sub(rows));
    }

    pub fn scroll_down(&mut self, rows: usize, height: usize) {
        if rows < self.rows_below(height) {
            self.show_from(self.first + self.rows_above(height) + rows);
        } else {
            self.follow();
        }
    }

    pub fn rows_above(&self, height: usize) -> usize {
        let most = self.rows.len().saturating_sub(height);
        self.top.map_or(most, |top| top.saturating_sub(self.first).min(most))
    }

    pub fn rows_below(&self, height: usize) -> usize {
        self.rows.len().saturating_sub(self.rows_above(height) + height)
    }

    pub fn in_view(&self, height: usize) -> impl Iterator<Item = &Line<'static>> {
        self.rows.iter().skip(self.rows_above(height)).take(height)
    }
}
