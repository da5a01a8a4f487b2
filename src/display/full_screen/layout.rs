//! Places each part of the screen.

use ratatui::layout::Rect;

use super::picture;
use crate::view::Terminal;
use crate::view::scene::Picture;

/// At most this many columns and rows are used, at the top left of a larger window.
const MAX_COLUMNS: u16 = 200;
const MAX_ROWS: u16 = 100;

/// From this height on, there are rows to spare for old chat.
const ROOMY: u16 = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Story,
    Chat,
}

/// Counts the rows of each log that the player has probably not read.
#[derive(Default)]
pub struct Needs {
    pub story: usize,
    pub fresh_chat: usize,
}

/// Describes what a layout has to find room for.
pub struct Contents<'a> {
    pub terminal: Terminal,
    pub picture: Option<&'a Picture>,
    /// This log, if any, has been given the whole window.
    pub expanded: Option<Pane>,
    pub needs: &'a Needs,
    /// This counts all the rows of chat so far, whether read or not.
    pub chat_rows: usize,
}

/// Gives the area of each part of the screen, from the top down. `draw` fills the areas, and
/// `Window` uses their heights to scroll. A part that is not shown has no height.
pub struct Layout {
    pub window: Rect,
    pub title: Rect,
    pub picture: Rect,
    pub story_rule: Rect,
    pub story: Rect,
    pub chat_rule: Rect,
    pub chat: Rect,
    pub keys: Rect,
    pub input: Rect,
}

impl Layout {
    pub fn new(contents: &Contents) -> Self {
        let width = contents.terminal.columns_or_usual().clamp(1, MAX_COLUMNS);
        let height = contents.terminal.rows_or_usual().clamp(1, MAX_ROWS);
        let window = Rect::new(0, 0, width, height);
        // The title, the rule above the chat, the list of keys and the input line take four rows.
        let free = window.height.saturating_sub(4);
        let picture = match contents.picture {
            Some(shown) if contents.expanded.is_none() => picture::height(shown, window),
            _ => 0,
        };
        let story_rule = u16::from(picture > 0);
        let for_logs = free.saturating_sub(picture + story_rule);
        let chat = chat_height(contents, window, for_logs);

        let mut top = 0;
        let mut next_rows = |height| {
            let area = Rect::new(0, top, window.width, height);
            top += height;
            area
        };
        Self {
            window,
            title: next_rows(1),
            picture: next_rows(picture),
            story_rule: next_rows(story_rule),
            story: next_rows(for_logs - chat),
            chat_rule: next_rows(1),
            chat: next_rows(chat),
            keys: next_rows(1),
            input: next_rows(1),
        }
    }
}

/// Returns the chat's share of the rows that are left for both logs.
fn chat_height(contents: &Contents, window: Rect, for_logs: u16) -> u16 {
    if contents.expanded == Some(Pane::Chat) {
        return for_logs;
    }
    let spare = usize::from(for_logs).saturating_sub(contents.needs.story);
    let wanted = if window.height < ROOMY { contents.needs.fresh_chat } else { contents.chat_rows };
    // Chat gets at most two rows in a window of 24, and a quarter of any further rows.
    let most = usize::from(window.height.saturating_sub(16) / 4);
    most.min(wanted).min(spare) as u16
}
