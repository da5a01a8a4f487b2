//! Works out the odds of pits and bats, and from them the risk of each action. Every figure that a
//! hint, a review or a screen gives comes from here.
//!
//! It uses only integers, because the choice of a fair lair must never change.

use super::cave::{ROOMS, Rooms};
use super::{Action, Chart, Note, Room, Route, View};

/// Bats drop the wizard in a pit about one time in this many.
const BATS_PER_PIT: u32 = 8;

/// A chance, as an exact fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    pub cases: u32,
    pub of: u32,
}

impl Odds {
    const EVEN: Self = Self { cases: 1, of: 2 };

    pub fn is_zero(self) -> bool {
        self.cases == 0
    }

    pub fn per_million(self) -> u32 {
        (1_000_000 * u64::from(self.cases) / u64::from(self.of.max(1))) as u32
    }
}

/// A room's odds of holding a pit and of holding bats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dangers {
    pub room: Room,
    pub pit: Odds,
    pub bats: Odds,
}

impl Dangers {
    /// Returns the chance that entering the room loses the game on that turn.
    pub fn risk(&self) -> Odds {
        let Self { pit, bats, .. } = self;
        let of = BATS_PER_PIT * pit.of * bats.of;
        let cases = BATS_PER_PIT * pit.cases * bats.of + bats.cases * pit.of;
        Odds { cases: cases.min(of), of }
    }
}

/// A room that the wizard can walk to, with the way there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospect {
    pub dangers: Dangers,
    pub route: Route,
    /// This adds up the risks of the room and of those on the way, where bats may have moved in.
    pub risk: Odds,
}

/// An action at the dragon, with the chance that it loses the game on that turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gamble {
    pub action: Action,
    pub risk: Odds,
}

/// Each room's odds, given the wizard's chart. Hints, reviews and the search for fair lairs all use
/// it.
pub struct Deduction<'a> {
    chart: &'a Chart,
    pits: [Odds; ROOMS],
    bats: [Odds; ROOMS],
}

impl<'a> Deduction<'a> {
    pub fn of(chart: &'a Chart) -> Self {
        let notes: Vec<_> = chart.notes().collect();
        let pits = odds(notes.iter().map(|note| (note, note.signs.draft)), chart.old_roosts);
        // Bats move after they carry the wizard, so signs of them from before that are ignored.
        let recent = notes.iter().filter(|note| note.is_since_bats);
        let bats = odds(recent.map(|note| (note, note.signs.wings)), Rooms::of(chart.last_roost));
        Self { chart, pits, bats }
    }

    pub fn dangers(&self, room: Room) -> Dangers {
        Dangers { room, pit: self.pits[room.index()], bats: self.bats[room.index()] }
    }

    /// Returns the chance that a run down one of these exits loses the game.
    pub fn risk_of_running(&self, exits: [Room; 3]) -> Odds {
        let risks = exits.map(|exit| self.dangers(exit).risk());
        Odds { cases: risks.iter().map(|risk| risk.cases).sum(), of: 3 * risks[0].of }
    }

    /// Weighs a run, a cast or a hide.
    pub fn gamble(&self, action: Action, view: &View) -> Gamble {
        let is_run = action == Action::Run;
        Gamble { action, risk: if is_run { self.risk_of_running(view.exits) } else { Odds::EVEN } }
    }

    /// Casting and hiding are equally deadly, but a spell that hits ends the dragon for good.
    pub fn safest_gamble(&self, view: &View) -> Gamble {
        let running = self.gamble(Action::Run, view);
        if running.risk.per_million() < Odds::EVEN.per_million() {
            running
        } else if view.spells == 0 {
            self.gamble(Action::Hide, view)
        } else {
            self.gamble(Action::Cast, view)
        }
    }

    /// Returns the unexplored rooms within reach, nearest first.
    pub fn within_reach(&self, here: Room) -> Vec<Prospect> {
        let mut rooms = self.reachable(here);
        rooms.retain(|prospect| !self.chart.is_explored(prospect.route.to));
        rooms
    }

    /// Returns every other room that he can walk to, explored or not, nearest first.
    pub fn reachable(&self, here: Room) -> Vec<Prospect> {
        self.chart.routes(here).into_iter().map(|route| self.prospect(route)).collect()
    }

    fn prospect(&self, route: Route) -> Prospect {
        let dangers = self.dangers(route.to);
        let Odds { mut cases, of } = dangers.risk();
        for room in Room::all() {
            if route.through.contains(room) {
                cases += self.dangers(room).risk().cases;
            }
        }
        Prospect { dangers, route, risk: Odds { cases: cases.min(of), of } }
    }
}

/// There are two pits and two bat colonies, so a room's odds are its share of the pairs of rooms
/// that fit every clue. A pair fits if it holds no room that was visited or is `ruled_out`, and is
/// next to each visited room exactly when the sign was noticed there.
fn odds<'a>(clues: impl Iterator<Item = (&'a Note, bool)>, mut ruled_out: Rooms) -> [Odds; ROOMS] {
    let mut signs = Vec::new();
    for (note, has_sign) in clues {
        ruled_out.set(note.room, true);
        signs.push((Rooms::of(note.exits), has_sign));
    }
    let rooms: Vec<_> = Room::all().into_iter().filter(|&room| !ruled_out.contains(room)).collect();
    let mut holding = [0; ROOMS];
    let mut fitting = 0;
    for (index, &first) in rooms.iter().enumerate() {
        for &second in &rooms[index + 1..] {
            let pair = Rooms::of([first, second]);
            if signs.iter().all(|&(exits, has_sign)| exits.overlaps(pair) == has_sign) {
                holding[first.index()] += 1;
                holding[second.index()] += 1;
                fitting += 1;
            }
        }
    }
    holding.map(|cases| Odds { cases, of: fitting })
}
