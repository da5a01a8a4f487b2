//! Draws the cave flat, with the known rooms in their places.
//!
//! A dodecahedron is a ring of ten corners between two rings of five, and each ring is drawn as a
//! row whose ends are joined.

use crate::game::lair::{Room, View};
use crate::view::page::{Page, Tone};

/// Each letter stands for a corner: `a` is corner 0.
const DRAWING: [&str; 10] = [
    "+-----------------------------------------------------------------------+",
    "|          +-------------------------------------------------------+    |",
    "|          |                                                       |    |",
    "|          l-------------n-------------p-------------r-------------t    |",
    "|          |             |             |             |             |    |",
    "+---a------b------c------d------e------f------g------h------i------j----+",
    "    |             |             |             |             |",
    "    k-------------m-------------o-------------q-------------s",
    "    |                                                       |",
    "    +-------------------------------------------------------+",
];
const LEGEND: [&str; 2] = [
    "<7> you are here   [7] explored   7? unexplored   o unknown",
    "d draft   w wings   Lines are tunnels; + is only a bend in one.",
];

pub fn draw(page: &mut impl Page, view: &View) {
    let mut rows = DRAWING.map(String::from).to_vec();
    for (row, template) in rows.iter_mut().zip(DRAWING) {
        for (column, piece) in template.bytes().enumerate() {
            if piece.is_ascii_lowercase() {
                let corner = usize::from(piece - b'a');
                write_centred(row, column, &label(view.chart.corners[corner], view));
            }
        }
    }
    rows.push(String::new());
    rows.extend(LEGEND.map(String::from));
    page.line(Tone::Title, "The cave");
    page.drawing(&rows);
}

/// Overwrites the part of `row` around `column` with the label.
fn write_centred(row: &mut String, column: usize, label: &str) {
    let start = column.saturating_sub(label.len() / 2);
    let end = row.len().min(start + label.len());
    row.replace_range(start..end, label);
}

/// Returns a label of at most six characters, so that a piece of tunnel shows between two rooms.
fn label(room: Option<Room>, view: &View) -> String {
    let Some(room) = room else { return "o".into() };
    let Some(note) = view.chart.note(room) else {
        return format!("{room}?");
    };
    let draft = if note.signs.draft { "d" } else { "" };
    let wings = if note.still_has_wings() { "w" } else { "" };
    if room == view.room {
        format!("<{room}{draft}{wings}>")
    } else {
        format!("[{room}{draft}{wings}]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::lair::adjacent_corners;

    /// Follows every line from a corner to the next corner on it.
    fn joined_to(letter: u8) -> Vec<usize> {
        let at = |(x, y): (i32, i32)| DRAWING.get(y as usize)?.as_bytes().get(x as usize).copied();
        let all = (0..11).flat_map(|y| (0..80).map(move |x| (x, y)));
        let start = all.into_iter().find(|&spot| at(spot) == Some(letter)).unwrap();
        let (mut seen, mut open, mut found) = (vec![start], vec![start], Vec::new());
        while let Some((x, y)) = open.pop() {
            for (next, line) in
                [((x - 1, y), b'-'), ((x + 1, y), b'-'), ((x, y - 1), b'|'), ((x, y + 1), b'|')]
            {
                match at(next) {
                    _ if seen.contains(&next) => continue,
                    _ if matches!(at((x, y)), Some(here @ (b'-' | b'|')) if here != line) => {
                        continue;
                    }
                    Some(corner @ b'a'..=b't') => found.push(usize::from(corner - b'a')),
                    Some(piece) if piece == line || piece == b'+' => open.push(next),
                    _ => continue,
                }
                seen.push(next);
            }
        }
        found.sort_unstable();
        found
    }

    #[test]
    fn the_lines_drawn_are_the_caves_tunnels() {
        for corner in 0..20 {
            let mut expected = adjacent_corners(corner);
            expected.sort_unstable();
            assert_eq!(joined_to(b'a' + corner as u8), expected, "corner {corner}");
        }
    }
}
