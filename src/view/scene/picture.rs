//! Describes the quest's map or the lair's cave.

use serde::Serialize;

use super::DrawnGame;
use crate::game::View;
use crate::game::lair::{self, Corner, FatalStep, Hint, Prospect, Room, Secrets, Step};
use crate::model::{ShownGame, Subject};
use crate::view::text;

/// Holds the map or the cave as data. `Scene::of` makes it, and the page and the full screen each
/// draw it in their own way.
#[derive(Clone, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Picture {
    Quest {
        /// The rows run from north to south, in the symbols of the `map` command.
        rows: Vec<String>,
        description: String,
    },
    Lair {
        /// There is one room for each corner of the cave.
        rooms: Vec<CaveRoom>,
        /// In a review, this lists each step in order, as a pair of corners.
        way: Vec<[usize; 2]>,
        description: String,
    },
}

#[derive(Clone, PartialEq, Serialize)]
pub struct CaveRoom {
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

/// Holds the advice and the odds that a hint or a review puts on the cave.
#[derive(Default)]
pub struct Marks {
    rooms: Vec<(Room, Advice)>,
    odds: Vec<Prospect>,
    /// A hint advises this choice now.
    pub action: Option<lair::Action>,
}

impl Marks {
    pub fn of(subject: &Subject) -> Self {
        match subject {
            Subject::Hint(hint) => Self::of_hint(hint),
            Subject::Game(game) => match &**game {
                ShownGame { review: Some((steps, _)), .. } => Self::of_steps(steps),
                ShownGame { player: None, last_turn, .. } => {
                    let fatal = last_turn.ending.as_ref().and_then(|it| it.fatal_step.as_ref());
                    Self::of_steps(fatal.and_then(FatalStep::judge).as_slice())
                }
                _ => Self::default(),
            },
            Subject::Nothing | Subject::Menu(_) => Self::default(),
        }
    }

    fn of_hint(hint: &Hint) -> Self {
        let rooms = hint.reason.goal().map(|goal| (goal.room, Advice::Safer)).into_iter().collect();
        Self { rooms, odds: hint.odds.clone(), action: Some(hint.action) }
    }

    /// Marks the room that was entered at the last needless risk, and the safer one.
    fn of_steps(steps: &[Step]) -> Self {
        let Some(&Step { taken, safest, .. }) = steps.iter().rfind(|step| step.was_needless_risk())
        else {
            return Self::default();
        };
        let rooms = vec![(safest.room, Advice::Safer), (taken.room, Advice::Riskier)];
        Self { rooms, odds: vec![taken, safest], action: None }
    }
}

impl Picture {
    pub(super) fn of(game: &DrawnGame, marks: &Marks) -> Self {
        match &game.view {
            View::Quest(view) => {
                let text = |row: [u8; 10]| row.into_iter().map(char::from).collect();
                let rows = view.marked(view.searched_map()).map(text).into();
                Self::Quest { rows, description: text::map_in_words(view).join(" ") }
            }
            View::Lair(view) => {
                let secrets = game.ending.and_then(|ending| ending.secrets.as_ref());
                let rooms = CaveRoom::all_of(view, secrets, marks);
                let corner =
                    |room: Room| rooms.iter().position(|it| it.number == Some(room.number()));
                let way =
                    game.way.iter().filter_map(|&[from, to]| Some([corner(from)?, corner(to)?]));
                let [a, b, c] = view.exits;
                let description = format!(
                    "The cave. The wizard is in room {}, beside {a}, {b} and {c}.",
                    view.room
                );
                Self::Lair { way: way.collect(), rooms, description }
            }
        }
    }
}

impl CaveRoom {
    fn all_of(view: &lair::View, secrets: Option<&Secrets>, marks: &Marks) -> Vec<Self> {
        let room = |(index, corner): (usize, &Corner)| {
            let room = secrets.map(|secrets| secrets.corners[index]).or(corner.room());
            let is_here = room == Some(view.room);
            let signs = match *corner {
                Corner::Explored { draft, wings, .. } => {
                    let smoke = is_here && view.signs.smoke;
                    those([(draft, Sign::Draft), (wings, Sign::Wings), (smoke, Sign::Smoke)])
                }
                Corner::Unknown | Corner::Seen(_) => Vec::new(),
            };
            let holds = match secrets.zip(room) {
                Some((Secrets { gold, pits, bats, dragon, .. }, room)) => those([
                    (pits.contains(&room), Thing::Pit),
                    (*gold == room, Thing::Gold),
                    (bats.contains(&room), Thing::Bats),
                    (*dragon == Some(room), Thing::Dragon),
                ]),
                None => those([(is_here && view.dragon_here, Thing::Dragon)]),
            };
            let is_explored = matches!(corner, Corner::Explored { .. });
            let odds = marks.odds.iter().find(|it| Some(it.room) == room).map(|it| {
                match it.pit.is_zero() {
                    true if it.bats.is_zero() => "safe".into(),
                    true => format!("bats {}", text::Percent(it.bats)),
                    false => format!("pit {}", text::Percent(it.pit)),
                }
            });
            let advice = marks.rooms.iter().find(|it| Some(it.0) == room).map(|it| it.1);
            Self {
                number: room.map(Room::number),
                is_explored,
                is_here,
                signs,
                holds,
                advice,
                odds,
            }
        };
        view.chart.iter().enumerate().map(room).collect()
    }
}

fn those<T>(items: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    items.into_iter().filter_map(|(is_there, item)| is_there.then_some(item)).collect()
}
