//! Works out which keys make which moves.

use super::cave;
use crate::command::{Command, Position};
use crate::display::keyboard::Arrow;
use crate::view::scene::{Control, Picture, Scene};

/// Pairs one of the scene's controls with the keys that choose it. A control that is not allowed
/// now is included, so that pressing its key gives the reason.
pub struct MoveKey {
    pub letter: Option<char>,
    pub arrow: Option<Arrow>,
    pub command: Command,
    pub line: &'static str,
    pub is_open: bool,
}

pub(super) fn of(scene: &Scene) -> Vec<MoveKey> {
    let with_key = |control: &Control| {
        let arrow = match (&scene.picture, control.position) {
            _ if control.is_spell => None,
            (Some(Picture::Lair { rooms, .. }), _) => {
                control.room.and_then(|to| cave::way_to(to, rooms))
            }
            (_, Position::North) => Some(Arrow::Up),
            (_, Position::South) => Some(Arrow::Down),
            (_, Position::West) => Some(Arrow::Left),
            (_, Position::East) => Some(Arrow::Right),
            _ => None,
        };
        let Control { key: letter, line, is_open, .. } = *control;
        let has_key = scene.has_move_keys && (letter.is_some() || arrow.is_some());
        has_key.then(|| MoveKey { letter, arrow, command: control.command.clone(), line, is_open })
    };
    let mut keys: Vec<_> = scene.controls.iter().filter_map(with_key).collect();
    if let Some(Picture::Lair { .. }) = scene.picture {
        keys.sort_by_key(|key| key.arrow);
    }
    keys
}
