//! Lists all that can be chosen on a screen. A game has the same controls on every turn, whether or
//! not they are allowed, so that none moves.

use serde::Serialize;

use super::door;
use crate::command::{self, Button, Command, Needs, Position};
use crate::game::{Action, View, lair, quest};
use crate::messages::{NextStep, Prompt, Screen, Subject};
use crate::model::contests::{ContestStatus, Phase};
use crate::model::play::Mode;
use crate::view::{Recipient, spelling};

/// A control is one choice in a scene. The page draws it as a button, and the full screen gives it
/// a key if it is a move.
#[derive(Clone, PartialEq, Serialize)]
pub struct Control {
    pub label: String,
    /// On the lobby's menu, this says what the control leads to.
    pub about: Option<String>,
    #[serde(skip)]
    pub command: Command,
    /// This is the command as it would be typed. The page names the control by it.
    pub line: &'static str,
    pub position: Position,
    /// This letter chooses the control.
    pub key: Option<char>,
    pub is_open: bool,
    /// The control is the suggested next step, so the page makes it stand out.
    pub is_next: bool,
    /// The control casts a spell, so a single stray tap or arrow must not choose it.
    pub is_spell: bool,
    /// The control moves or casts into this room.
    pub room: Option<u8>,
}

/// Returns the controls of the player's screen. `advised` is the choice that a hint has just
/// advised.
pub fn on(to: Recipient, advised: Option<lair::Action>) -> Vec<Control> {
    let Recipient { screen, contest, next_step, in_view, .. } = to;
    let is_practice = matches!(screen, Screen::Playing { mode: Mode::Practice(_), .. });
    // A replay keeps its buttons at its end, so that one more tap on Next turn starts no game.
    let is_replay_over = matches!(screen, Screen::Lobby)
        && matches!(&in_view.subject, Subject::Game(game) if game.player.is_some());
    let prompt = if is_replay_over { Prompt::Replay } else { screen.prompt() };
    let should_drink =
        matches!(screen, Screen::Playing { view: View::Quest(view), .. } if view.should_drink());
    let next = match (prompt, advised) {
        _ if is_replay_over => Some(Command::Lobby),
        (_, Some(action)) => Some(Command::Act(Action::Lair(action))),
        (Prompt::Lair | Prompt::Dragon, None) if is_practice => Some(Command::Hint),
        _ if should_drink => Some(Command::Act(Action::Quest(quest::Action::Drink))),
        (Prompt::Quest, None) => Some(Command::Explore),
        _ => next_step.map(door::command_of),
    };
    let mut controls = match screen {
        Screen::Playing { view: View::Lair(view), .. } => tunnels(view),
        _ => Vec::new(),
    };
    for (button, command) in command::TABLE.iter().filter_map(|it| it.button_at(prompt)) {
        let Button { label, line, position, key, needs } = button;
        let is_at_door = in_view.menu().is_some();
        let is_shown = match needs {
            Needs::Nothing | Needs::Practice | Needs::DailyGame => true,
            Needs::AwayFromDoor => !is_at_door,
            Needs::FinishedGame => in_view.can_repeat && !is_at_door,
            Needs::FinishedLair => in_view.can_review && !is_at_door,
            Needs::Contest => contest.is_some_and(ContestStatus::is_on_offer),
        };
        let is_open = match (&command, screen, needs) {
            (Command::Act(action), Screen::Playing { view, .. }, _) => allows(view, *action),
            (Command::Explore, ..) => prompt == Prompt::Quest,
            (Command::NextTurn | Command::AllTurns, ..) => !is_replay_over,
            (_, _, Needs::Practice) => is_practice,
            (_, _, Needs::DailyGame) => !in_view.is_daily_done,
            _ => true,
        };
        let running = contest.filter(|it| it.own.is_some() && it.phase == Phase::Running);
        let label = match command {
            Command::Contest if running.is_some_and(ContestStatus::has_games_left) => "Next game",
            Command::Contest if running.is_some() => "Contest standing",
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

/// Returns a move and a spell for each tunnel. They are not in the command table, since they differ
/// from room to room.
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
