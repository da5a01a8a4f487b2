//! The browser's buttons for what can be done now.

use serde::Serialize;

use super::spelling;
use crate::command::{self, Row};
use crate::game::{Action, lair, quest};
use crate::model::{ContestStatus, Prompt, Screen};

#[derive(Serialize)]
pub(super) struct Button {
    label: &'static str,
    pub command: &'static str,
    /// Where the page puts it: `main`, `spell`, `more` or a point of the compass.
    group: &'static str,
    /// The key that presses it.
    key: Option<char>,
}

/// The game's open actions, then the commands that the table gives a button here.
pub(super) fn on(screen: &Screen, contest: Option<&ContestStatus>) -> Vec<Button> {
    let prompt = screen.prompt();
    let mut buttons = Vec::new();
    if let Screen::Playing { view, .. } = screen {
        buttons.extend(view.actions().map(|open| action(open, prompt)));
    }
    for entry in command::entries_at(prompt) {
        if let Some(command::Button { row, label }) = entry.button_at(prompt) {
            let group = match row {
                Row::Contest if !contest.is_some_and(ContestStatus::is_on_offer) => continue,
                Row::Main | Row::Contest => "main",
                Row::More => "more",
            };
            let command = entry.name().unwrap_or_default();
            buttons.push(Button { label, command, group, key: None });
        }
    }
    buttons
}

fn action(action: Action, prompt: Prompt) -> Button {
    let command = spelling::typed(action);
    let initial = command.chars().next();
    let (group, key) = match action {
        Action::Lair(lair::Action::Move(_)) => ("main", None),
        Action::Lair(lair::Action::Aim(_)) => ("spell", None),
        Action::Quest(quest::Action::Walk(way)) => (spelling::compass(way), initial),
        // A row of its own would shift the compass under the thumb as it came and went.
        Action::Quest(quest::Action::Drink) if prompt == Prompt::Quest => ("more", initial),
        Action::Lair(_) | Action::Quest(_) => ("main", initial),
    };
    Button { label: spelling::in_full(action), command, group, key }
}
