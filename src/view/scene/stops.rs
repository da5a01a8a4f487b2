//! A stop is a turn after which the same press would be another choice. Both displays then ignore
//! the key or the spot that caused it, until it has been left alone for a moment.
//!
//! A change of prompt is always one, which covers the start and end of a fight, game or replay.
//! So is a change of the lobby's main button.

use crate::game::{Event, View, quest};
use crate::model::Turn;

/// For a turn of the player's own.
pub(super) fn is_stop(turn: &Turn) -> bool {
    let View::Quest(view) = &turn.view else { return turn.occasion.action().is_some() };
    turn.events.iter().any(|event| match event {
        Event::Quest(quest::Event::MonsterMet(_) | quest::Event::Drank) => true,
        Event::Quest(quest::Event::MonsterAttacks { .. }) => view.next_blow_could_kill(),
        _ => false,
    })
}
