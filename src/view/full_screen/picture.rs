//! The map or the cave, with the gauges.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::rows::span;
use crate::view::page::Tone;
use crate::view::scene::{CaveRoom, Gauge, Picture, Sign, Thing};
use crate::view::text::{cave, full_screen as words};

const MARGIN: usize = 2;
const GAUGES_COLUMN: usize = 26;
const LEGEND_COLUMN: usize = 58;
const BAR_WIDTH: usize = 10;

pub fn height(picture: &Picture) -> u16 {
    match picture {
        Picture::Quest { rows, .. } => rows.len() as u16,
        Picture::Lair { .. } => cave::DRAWING.len() as u16 + 1,
    }
}

/// For the line below a cave, which has no room for it beside.
pub fn legend(picture: &Picture) -> Option<&'static str> {
    let Picture::Lair { rooms, .. } = picture else { return None };
    Some(if is_revealed(rooms) { words::REVEALED_CAVE_LEGEND } else { words::CAVE_LEGEND })
}

pub fn draw(picture: &Picture, gauges: &[Gauge], area: Rect, buffer: &mut Buffer) {
    let mut put = |column: usize, row: usize, line: Line| {
        let place = Rect::new(area.x + column as u16, area.y + row as u16, line.width() as u16, 1);
        line.render(place.intersection(area), buffer);
    };
    match picture {
        Picture::Quest { rows, .. } => {
            for (row, symbols) in rows.iter().enumerate() {
                let square = |it| span(Tone::of_map_symbol(it), format!("{} ", char::from(it)));
                put(MARGIN, row, symbols.bytes().map(square).collect());
            }
            for (row, gauge) in gauges.iter().enumerate() {
                put(GAUGES_COLUMN, row, gauge_with_bar(gauge));
            }
            for (row, meaning) in words::MAP_LEGEND.into_iter().enumerate() {
                put(LEGEND_COLUMN, row, meaning.into());
            }
        }
        Picture::Lair { rooms, .. } => {
            for (row, tunnels) in cave::DRAWING.into_iter().enumerate() {
                put(MARGIN, row, tunnels.into());
            }
            let is_revealed = is_revealed(rooms);
            for (corner, row, column) in cave::corners() {
                let label = label(&rooms[corner], is_revealed);
                put((MARGIN + column).saturating_sub(label.width() / 2), row, label);
            }
            let figure = |Gauge { label, text, tone, .. }: &Gauge| {
                [span(Tone::Plain, format!("{label}: ")), span(*tone, format!("{text}   "))]
            };
            put(MARGIN, cave::DRAWING.len(), gauges.iter().flat_map(figure).collect());
        }
    }
}

fn gauge_with_bar(Gauge { label, text, bar, tone }: &Gauge) -> Line<'static> {
    let bar = bar.map_or(String::new(), |[value, of]| {
        let filled = (BAR_WIDTH * usize::from(value)).div_ceil(of.into());
        format!("[{:BAR_WIDTH$}] ", "=".repeat(filled))
    });
    vec![span(Tone::Plain, format!("{label:<11}")), span(*tone, bar + text)].into()
}

fn is_revealed(rooms: &[CaveRoom]) -> bool {
    rooms.iter().any(|room| room.holds.contains(&Thing::Gold))
}

fn label(room: &CaveRoom, is_revealed: bool) -> Line<'static> {
    let Some(number) = room.number else { return "o".into() };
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
    let text = match (room.is_here, room.is_explored) {
        (true, _) => format!("<{number}{marks}>"),
        (false, true) => format!("[{number}{marks}]"),
        (false, false) if is_revealed => format!("{number}{marks}"),
        (false, false) => format!("{number}?"),
    };
    let tone = match room.holds[..] {
        _ if room.holds.contains(&Thing::Gold) => Tone::Good,
        [_, ..] => Tone::Danger,
        [] if room.is_here => Tone::Hero,
        [] if !room.signs.is_empty() => Tone::Warning,
        [] => Tone::Title,
    };
    span(tone, text).into()
}
