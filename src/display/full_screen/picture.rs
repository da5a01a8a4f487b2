//! Draws the map or the cave, with the gauges.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::cave;
use super::rows::span;
use super::words;
use crate::view::page::Tone;
use crate::view::scene::{Gauge, Picture};

const MARGIN: u16 = 2;
const GAUGES_WIDTH: u16 = 32;
const BAR_WIDTH: usize = 10;

pub fn height(picture: &Picture, window: Rect) -> u16 {
    match picture {
        Picture::Quest { rows, .. } => {
            let scale = if window.width >= 100 && window.height >= 36 { 2 } else { 1 };
            scale * rows.len() as u16
        }
        Picture::Lair { .. } => cave::height(window) + 1,
    }
}

/// Returns the cave's legend, which goes on the line below because there is no room beside it.
pub fn legend(picture: &Picture) -> Option<&'static str> {
    let Picture::Lair { rooms, .. } = picture else { return None };
    let has_advice = rooms.iter().any(|room| room.advice.is_some());
    Some(words::cave_legend(cave::is_revealed(rooms), has_advice))
}

pub fn draw(
    picture: &Picture,
    gauges: &[Gauge],
    has_line_drawing: bool,
    area: Rect,
    buffer: &mut Buffer,
) {
    let mut put = |x: u16, y: u16, line: Line| {
        buffer.set_line(area.x + x, area.y + y, &line, area.width - x);
    };
    match picture {
        Picture::Quest { rows, trail, .. } => {
            let scale = area.height / rows.len() as u16;
            let square_width = usize::from(2 * scale);
            for (row, symbols) in (0..).zip(rows) {
                let square = |(column, symbol)| {
                    let is_trail = symbol == b'.' && trail.contains(&[column, row]);
                    let shown = if is_trail { '*' } else { char::from(symbol) };
                    span(Tone::of_map_symbol(symbol), format!("{shown:square_width$}"))
                };
                let squares = (0..).zip(symbols.bytes()).map(square).collect();
                put(MARGIN, scale * u16::from(row), squares);
            }
            let beside = MARGIN + 20 * scale + 4;
            for (row, gauge) in (0..).zip(gauges) {
                put(beside, row, gauge_with_bar(gauge));
            }
            for (row, meaning) in (0..).zip(words::MAP_LEGEND) {
                put(beside + GAUGES_WIDTH, row, meaning.into());
            }
        }
        Picture::Lair { rooms, .. } => {
            let figure = |Gauge { label, text, tone, .. }: &Gauge| {
                [span(Tone::Plain, format!("{label}: ")), span(*tone, format!("{text}   "))]
            };
            put(MARGIN, area.height - 1, gauges.iter().flat_map(figure).collect());
            cave::draw(rooms, has_line_drawing, Rect { height: area.height - 1, ..area }, buffer);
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
