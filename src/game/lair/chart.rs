//! What the wizard has learned of the cave, and the ways that he knows through it.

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

impl Route {
    fn next_door(to: Room) -> Self {
        Self { to, distance: 1, first_step: to, through: Rooms::default() }
    }

    /// Returns this route with one more tunnel at its end.
    fn extended(self, to: Room) -> Self {
        let mut through = self.through;
        through.set(self.to, true);
        Self { to, distance: self.distance + 1, first_step: self.first_step, through }
    }
}

impl Chart {
    pub fn is_explored(&self, room: Room) -> bool {
        self.explored.contains(room)
    }

    /// Returns what the wizard found in a room, or `None` if he has not stood in it.
    pub fn note(&self, room: Room) -> Option<Note> {
        if !self.is_explored(room) {
            return None;
        }
        let corner = self.corners.iter().position(|known| *known == Some(room))?;
        let [first, second, third] = adjacent_corners(corner).map(|next| self.corners[next]);
        let mut exits = [first?, second?, third?];
        exits.sort_unstable();
        let signs = Signs {
            draft: self.drafts.contains(room),
            wings: self.wings.contains(room),
            smoke: self.smoke.contains(room),
        };
        Some(Note { room, exits, signs, is_since_bats: self.explored_since_bats.contains(room) })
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
        let mut routes = Vec::new();
        let mut found = Rooms::of([from]);
        let mut add_exits = |routes: &mut Vec<Route>, room: Room, way_there: Option<Route>| {
            let Some(note) = self.note(room) else { return };
            for to in note.exits {
                if !found.contains(to) {
                    found.set(to, true);
                    routes.push(way_there.map_or(Route::next_door(to), |way| way.extended(to)));
                }
            }
        };
        add_exits(&mut routes, from, None);
        // The list is also the queue of a breadth-first search.
        let mut next = 0;
        while let Some(&route) = routes.get(next) {
            add_exits(&mut routes, route.to, Some(route));
            next += 1;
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
        self.corners[cave.corner_of(room)] = Some(room);
        for seen in cave.exits(room) {
            self.corners[cave.corner_of(seen)] = Some(seen);
        }
    }

    pub(super) fn note_bats(&mut self, roost: Room) {
        self.old_roosts.set(roost, true);
        self.last_roost = Some(roost);
        self.explored_since_bats = Rooms::default();
    }
}
