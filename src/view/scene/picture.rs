//! Describes the quest's map or the lair's cave.

use serde::Serialize;

use super::DrawnGame;
use crate::game::lair::{self, Dangers, Hint, Judged, Prospect, Room, Secrets, Step, Verdict};
use crate::game::quest::{self, Square};
use crate::game::{Action, View};
use crate::messages::{ShownGame, Subject};
use crate::model::play::Walk;
use crate::view::text;

/// Holds the map or the cave as data. `Scene::of` makes it, and the page and the full screen each
/// draw it in their own way.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Picture {
    Quest {
        /// The rows run from north to south, in the symbols of the `map` command.
        rows: Vec<String>,
        /// After a walk, this has the column and row of each square on its way, from the first.
        trail: Vec<[u8; 2]>,
        description: String,
    },
    Lair {
        /// There is one room for each corner of the cave.
        rooms: Vec<CaveRoom>,
        /// In a review or after a walk, this lists each step in order, as a pair of corners.
        way: Vec<[usize; 2]>,
        description: String,
    },
}

/// Says what to draw at one corner of the cave.
#[derive(Clone, PartialEq, Serialize)]
pub struct CaveRoom {
    /// This is `None` while the player does not know which room is at the corner.
    pub number: Option<u8>,
    pub is_explored: bool,
    pub is_here: bool,
    pub signs: Vec<Sign>,
    pub holds: Vec<Thing>,
    pub advice: Option<Advice>,
    /// In a hint or a review, this gives the chance of the room's worst danger.
    pub odds: Option<String>,
}

/// Says how a hint or a review rates a room.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    Safer,
    Riskier,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sign {
    Draft,
    Wings,
    Smoke,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Thing {
    Pit,
    Gold,
    Bats,
    Dragon,
}

/// Holds what a hint, a review or a walk puts on the picture.
#[derive(Default)]
pub struct Marks {
    rooms: Vec<(Room, Advice)>,
    odds: Vec<Prospect>,
    way: Vec<[Room; 2]>,
    trail: Vec<Square>,
    /// A hint advises this choice now.
    pub action: Option<lair::Action>,
}

impl Marks {
    pub fn of(subject: &Subject) -> Self {
        match subject {
            Subject::Hint(hint) => Self::of_hint(hint),
            Subject::Walk(walk) => Self::of_walk(walk),
            Subject::Game(game) => match &**game {
                ShownGame { review: Some(review), .. } => {
                    Self { way: review.way.clone(), ..Self::of_risk(review.last_needless_risk()) }
                }
                ShownGame { player: None, last_turn, .. } => {
                    let fatal_turn = last_turn.ending.as_ref().and_then(|ending| ending.fatal_turn);
                    let judged = fatal_turn.and_then(|turn| turn.judge());
                    let needless = judged.filter(|judged| judged.verdict() == Verdict::Needless);
                    Self::of_risk(needless.as_ref())
                }
                _ => Self::default(),
            },
            Subject::Nothing | Subject::Menu(_) => Self::default(),
        }
    }

    fn of_hint(hint: &Hint) -> Self {
        let rooms = match hint.goal() {
            Some(goal) => vec![(goal.route.to, Advice::Safer)],
            None => Vec::new(),
        };
        Self { rooms, odds: hint.odds.clone(), action: Some(hint.action), ..Self::default() }
    }

    /// Marks the room that was entered at a needless risk, and the safer one.
    fn of_risk(needless: Option<&Judged>) -> Self {
        let Some(&Judged::Step(Step { taken, safest, .. })) = needless else {
            return Self::default();
        };
        let rooms = vec![(safest.route.to, Advice::Safer), (taken.route.to, Advice::Riskier)];
        Self { rooms, odds: vec![taken, safest], ..Self::default() }
    }

    fn of_walk(Walk { from, steps }: &Walk) -> Self {
        let mut marks = Self::default();
        let mut steps = steps.iter();
        match *from {
            View::Lair(lair::View { mut room, .. }) => {
                while let Some(&Action::Lair(lair::Action::Move(to))) = steps.next() {
                    marks.way.push([room, to]);
                    room = to;
                }
            }
            View::Quest(view) => {
                let mut square = view.hero.square;
                marks.trail.push(square);
                while let Some(&Action::Quest(quest::Action::Walk(direction))) = steps.next() {
                    let Some(next) = square.step(direction) else { break };
                    square = next;
                    marks.trail.push(square);
                }
            }
        }
        marks
    }
}

impl Picture {
    pub(super) fn of(game: &DrawnGame, marks: &Marks) -> Self {
        match &game.view {
            View::Quest(view) => Self::of_quest(view, marks),
            View::Lair(view) => {
                let secrets = game.ending.and_then(|ending| ending.secrets.as_ref());
                Self::of_lair(view, secrets, marks)
            }
        }
    }

    fn of_quest(view: &quest::View, marks: &Marks) -> Self {
        let row_text = |row: [u8; 10]| row.into_iter().map(char::from).collect();
        let rows = view.marked(view.searched_map()).map(row_text).into();
        let trail = marks.trail.iter().map(|square| square.column_and_row()).collect();
        Self::Quest { rows, trail, description: text::map_in_words(view).join(" ") }
    }

    fn of_lair(view: &lair::View, secrets: Option<&Secrets>, marks: &Marks) -> Self {
        let corners = 0..view.chart.corners.len();
        let rooms: Vec<_> =
            corners.map(|corner| CaveRoom::at(corner, view, secrets, marks)).collect();
        let corner_of =
            |room: Room| rooms.iter().position(|drawn| drawn.number == Some(room.number()));
        let mut way = Vec::new();
        for &[from, to] in &marks.way {
            if let Some(from) = corner_of(from)
                && let Some(to) = corner_of(to)
            {
                way.push([from, to]);
            }
        }
        let here = view.room;
        let [first, second, third] = view.exits;
        let description = format!(
            "The cave. The wizard is in room {here}, beside {first}, {second} and {third}."
        );
        Self::Lair { rooms, way, description }
    }
}

impl CaveRoom {
    fn at(corner: usize, view: &lair::View, secrets: Option<&Secrets>, marks: &Marks) -> Self {
        let known = view.chart.corners[corner];
        let room = secrets.map(|secrets| secrets.corners[corner]).or(known);
        let is_here = room == Some(view.room);
        let note = known.and_then(|room| view.chart.note(room));
        let signs = match note {
            Some(note) => those_present([
                (note.signs.draft, Sign::Draft),
                (note.still_has_wings(), Sign::Wings),
                (note.signs.smoke && is_here, Sign::Smoke),
            ]),
            None => Vec::new(),
        };
        let holds = match secrets.zip(room) {
            Some((Secrets { gold, pits, bats, dragon, .. }, room)) => those_present([
                (pits.contains(&room), Thing::Pit),
                (*gold == room, Thing::Gold),
                (bats.contains(&room), Thing::Bats),
                (*dragon == Some(room), Thing::Dragon),
            ]),
            None if is_here && view.dragon_here => vec![Thing::Dragon],
            None => Vec::new(),
        };
        let prospect = marks.odds.iter().find(|prospect| Some(prospect.route.to) == room);
        let rated = marks.rooms.iter().find(|&&(rated, _)| Some(rated) == room);
        Self {
            number: room.map(Room::number),
            is_explored: note.is_some(),
            is_here,
            signs,
            holds,
            advice: rated.map(|&(_, advice)| advice),
            odds: prospect.map(worst_danger),
        }
    }
}

fn worst_danger(&Prospect { dangers, risk, .. }: &Prospect) -> String {
    match dangers {
        _ if risk.is_zero() => "safe".into(),
        Dangers { pit, .. } if !pit.is_zero() => format!("pit {}", text::Percent(pit)),
        Dangers { bats, .. } if !bats.is_zero() => format!("bats {}", text::Percent(bats)),
        _ => format!("way {}", text::Percent(risk)),
    }
}

/// Returns the items that are paired with `true`.
fn those_present<T>(items: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    let mut present = Vec::new();
    for (is_present, item) in items {
        if is_present {
            present.push(item);
        }
    }
    present
}
