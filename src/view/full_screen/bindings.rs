//! Which keys make which moves.

use std::cmp::Ordering;

use crate::command::Position;
use crate::game::Kind;
use crate::model::Prompt;
use crate::view::scene::{CaveRoom, Control, Picture, Scene};
use crate::view::text::cave;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrow {
    Left,
    Up,
    Down,
    Right,
}

pub struct Binding {
    pub letter: Option<char>,
    pub arrow: Option<Arrow>,
    /// In whole words, so that it cannot mean something else on another screen.
    pub command: String,
    pub is_open: bool,
    /// A step of a quest, which by itself can never end it.
    pub is_step: bool,
}

/// A quest keeps its closed ones, so that their keys are told why not.
///
/// Tunnels have only arrows: a letter would make a move of a word typed without Enter.
pub(super) fn of(scene: &Scene, prompt: Prompt) -> Vec<Binding> {
    let Some(game) = prompt.game() else { return Vec::new() };
    let bind = |control: &Control| {
        let arrow = match (&scene.picture, control.position) {
            _ if control.is_spell => None,
            (Some(Picture::Lair { rooms, .. }), _) => control.room.and_then(|to| way_to(to, rooms)),
            (_, Position::North) => Some(Arrow::Up),
            (_, Position::South) => Some(Arrow::Down),
            (_, Position::West) => Some(Arrow::Left),
            (_, Position::East) => Some(Arrow::Right),
            _ => None,
        };
        let Control { key: letter, is_open, .. } = *control;
        let is_step = game == Kind::Quest && is_open && arrow.is_some();
        let has_key = letter.is_some() || arrow.is_some();
        let command = control.line.into();
        (has_key && (is_open || game == Kind::Quest)).then_some(Binding {
            letter,
            arrow,
            command,
            is_open,
            is_step,
        })
    };
    let mut bindings: Vec<_> = scene.controls.iter().filter_map(bind).collect();
    if game == Kind::Lair {
        bindings.sort_by_key(|binding| binding.arrow);
    }
    bindings
}

/// The way in which the tunnel to a room leaves the wizard's in the drawing.
fn way_to(number: u8, rooms: &[CaveRoom]) -> Option<Arrow> {
    let spot = |is_wanted: &dyn Fn(&CaveRoom) -> bool| {
        cave::corners().find(|(corner, ..)| is_wanted(&rooms[*corner]))
    };
    let (_, row, column) = spot(&|room| room.is_here)?;
    let (_, to_row, to_column) = spot(&|room| room.number == Some(number))?;
    // The two ends of a row are joined the long way round.
    let goes_round = column.abs_diff(to_column) > cave::DRAWING[0].len() / 2;
    Some(match to_row.cmp(&row) {
        Ordering::Less => Arrow::Up,
        Ordering::Greater => Arrow::Down,
        Ordering::Equal if (to_column < column) != goes_round => Arrow::Left,
        Ordering::Equal => Arrow::Right,
    })
}
