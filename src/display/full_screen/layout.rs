//! Places each part of the screen, and draws everything but the picture.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::symbols::border;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph, Widget, Wrap};

use super::keys::{InputLine, Situation};
use super::log::Log;
use super::rows::span;
use super::window::{Pane, Window};
use super::{picture, words};
use crate::messages::Prompt;
use crate::model::names::Name;
use crate::view::page::Tone;
use crate::view::text::TimeLeft;

/// At most this many columns and rows are used, at the top left of a larger window.
const LARGEST: (u16, u16) = (200, 100);

/// From this height on, there are rows to spare for old chat.
const ROOMY: u16 = 30;

/// Counts the rows of each log that the player has probably not read.
#[derive(Default)]
pub struct Needs {
    pub story: usize,
    pub fresh_chat: usize,
}

/// Gives the area of each part of the screen, from the top down. `draw` fills the areas, and
/// `Window` uses their heights to scroll. A part that is not shown has no height.
pub struct Layout {
    pub window: Rect,
    title: Rect,
    picture: Rect,
    story_rule: Rect,
    pub story: Rect,
    chat_rule: Rect,
    pub chat: Rect,
    keys: Rect,
    input: Rect,
}

impl Layout {
    pub fn new(screen: &Window) -> Self {
        let (width, height) = screen.terminal.size();
        let window = Rect::new(0, 0, width.clamp(1, LARGEST.0), height.clamp(1, LARGEST.1));
        // The title, the rule above the chat, the list of keys and the input line take four rows.
        let free = window.height.saturating_sub(4);
        let shown = screen.scene.picture.as_ref().filter(|_| screen.expanded.is_none());
        let picture = shown.map_or(0, |it| picture::height(it, window));
        let story_rule = u16::from(picture > 0);
        let chat = if screen.expanded == Some(Pane::Chat) {
            free
        } else {
            let Needs { story, fresh_chat } = screen.needs;
            let spare =
                usize::from(free.saturating_sub(picture + story_rule)).saturating_sub(story);
            let wanted = if window.height < ROOMY { fresh_chat } else { screen.chat.end() };
            // Chat gets at most two rows in a window of 24, and a quarter of any further rows.
            usize::from(window.height.saturating_sub(16) / 4).min(wanted).min(spare) as u16
        };
        let story = free.saturating_sub(picture + story_rule + chat);
        let mut top = 0;
        let [title, picture, story_rule, story, chat_rule, chat, keys, input] =
            [1, picture, story_rule, story, 1, chat, 1, 1].map(|height| {
                top += height;
                Rect::new(0, top - height, window.width, height)
            });
        Self { window, title, picture, story_rule, story, chat_rule, chat, keys, input }
    }
}

/// Draws the whole screen. Returns the cursor's position, or `None` if it is hidden.
pub fn draw(
    screen: &Window,
    name: Option<&Name>,
    line: &InputLine,
    buffer: &mut Buffer,
) -> Option<Position> {
    let (layout, scene) = (Layout::new(screen), &screen.scene);
    if !screen.terminal.fits_full_screen() {
        let Rect { width, height, .. } = layout.window;
        let message = Paragraph::new(words::too_small(width, height)).wrap(Wrap { trim: true });
        message.render(Rect::new(0, 0, width, height - 1), buffer);
        return draw_input(screen.prompt, line, Rect::new(0, height - 1, width, 1), buffer);
    }
    let corner = match &scene.contest {
        Some(clock) => Some(format!("{} {}", TimeLeft(clock.seconds_left), clock.label)),
        None => name.map(Name::to_string),
    };
    let has_line_drawing = screen.terminal.has_line_drawing;
    let [heavy, light] = if has_line_drawing { ["\u{2550}", "\u{2500}"] } else { ["=", "-"] };
    draw_rule(heavy, Some(&format!("Yore: {}", scene.title)), corner, layout.title, buffer);
    if let (Some(shown), None) = (&scene.picture, screen.expanded) {
        picture::draw(shown, &scene.gauges, has_line_drawing, layout.picture, buffer);
        draw_rule(light, picture::legend(shown), None, layout.story_rule, buffer);
    }
    draw_log(&screen.story, layout.story, buffer);
    draw_log(&screen.chat, layout.chat, buffer);
    let (label, below) = match screen.expanded {
        Some(Pane::Chat) if screen.chat.end() == 0 => (Some(words::NO_CHAT), 0),
        Some(Pane::Chat) => (Some(words::ALL_CHAT), 0),
        Some(Pane::Story) | None => (
            (screen.chat.end() > 0).then_some(words::SOME_CHAT),
            screen.story.rows_below(layout.story.height.into()),
        ),
    };
    draw_rule(light, label, words::more_below(below), layout.chat_rule, buffer);
    keys_row(screen, line).render(layout.keys, buffer);
    draw_input(screen.prompt, line, layout.input, buffer)
}

fn draw_rule(
    stroke: &'static str,
    left: Option<&str>,
    right: Option<String>,
    area: Rect,
    buffer: &mut Buffer,
) {
    let strokes = border::Set { horizontal_top: stroke, ..border::EMPTY };
    let mut rule = Block::new().borders(Borders::TOP).border_set(strokes);
    let titled = |tone, text: &str| {
        Line::from_iter([stroke.into(), span(tone, format!(" {text} ")), stroke.into()])
    };
    if let Some(left) = left {
        rule = rule.title(titled(if area.y == 0 { Tone::Title } else { Tone::Plain }, left));
    }
    if let Some(right) = right {
        rule = rule.title(titled(Tone::Title, &right).right_aligned());
    }
    rule.render(area, buffer);
}

fn draw_log(log: &Log, area: Rect, buffer: &mut Buffer) {
    for (row, place) in log.in_view(area.height.into()).zip(area.rows()) {
        row.render(place, buffer);
    }
}

fn keys_row(screen: &Window, line: &InputLine) -> Line<'static> {
    if let Some(warning) = &line.warning {
        return span(Tone::Warning, words::warning(warning)).into();
    }
    let Situation { prompt, moves, is_scene_covered } = screen.situation();
    let keys = words::keys_open(prompt, moves, line.is_open, is_scene_covered);
    let key = |(key, does): (String, &str)| {
        [span(Tone::Command, format!("[{key}]")), span(Tone::Plain, format!(" {does}  "))]
    };
    keys.into_iter().flat_map(key).collect()
}

fn draw_input(
    prompt: Prompt,
    line: &InputLine,
    area: Rect,
    buffer: &mut Buffer,
) -> Option<Position> {
    if !line.is_open {
        Line::from(words::CLOSED_LINE).render(area, buffer);
        return None;
    }
    let prompt = words::prompt(prompt);
    Line::from(prompt).render(area, buffer);
    let start = (prompt.len() as u16).min(area.width - 1);
    let rest = Rect { x: start, width: area.width - start, ..area };
    let cursor = u16::try_from(line.cursor).unwrap_or(u16::MAX);
    let hidden = cursor.saturating_sub(rest.width - 1);
    Paragraph::new(line.text.as_str()).scroll((0, hidden)).render(rest, buffer);
    Some(Position::new(start + (cursor - hidden), area.y))
}
