//! Draws a `Window` in the areas that its layout gives.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::symbols::border;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph, Widget, Wrap};

use super::keys::{InputLine, Situation};
use super::layout::Pane;
use super::log::Log;
use super::rows::span;
use super::window::Window;
use super::words::{self, KeyUse};
use super::{ansi, picture};
use crate::messages::Prompt;
use crate::model::names::Name;
use crate::view::page::Tone;
use crate::view::text::TimeLeft;

impl Window {
    /// Returns the bytes that bring the terminal up to date.
    pub fn draw(&mut self, name: Option<&Name>, line: &InputLine) -> Vec<u8> {
        let mut buffer = Buffer::empty(self.layout().window);
        let cursor = draw_window(self, name, line, &mut buffer);
        let mut bytes = self.shown.update(&buffer, cursor, self.terminal.color);
        bytes.extend(self.shown.report_mouse(!self.move_keys.is_empty()));
        if self.has_bell {
            self.has_bell = false;
            bytes.push(ansi::BELL);
        }
        bytes
    }
}

/// Draws the whole screen. Returns the cursor's position, or `None` if it is hidden.
fn draw_window(
    screen: &Window,
    name: Option<&Name>,
    line: &InputLine,
    buffer: &mut Buffer,
) -> Option<Position> {
    let layout = screen.layout();
    let scene = &screen.scene;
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
    let heavy = if has_line_drawing { "\u{2550}" } else { "=" };
    let light = if has_line_drawing { "\u{2500}" } else { "-" };
    draw_rule(heavy, Some(&format!("Yore: {}", scene.title)), corner, layout.title, buffer);
    if let (Some(shown), None) = (&scene.picture, screen.expanded) {
        picture::draw(shown, &scene.gauges, has_line_drawing, layout.picture, buffer);
        draw_rule(light, picture::legend(shown), None, layout.story_rule, buffer);
    }
    draw_log(&screen.story, layout.story, buffer);
    draw_log(&screen.chat, layout.chat, buffer);
    let has_chat = screen.chat.end() > 0;
    let is_chat_expanded = screen.expanded == Some(Pane::Chat);
    let label = match (is_chat_expanded, has_chat) {
        (true, true) => Some(words::ALL_CHAT),
        (true, false) => Some(words::NO_CHAT),
        (false, true) => Some(words::SOME_CHAT),
        (false, false) => None,
    };
    let below =
        if is_chat_expanded { 0 } else { screen.story.rows_below(layout.story.height.into()) };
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
    let mut row = Line::default();
    for KeyUse { key, does } in keys {
        row.push_span(span(Tone::Command, format!("[{key}]")));
        row.push_span(span(Tone::Plain, format!(" {does}  ")));
    }
    row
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
