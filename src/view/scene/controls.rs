//! All that can be chosen on a screen. A game has the same controls on every turn, open or not,
//! so that none moves.

use serde::Serialize;

use super::FinishedGames;
use crate::command::{self, Button, Row};
use crate::game::quest::Direction::{East, North, South, West};
use crate::game::{Action, View, lair, quest};
use crate::model::{ContestStatus, Mode, Screen};
use crate::view::spelling;

#[derive(Clone, PartialEq, Serialize)]
pub struct Control {
    pub label: String,
    pub command: &'static str,
    /// Where it stands: `main`, `more`, or a place of its own. A tunnel's spell shares its place.
    pub place: &'static str,
    /// The key that chooses it while it is open.
    pub key: Option<char>,
    pub is_open: bool,
    /// It must take more than one slip to choose.
    pub is_spell: bool,
    /// The room that it leads or casts into.
    pub room: Option<u8>,
}

pub(super) fn on(
    screen: &Screen,
    contest: Option<&ContestStatus>,
    finished: FinishedGames,
) -> Vec<Control> {
    let mut controls = match screen {
        Screen::Playing { view, .. } => of_game(view),
        _ => Vec::new(),
    };
    let prompt = screen.prompt();
    for Button { row, label, command } in
        command::entries_at(prompt).filter_map(|it| it.button_at(prompt))
    {
        let is_open = match command {
            "contest" if !contest.is_some_and(ContestStatus::is_on_offer) => continue,
            "again" => finished.any,
            "review" => finished.lair,
            "hint" => matches!(screen, Screen::Playing { mode: Mode::Practice(_), .. }),
            _ => true,
        };
        let place = match row {
            Row::Main => "main",
            Row::More => "more",
        };
        let (label, key) = (capitalized(label), (command == "next").then_some('n'));
        controls.push(Control { label, command, place, key, is_open, is_spell: false, room: None });
    }
    controls
}

fn of_game(view: &View) -> Vec<Control> {
    let control = |action, place, key| {
        let room = match action {
            Action::Lair(lair::Action::Move(room) | lair::Action::Aim(room)) => Some(room.number()),
            Action::Lair(_) | Action::Quest(_) => None,
        };
        Control {
            label: capitalized(spelling::in_full(action)),
            command: spelling::typed(action),
            place,
            key,
            is_open: view.actions().any(|open| open == action),
            is_spell: matches!(action, Action::Lair(lair::Action::Aim(_) | lair::Action::Cast)),
            room,
        }
    };
    match view {
        View::Lair(view) => {
            use lair::Action::{Aim, Cast, Hide, Move, Run};
            let mut controls = Vec::new();
            for (room, place) in view.exits.into_iter().zip(["left", "middle", "right"]) {
                controls.push(control(Action::Lair(Move(room)), place, None));
                controls.push(control(Action::Lair(Aim(room)), place, None));
            }
            for (action, place) in [(Run, "run"), (Cast, "cast"), (Hide, "hide")] {
                controls.push(control(Action::Lair(action), place, place.chars().next()));
            }
            controls
        }
        View::Quest(_) => {
            use quest::Action::{Attack, Drink, Run, Walk};
            let actions = [Walk(North), Walk(West), Walk(South), Walk(East), Attack, Run, Drink];
            let keyed = |action| {
                control(action, spelling::in_full(action), spelling::typed(action).chars().next())
            };
            actions.map(Action::Quest).map(keyed).into()
        }
    }
}

fn capitalized(ascii: &str) -> String {
    let (first, rest) = ascii.split_at(1);
    first.to_ascii_uppercase() + rest
}
