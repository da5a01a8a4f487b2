//! What the wizard has learned of the cave, and the ways that he knows through it.

use std::collections::VecDeque;

use super::cave::{Cave, ROOMS, Rooms, adjacent_corners};
use super::{Room, Signs};

/// All that the wizard has seen so far. `Lair` adds to it on each turn and puts a copy in the view.
/// Maps, odds and walks are made from it alone, so they cannot give away a secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chart {
    /// The room at each corner of the cave, once the wizard has stood in it or beside it.
    pub corners: [Option<Room>; ROOMS],
    explored: Rooms,
    /// These three hold the rooms that had the sign when he was last there.
    drafts: Rooms,
    wings: Rooms,
    smoke: Rooms,
    explored_since_bats: Rooms,
    /// The dragon was in these rooms on every visit, so he may have been lying on the gold.
    with_dragon: Rooms,
    /// Bats have seized him in these rooms, and they never roost on a pit or the gold.
    pub(super) old_roosts: Rooms,
    /// The bats that carried him last have left this room, and no others have moved since.
    pub(super) last_roost: Option<Room>,
}

/// A room as the wizard last found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    pub room: Room,
    pub exits: [Room; 3],
    pub signs: Signs,
    /// Whether the wizard has stood here since bats last carried him, so that `wings` still holds.
    pub is_since_bats: bool,
}

impl Note {
    /// Returns whether he heard wings here, and no bats have moved since.
    pub fn still_has_wings(&self) -> bool {
        self.signs.wings && self.is_since_bats
    }
}

/// The shortest way to a room, through rooms in which the wizard has stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub to: Room,
    /// The number of tunnels on the way.
    pub distance: u32,
    pub first_step: Room,
    /// Holds the rooms on the way, without its two ends.
    pub(super) through: Rooms,
}

impl Chart {
    pub fn is_explored(&self, room: Room) -> bool {
        self.explored.contains(room)
    }

    /// Returns what the wizard found in a room, or `None` if he has not stood in it.
    pub fn note(&self, room: Room) -> Option<Note> {
        let corner = self.corners.iter().position(|it| *it == Some(room));
        let corner = corner.filter(|_| self.is_explored(room))?;
        let [a, b, c] = adjacent_corners(corner).map(|next| self.corners[next]);
        let mut exits = [a?, b?, c?];
        exits.sort_unstable();
        let [draft, wings, smoke, is_since_bats] =
            [self.drafts, self.wings, self.smoke, self.explored_since_bats]
                .map(|rooms| rooms.contains(room));
        Some(Note { room, exits, signs: Signs { draft, wings, smoke }, is_since_bats })
    }

    /// Lists the notes in the order of their rooms' numbers.
    pub fn notes(&self) -> impl Iterator<Item = Note> {
        Room::all().into_iter().filter_map(|room| self.note(room))
    }

    pub fn may_hold_gold(&self, room: Room) -> bool {
        !self.old_roosts.contains(room)
            && (!self.is_explored(room) || self.with_dragon.contains(room))
    }

    /// Returns the way to every other room that he can walk to, explored or not, nearest first.
    pub fn routes(&self, from: Room) -> Vec<Route> {
        let (mut routes, mut found) = (Vec::new(), Rooms::of([from]));
        let mut queue = VecDeque::from([(from, 1, None, Rooms::default())]);
        while let Some((room, distance, first_step, through)) = queue.pop_front() {
            for to in self.note(room).into_iter().flat_map(|note| note.exits) {
                if !found.contains(to) {
                    found.set(to, true);
                    let (first_step, mut further) = (first_step.unwrap_or(to), through);
                    routes.push(Route { to, distance, first_step, through });
                    further.set(to, true);
                    queue.push_back((to, distance + 1, Some(first_step), further));
                }
            }
        }
        routes
    }

    pub fn route(&self, from: Room, to: Room) -> Option<Route> {
        self.routes(from).into_iter().find(|route| route.to == to)
    }

    pub(super) fn note_visit(&mut self, cave: &Cave, room: Room, signs: Signs, has_dragon: bool) {
        self.with_dragon.set(room, has_dragon && self.may_hold_gold(room));
        self.drafts.set(room, signs.draft);
        self.wings.set(room, signs.wings);
        self.smoke.set(room, signs.smoke);
        self.explored.set(room, true);
        self.explored_since_bats.set(room, true);
        let [a, b, c] = cave.exits(room);
        for seen in [room, a, b, c] {
            self.corners[cave.corner_of(seen)] = Some(seen);
        }
    }

    pub(super) fn note_bats(&mut self, roost: Room) {
        self.old_roosts.set(roost, true);
        (self.last_roost, self.explored_since_bats) = (Some(roost), Rooms::default());
    }
}
