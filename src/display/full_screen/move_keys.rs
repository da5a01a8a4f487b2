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
    pub is_allowed: bool,
}

pub(super) fn of(scene: &Scene) -> Vec<MoveKey> {
    let mut keys = Vec::new();
    if !scene.has_move_keys {
        return keys;
    }
    for control in &scene.controls {
        let Control { key: letter, line, is_allowed, .. } = *control;
        let arrow = arrow_for(control, scene);
        if letter.is_some() || arrow.is_some() {
            keys.push(MoveKey {
                letter,
                arrow,
                command: control.command.clone(),
                line,
                is_allowed,
            });
        }
    }
    if let Some(Picture::Lair { .. }) = scene.picture {
        keys.sort_by_key(|key| key.arrow);
    }
    keys
}

fn arrow_for(control: &Control, scene: &Scene) -> Option<Arrow> {
    if control.is_spell {
        return None;
    }
    if let Some(Picture::Lair { rooms, .. }) = &scene.picture {
        return cave::way_to(control.room?, rooms);
    }
    match control.position {
        Position::North => Some(Arrow::Up),
        Position::South => Some(Arrow::Down),
        Position::West => Some(Arrow::Left),
        Position::East => Some(Arrow::Right),
        _ => None,
    }
}
