//! All that can be chosen on a screen. A game has the same controls on every turn, open or not,
//! so that none moves.

use serde::Serialize;

use super::FinishedGames;
use crate::command::{self, Button, Command, Needs, Position};
use crate::game::{Action, View, lair};
use crate::model::{ContestStatus, Mode, Screen};
use crate::view::spelling;

#[derive(Clone, PartialEq, Serialize)]
pub struct Control {
    pub label: String,
    #[serde(skip)]
    pub command: Command,
    /// The command as it would be typed. The page names the control by it.
    pub line: &'static str,
    pub position: Position,
    /// The letter that chooses it.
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
        Screen::Playing { view: View::Lair(view), .. } => tunnels(view),
        _ => Vec::new(),
    };
    for (button, command) in command::TABLE.iter().filter_map(|it| it.button_at(screen.prompt())) {
        let Button { label, line, position, key, needs } = button;
        let is_open = match (needs, &command, screen) {
            (_, Command::Act(action), Screen::Playing { view, .. }) => allows(view, *action),
            (Needs::Contest, ..) if !contest.is_some_and(ContestStatus::is_on_offer) => continue,
            (Needs::Nothing | Needs::Contest, ..) => true,
            (Needs::FinishedGame, ..) => finished.any,
            (Needs::FinishedLair, ..) => finished.lair,
            (Needs::Practice, ..) => {
                matches!(screen, Screen::Playing { mode: Mode::Practice(_), .. })
            }
        };
        let (label, is_spell) =
            (label.into(), command == Command::Act(Action::Lair(lair::Action::Cast)));
        controls.push(Control {
            label,
            command,
            line,
            position,
            key,
            is_open,
            is_spell,
            room: None,
        });
    }
    controls.sort_by_key(|control| control.position);
    controls
}

/// A move and a spell for each. They are not in the table, since they differ from room to room.
fn tunnels(view: &lair::View) -> Vec<Control> {
    let mut controls = Vec::new();
    for (room, position) in
        view.exits.into_iter().zip([Position::Left, Position::Middle, Position::Right])
    {
        for (verb, action) in
            [("Move", lair::Action::Move(room)), ("Cast", lair::Action::Aim(room))]
        {
            controls.push(Control {
                label: format!("{verb} {room}"),
                command: Command::Act(Action::Lair(action)),
                line: spelling::typed(Action::Lair(action)),
                position,
                key: None,
                is_open: allows(&View::Lair(*view), Action::Lair(action)),
                is_spell: action == lair::Action::Aim(room),
                room: Some(room.number()),
            });
        }
    }
    controls
}

fn allows(view: &View, action: Action) -> bool {
    view.actions().any(|allowed| allowed == action)
}
