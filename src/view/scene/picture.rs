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
                    let fatal = last_turn.ending.as_ref().and_then(|it| it.fatal_turn?.judge());
                    Self::of_risk(fatal.as_ref().filter(|it| it.verdict() == Verdict::Needless))
                }
                _ => Self::default(),
            },
            Subject::Nothing | Subject::Menu(_) => Self::default(),
        }
    }

    fn of_hint(hint: &Hint) -> Self {
        let rooms = hint.goal().map(|goal| (goal.route.to, Advice::Safer)).into_iter().collect();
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
                    marks.way.push([std::mem::replace(&mut room, to), to]);
                }
            }
            View::Quest(view) => {
                let next = |square: &Square| match steps.next()? {
                    &Action::Quest(quest::Action::Walk(way)) => square.step(way),
                    _ => None,
                };
                marks.trail = std::iter::successors(Some(view.hero.square), next).collect();
            }
        }
        marks
    }
}

impl Picture {
    pub(super) fn of(game: &DrawnGame, marks: &Marks) -> Self {
        match &game.view {
            View::Quest(view) => {
                let text = |row: [u8; 10]| row.into_iter().map(char::from).collect();
                let rows = view.marked(view.searched_map()).map(text).into();
                let trail = marks.trail.iter().map(|square| square.column_and_row()).collect();
                Self::Quest { rows, trail, description: text::map_in_words(view).join(" ") }
            }
            View::Lair(view) => {
                let secrets = game.ending.and_then(|ending| ending.secrets.as_ref());
                let rooms = CaveRoom::all_of(view, secrets, marks);
                let corner =
                    |room: Room| rooms.iter().position(|it| it.number == Some(room.number()));
                let way =
                    marks.way.iter().filter_map(|&[from, to]| Some([corner(from)?, corner(to)?]));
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
        let room = |(index, known): (usize, Option<Room>)| {
            let room = secrets.map(|secrets| secrets.corners[index]).or(known);
            let (is_here, note) =
                (room == Some(view.room), known.and_then(|it| view.chart.note(it)));
            let signs = note.map_or(Vec::new(), |note| {
                those([
                    (note.signs.draft, Sign::Draft),
                    (note.still_has_wings(), Sign::Wings),
                    (note.signs.smoke && is_here, Sign::Smoke),
                ])
            });
            let holds = match secrets.zip(room) {
                Some((Secrets { gold, pits, bats, dragon, .. }, room)) => those([
                    (pits.contains(&room), Thing::Pit),
                    (*gold == room, Thing::Gold),
                    (bats.contains(&room), Thing::Bats),
                    (*dragon == Some(room), Thing::Dragon),
                ]),
                None => those([(is_here && view.dragon_here, Thing::Dragon)]),
            };
            let odds = marks.odds.iter().find(|it| Some(it.route.to) == room).map(worst_danger);
            let advice = marks.rooms.iter().find(|it| Some(it.0) == room).map(|it| it.1);
            Self {
                number: room.map(Room::number),
                is_explored: note.is_some(),
                is_here,
                signs,
                holds,
                advice,
                odds,
            }
        };
        view.chart.corners.into_iter().enumerate().map(room).collect()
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

fn those<T>(items: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    items.into_iter().filter_map(|(is_there, item)| is_there.then_some(item)).collect()
}
