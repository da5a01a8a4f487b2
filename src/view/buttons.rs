//! The browser's buttons for what can be done now.

use serde::Serialize;

use super::spelling;
use crate::game::{Action, View, lair, quest};
use crate::model::{Prompt, Screen};

#[derive(Serialize)]
pub(super) struct Button {
    label: &'static str,
    command: &'static str,
    /// Where the page puts it: `main`, `spell`, `more` or a point of the compass.
    group: &'static str,
    /// The key that presses it.
    key: Option<&'static str>,
}

pub(super) fn on(screen: &Screen) -> Vec<Button> {
    let main = |label, command| Button { label, command, group: "main", key: None };
    let more = |command| Button { label: command, command, group: "more", key: None };
    match screen {
        Screen::Name => vec![more("top"), more("help")],
        Screen::Password(_) => vec![Button { label: "back", ..more("") }],
        Screen::Lobby => {
            [main("dragon lair", "lair"), main("hero quest", "quest"), main("daily run", "daily")]
                .into_iter()
                .chain(["top", "who", "history", "help", "quit"].map(more))
                .collect()
        }
        Screen::Playing { view, .. } => {
            let notes = if let View::Lair(_) = view { "map" } else { "describe" };
            let button = |command| action(command, screen.prompt());
            view.actions().map(button).chain([notes, "rules", "help", "lobby"].map(more)).collect()
        }
        Screen::Watching => ["look", "who", "lobby"].map(more).into(),
        Screen::Replaying => {
            vec![main("next turn", ""), main("all the rest", "all"), more("lobby")]
        }
    }
}

fn action(action: Action, prompt: Prompt) -> Button {
    let command = spelling::typed(action);
    let (group, key) = match action {
        Action::Lair(lair::Action::Move(_)) => ("main", None),
        Action::Lair(lair::Action::Aim(_)) => ("spell", None),
        Action::Quest(quest::Action::Walk(way)) => (spelling::compass(way), Some(command)),
        // A row of its own would shift the compass under the thumb as it came and went.
        Action::Quest(quest::Action::Drink) if prompt == Prompt::Quest => ("more", Some(command)),
        Action::Lair(_) | Action::Quest(_) => ("main", command.get(..1)),
    };
    Button { label: spelling::in_full(action), command, group, key }
}
