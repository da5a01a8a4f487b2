//! The words that only the full screen has.

use super::Count;
use crate::model::Prompt;
use crate::view::page::{Page, Tone};
use crate::view::{Binding, KeyWarning};

pub const OFFER: &str = "Type `screen on` to play full screen, with one key to a move.";
pub const WELCOME: &str = "This is the full screen. `screen off` goes back to plain lines.";
pub const CLOSED_LINE: &str = "Press Enter to type a command or to chat.";
pub const SOME_CHAT: &str = "Chat (Tab shows more)";
pub const ALL_CHAT: &str = "Chat";
pub const NO_CHAT: &str = "No chat yet. Type: say hello";

pub const MAP_LEGEND: [&str; 7] = [
    "    H  Hero",
    "    M  monster",
    "    F  farmer",
    "    P  potion",
    "m f p  done with",
    "    .  searched",
    "    #  not searched",
];
pub const CAVE_LEGEND: &str =
    "<7> here  [7] explored  7? not yet  d draft  w wings  s smoke  D dragon";
pub const REVEALED_CAVE_LEGEND: &str = "<7> here  [7] explored  G gold  P pit  B bats  D dragon";

/// The quest's own prompts would leave no room to type.
pub fn prompt(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Quest => "quest> ",
        Prompt::Fight => "fight> ",
        _ => super::prompt(prompt),
    }
}

pub fn too_small(columns: u16, rows: u16) -> String {
    format!(
        "This window is {columns}x{rows}. Make it 80x24 or more. To play in plain lines, type: screen off"
    )
}

pub fn more_below(rows: usize) -> Option<String> {
    (rows > 0).then(|| format!("PgDn: {}", Count(rows, "more row")))
}

pub fn warning(warning: KeyWarning) -> &'static str {
    match warning {
        KeyWarning::TooSoon => {
            "That key was held, or came too soon after a change. Press it again."
        }
        KeyWarning::Pasted => "Pasted text is not sent until you press Enter. Esc drops it.",
        KeyWarning::LineFull => "The line is full: it holds 1024 bytes.",
        KeyWarning::NotUtf8 => "That key was not understood. Set your terminal to UTF-8.",
        KeyWarning::Interrupted => "Press Ctrl-C again to leave Yore.",
    }
}

/// Each key that is of use now, and what it does.
pub fn keys_open(
    prompt: Prompt,
    bindings: &[Binding],
    is_line_open: bool,
    is_scene_covered: bool,
) -> Vec<(String, &str)> {
    const SEND: (&str, &str) = ("Enter", "send");
    const LEAVE: (&str, &str) = ("Ctrl-C twice", "leave");
    let keys: &[_] = match prompt {
        _ if is_scene_covered => &[("PgUp PgDn", "or [Ctrl-B Ctrl-F] scroll"), ("Esc", "back")],
        _ if !is_line_open => {
            // A step stays listed at the map's edge, so that the list holds still.
            let is_listed =
                |it: &&Binding| it.is_open || (prompt == Prompt::Quest && it.arrow.is_some());
            let moves = bindings
                .iter()
                .filter(is_listed)
                .map(|binding| (key_name(binding), binding.command.as_str()));
            return moves.chain([("?".into(), "help")]).collect();
        }
        Prompt::Code | Prompt::Name | Prompt::Password => &[SEND, LEAVE],
        Prompt::Replay => {
            &[("Enter", "next turn, or send"), ("PgUp", "scroll"), ("Tab", "chat"), LEAVE]
        }
        Prompt::Lobby | Prompt::Watch => {
            &[SEND, ("Up", "recall"), ("PgUp", "scroll"), ("Tab", "chat"), LEAVE]
        }
        Prompt::Lair | Prompt::Dragon | Prompt::Quest | Prompt::Fight => {
            &[SEND, ("Esc", "close"), ("Up", "recall"), ("PgUp", "scroll"), ("Tab", "chat")]
        }
    };
    keys.iter().map(|&(key, does)| (key.into(), does)).collect()
}

fn key_name(binding: &Binding) -> String {
    match (binding.letter, binding.arrow) {
        (Some(letter), _) => letter.into(),
        (None, arrow) => arrow.map(|arrow| format!("{arrow:?}")).unwrap_or_default(),
    }
}

/// Comes before the commands in `help`.
pub fn keys(page: &mut impl Page) {
    page.line(Tone::Title, "Keys:");
    page.item("Arrows", "Take a step in a quest, or a tunnel in a lair.");
    page.item("Enter, Esc", "Open or send the input line; close it. Up recalls a line.");
    page.item("PgUp, PgDn", "Scroll the story. Ctrl-B and Ctrl-F do the same.");
    page.item("Tab", "Show all the chat, or go back.");
    page.item("Ctrl-L", "Draw the screen again.");
    page.item("screen off", "Go back to plain lines.");
}
