//! All that can be chosen on a screen. A game has the same controls on every turn, open or not,
//! so that none moves.

use serde::Serialize;

use super::door;
use crate::command::{self, Button, Command, Needs, Position};
use crate::game::{Action, Kind, View, lair};
use crate::model::{ContestStatus, Mode, NextStep, Phase, Screen};
use crate::view::{Recipient, spelling};

#[derive(Clone, PartialEq, Serialize)]
pub struct Control {
    pub label: String,
    /// On the front door, what it leads to.
    pub about: Option<String>,
    #[serde(skip)]
    pub command: Command,
    /// The command as it would be typed. The page names the control by it.
    pub line: &'static str,
    pub position: Position,
    /// The letter that chooses it.
    pub key: Option<char>,
    pub is_open: bool,
    /// It is the one next step, and is drawn plainest.
    pub is_next: bool,
    /// It must take more than one slip to choose.
    pub is_spell: bool,
    /// The room that it leads or casts into.
    pub room: Option<u8>,
}

/// `advised` is the choice that a hint has just advised.
pub fn on(to: Recipient, advised: Option<lair::Action>) -> Vec<Control> {
    let Recipient { screen, contest, next_step, in_view, .. } = to;
    let is_practice = matches!(screen, Screen::Playing { mode: Mode::Practice(_), .. });
    let next = next_step.map(door::command_of).or(advised.map(|it| Command::Act(Action::Lair(it))));
    let next = next
        .or((is_practice && screen.prompt().game() == Some(Kind::Lair)).then_some(Command::Hint));
    let mut controls = match screen {
        Screen::Playing { view: View::Lair(view), .. } => tunnels(view),
        _ => Vec::new(),
    };
    for (button, command) in command::TABLE.iter().filter_map(|it| it.button_at(screen.prompt())) {
        let Button { label, line, position, key, needs } = button;
        let is_at_door = in_view.menu().is_some();
        let is_shown = match needs {
            Needs::Nothing | Needs::Practice => true,
            Needs::AwayFromDoor => !is_at_door,
            Needs::FinishedGame => in_view.can_repeat && !is_at_door,
            Needs::FinishedLair => in_view.can_review && !is_at_door,
            Needs::Contest => contest.is_some_and(ContestStatus::is_on_offer),
        };
        let is_open = match (&command, screen) {
            (Command::Act(action), Screen::Playing { view, .. }) => allows(view, *action),
            _ => is_practice || !matches!(needs, Needs::Practice),
        };
        let has_next_game = contest.is_some_and(|it| {
            it.own.is_some() && it.phase == Phase::Running && it.has_games_left()
        });
        let label = match command {
            Command::Contest if has_next_game => "Next game",
            Command::Daily if next_step == Some(NextStep::Daily) && !is_at_door => {
                "Next daily game"
            }
            _ => label,
        };
        if is_shown || next.as_ref() == Some(&command) {
            controls.push(Control {
                label: label.into(),
                about: in_view.menu().and_then(|menu| door::about(&command, menu, contest)),
                is_spell: command == Command::Act(Action::Lair(lair::Action::Cast)),
                command,
                line,
                position,
                key,
                is_open,
                is_next: false,
                room: None,
            });
        }
    }
    controls
        .iter_mut()
        .for_each(|control| control.is_next = next.as_ref() == Some(&control.command));
    controls.sort_by_key(|control| {
        (control.position, control.position == Position::Main && !control.is_next)
    });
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
                about: None,
                is_next: false,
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
