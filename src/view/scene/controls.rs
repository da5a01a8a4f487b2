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
    /// The control can be chosen now. One that cannot still keeps its place.
    pub is_allowed: bool,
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
    let prompt = if is_replay_over(to) { Prompt::Replay } else { to.screen.prompt() };
    let next = suggestion(to, advised);
    let mut controls = match to.screen {
        Screen::Playing { view: View::Lair(view), .. } => tunnels(view),
        _ => Vec::new(),
    };
    for (button, command) in command::TABLE.iter().filter_map(|entry| entry.button_at(prompt)) {
        let Button { label, line, position, key, needs } = button;
        if !is_shown(needs, to) && next.as_ref() != Some(&command) {
            continue;
        }
        controls.push(Control {
            label: special_label(&command, to).unwrap_or(label).into(),
            about: to.in_view.menu().and_then(|menu| door::about(&command, menu, to.contest)),
            is_spell: command == Command::Act(Action::Lair(lair::Action::Cast)),
            is_allowed: is_allowed(&command, needs, to),
            command,
            line,
            position,
            key,
            is_next: false,
            room: None,
        });
    }
    for control in &mut controls {
        control.is_next = next.as_ref() == Some(&control.command);
    }
    // Among the main controls, the suggested one comes first.
    controls.sort_by_key(|control| {
        (control.position, control.position == Position::Main && !control.is_next)
    });
    controls
}

/// Returns whether the player is back in the lobby with somebody's game still in view. A replay
/// keeps its buttons then, so that one more tap on Next turn starts no game.
fn is_replay_over(to: Recipient) -> bool {
    matches!(to.screen, Screen::Lobby)
        && matches!(&to.in_view.subject, Subject::Game(game) if game.player.is_some())
}

fn is_practice(screen: &Screen) -> bool {
    matches!(screen, Screen::Playing { mode: Mode::Practice(_), .. })
}

/// Returns the command whose control should stand out as the next step.
fn suggestion(to: Recipient, advised: Option<lair::Action>) -> Option<Command> {
    if is_replay_over(to) {
        return Some(Command::Lobby);
    }
    if let Some(action) = advised {
        return Some(Command::Act(Action::Lair(action)));
    }
    let should_drink =
        matches!(to.screen, Screen::Playing { view: View::Quest(view), .. } if view.should_drink());
    match to.screen.prompt() {
        Prompt::Lair | Prompt::Dragon if is_practice(to.screen) => Some(Command::Hint),
        _ if should_drink => Some(Command::Act(Action::Quest(quest::Action::Drink))),
        Prompt::Quest => Some(Command::Explore),
        _ => to.next_step.map(door::command_of),
    }
}

fn is_shown(needs: Needs, to: Recipient) -> bool {
    let is_at_door = to.in_view.menu().is_some();
    match needs {
        Needs::Nothing | Needs::Practice | Needs::DailyGame => true,
        Needs::AwayFromDoor => !is_at_door,
        Needs::FinishedGame => to.in_view.can_repeat && !is_at_door,
        Needs::FinishedLair => to.in_view.can_review && !is_at_door,
        Needs::Contest => to.contest.is_some_and(ContestStatus::is_on_offer),
    }
}

fn is_allowed(command: &Command, needs: Needs, to: Recipient) -> bool {
    match (command, to.screen, needs) {
        (Command::Act(action), Screen::Playing { view, .. }, _) => allows(view, *action),
        (Command::Explore, ..) => to.screen.prompt() == Prompt::Quest,
        (Command::NextTurn | Command::AllTurns, ..) => !is_replay_over(to),
        (_, _, Needs::Practice) => is_practice(to.screen),
        (_, _, Needs::DailyGame) => !to.in_view.is_daily_done,
        _ => true,
    }
}

/// Returns the label that replaces the command table's during a contest or a daily run.
fn special_label(command: &Command, to: Recipient) -> Option<&'static str> {
    match (command, to.contest) {
        (Command::Contest, Some(status))
            if status.own.is_some() && status.phase == Phase::Running =>
        {
            Some(if status.has_games_left() { "Next game" } else { "Contest standing" })
        }
        (Command::Daily, _)
            if to.next_step == Some(NextStep::Daily) && to.in_view.menu().is_none() =>
        {
            Some("Next daily game")
        }
        _ => None,
    }
}

/// Returns a move and a spell for each tunnel. They are not in the command table, since they differ
/// from room to room.
fn tunnels(view: &lair::View) -> Vec<Control> {
    let mut controls = Vec::new();
    let positions = [Position::Left, Position::Middle, Position::Right];
    for (room, position) in view.exits.into_iter().zip(positions) {
        let choices = [("Move", lair::Action::Move(room)), ("Cast", lair::Action::Aim(room))];
        for (verb, action) in choices {
            controls.push(Control {
                label: format!("{verb} {room}"),
                command: Command::Act(Action::Lair(action)),
                line: spelling::typed(Action::Lair(action)),
                position,
                key: None,
                about: None,
                is_next: false,
                is_allowed: allows(&View::Lair(*view), Action::Lair(action)),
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
