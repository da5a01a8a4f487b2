//! Draws as much of the cave as the player knows.
//!
//! A dodecahedron is a ring of ten corners between two rings of five. Each ring is drawn as a row,
//! whose two ends are joined round the back.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

use super::rows::span;
use crate::display::keyboard::Arrow;
use crate::game::lair::adjacent_corners;
use crate::view::page::Tone;
use crate::view::scene::{Advice, CaveRoom, Sign, Thing};

/// Each side needs room for half a label, a piece of tunnel and the number of the room that the
/// tunnel wraps round to.
const MARGIN: u16 = 8;
const WIDEST_STEP: u16 = 14;

pub fn height(window: Rect) -> u16 {
    let between_rings = 1 + (window.height.saturating_sub(22) / 6).min(3);
    3 + 2 * between_rings
}

/// Returns the direction in which the tunnel from the wizard's room to this room is drawn.
pub fn way_to(number: u8, rooms: &[CaveRoom]) -> Option<Arrow> {
    let from = rooms.iter().position(|room| room.is_here)?;
    let to = rooms.iter().position(|room| room.number == Some(number))?;
    let [right, left, across] = adjacent_corners(from);
    let way_across = if ring(across) < ring(from) { Arrow::Up } else { Arrow::Down };
    Some(if to == right {
        Arrow::Right
    } else if to == left {
        Arrow::Left
    } else {
        way_across
    })
}

pub fn is_revealed(rooms: &[CaveRoom]) -> bool {
    rooms.iter().any(|room| room.holds.contains(&Thing::Gold))
}

pub fn draw(rooms: &[CaveRoom], has_line_drawing: bool, area: Rect, buffer: &mut Buffer) {
    let level = if has_line_drawing { "\u{2500}" } else { "-" };
    let upright = if has_line_drawing { "\u{2502}" } else { "|" };
    let step = ((area.width - 2 * MARGIN) / 9).min(WIDEST_STEP);
    let width = 2 * MARGIN + 9 * step;
    let spot = |corner: usize| Position {
        x: MARGIN + step * (corner % 10) as u16,
        y: ring(corner) * (area.height - 1) / 2,
    };
    let mut put = |x: u16, y: u16, text: Span| {
        buffer.set_span(area.x + x, area.y + y, &text, width - x);
    };
    let line = |length: u16| Span::raw(level.repeat(length.into()));
    let is_revealed = is_revealed(rooms);
    let is_known =
        |from: usize, to: usize| is_revealed || rooms[from].is_explored || rooms[to].is_explored;
    let round_to = |corner: usize| Span::raw(format!("({})", rooms[corner].number.unwrap_or(0)));
    for corner in 0..rooms.len() {
        let [right, _, across] = adjacent_corners(corner);
        let Position { x, y } = spot(corner);
        if is_known(corner, across) {
            for row in y..spot(across).y {
                put(x, row, upright.into());
            }
        }
        if !is_known(corner, right) {
            continue;
        }
        let end = spot(right).x;
        if end > x {
            put(x, y, line(end - x));
        } else {
            // This tunnel leaves by the right edge and comes back by the left.
            put(x, y, line(width - x));
            put(width - round_to(right).width() as u16, y, round_to(right));
            put(0, y, line(end));
            put(0, y, round_to(corner));
        }
    }
    for (corner, room) in rooms.iter().enumerate() {
        let Position { x, y } = spot(corner);
        let label = label(room, is_revealed);
        put(x - label.width() as u16 / 2, y, label);
    }
}

/// Returns which of the three rings holds the corner, counting from the top.
fn ring(corner: usize) -> u16 {
    match corner {
        0..10 => 1,
        _ if corner % 2 == 1 => 0,
        _ => 2,
    }
}

fn label(room: &CaveRoom, is_revealed: bool) -> Span<'static> {
    let Some(number) = room.number else { return ".".into() };
    let sign = |sign: &Sign| match sign {
        Sign::Draft => 'd',
        Sign::Wings => 'w',
        Sign::Smoke => 's',
    };
    let thing = |thing: &Thing| match thing {
        Thing::Pit => 'P',
        Thing::Gold => 'G',
        Thing::Bats => 'B',
        Thing::Dragon => 'D',
    };
    let marks: String = match room.holds[..] {
        [] => room.signs.iter().map(sign).collect(),
        _ => room.holds.iter().map(thing).collect(),
    };
    let text = match room.advice {
        _ if room.is_here => format!("<{number}{marks}>"),
        Some(Advice::Safer) => format!("*{number}{marks}*"),
        Some(Advice::Riskier) => format!("!{number}{marks}!"),
        None if room.is_explored => format!("[{number}{marks}]"),
        None if is_revealed => format!("{number}{marks}"),
        None => format!("{number}?"),
    };
    let tone = match (room.advice, &room.holds[..]) {
        (Some(Advice::Safer), _) => Tone::Good,
        _ if room.holds.contains(&Thing::Gold) => Tone::Good,
        (Some(Advice::Riskier), _) | (_, [_, ..]) => Tone::Danger,
        _ if room.is_here => Tone::Hero,
        _ if !room.signs.is_empty() => Tone::Warning,
        _ if room.is_explored || is_revealed => Tone::Plain,
        _ => Tone::Title,
    };
    span(tone, text)
}
