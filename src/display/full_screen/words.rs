//! Holds the words that only the full screen uses.

use super::keys::KeyWarning;
use super::move_keys::MoveKey;
use crate::display::keyboard::Loss;
use crate::messages::Prompt;
use crate::view::page::{Page, Tone};
use crate::view::text::{self, Count};

pub const WELCOME: &str = "This is the full screen. `screen off` goes back to plain lines.";
pub const CLOSED_LINE: &str = "Keys make moves. Press Enter to type a command or to chat.";
pub const SOME_CHAT: &str = "Tab shows all the chat";
pub const ALL_CHAT: &str = "Chat";
pub const NO_CHAT: &str = "No chat yet. Type: say hello";

pub const MAP_LEGEND: [&str; 8] = [
    "    H  Hero",
    "    M  monster",
    "    F  farmer",
    "    P  potion",
    "m f p  done with",
    "    .  searched",
    "    *  just walked",
    "    #  not searched",
];

pub fn cave_legend(is_revealed: bool, has_advice: bool) -> &'static str {
    match (is_revealed, has_advice) {
        (false, false) => {
            "<N> here, [N] seen, N? new, (N) round the back, d draft, w wings, s smoke"
        }
        (false, true) => {
            "<N> here, *N* the best bet, (N) round the back, d draft, w wings, s smoke"
        }
        (true, false) => "<N> here, [N] seen, (N) round the back, G gold, P pit, B bats, D dragon",
        (true, true) => "<N> here, *N* was safer, !N! was riskier, G gold, P pit, B bats, D dragon",
    }
}

/// Returns the prompt. The quest's are shortened, because they would leave no room to type.
pub fn prompt(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Quest => "quest> ",
        Prompt::Fight => "fight> ",
        _ => text::prompt(prompt),
    }
}

pub fn too_small(columns: u16, rows: u16) -> String {
    format!(
        "This window is {columns}x{rows}. Make it 80x24 or more. To play in plain lines, type: \
         screen off"
    )
}

pub fn more_below(rows: usize) -> Option<String> {
    (rows > 0).then(|| format!("PgDn: {}", Count(rows, "more row")))
}

pub fn warning(warning: &KeyWarning) -> &'static str {
    match warning {
        KeyWarning::Dead => {
            "Things have changed, so that key did nothing. Let go of it for a moment."
        }
        KeyWarning::Refused(refusal) => text::explain_press(refusal),
        KeyWarning::NoTunnel => "No tunnel leads that way.",
        KeyWarning::Covered => "The game was out of view, so that key only brought it back.",
        KeyWarning::Pasted => "Pasted text is not sent until you press Enter. Esc drops it.",
        KeyWarning::Lost(Loss::LineFull) => "The line is full: it holds 1024 bytes.",
        KeyWarning::Lost(Loss::NotUtf8) => {
            "That key was not understood. Set your terminal to UTF-8."
        }
        KeyWarning::Interrupted => "Press Ctrl-C again to leave Yore.",
    }
}

/// One item in the list of keys above the input line.
pub struct KeyUse {
    pub key: String,
    pub does: &'static str,
}

/// Lists each key that is of use now, with what it does.
pub fn keys_open(
    prompt: Prompt,
    moves: &[MoveKey],
    is_line_open: bool,
    is_scene_covered: bool,
) -> Vec<KeyUse> {
    const SEND: (&str, &str) = ("Enter", "send");
    const LEAVE: (&str, &str) = ("Ctrl-C twice", "leave");
    let keys: &[_] = match prompt {
        _ if is_scene_covered => &[("PgUp PgDn", "or [Ctrl-B Ctrl-F] scroll"), ("Esc", "back")],
        _ if !is_line_open => {
            let open = moves.iter().filter(|choice| choice.is_allowed);
            let uses = open.map(|choice| KeyUse { key: key_name(choice), does: choice.line });
            return uses.chain([KeyUse { key: "?".into(), does: "help" }]).collect();
        }
        Prompt::Code | Prompt::Name | Prompt::Password => &[SEND, LEAVE],
        Prompt::Replay => {
            &[("Enter", "next turn, or send"), ("PgUp", "scroll"), ("Tab", "chat"), LEAVE]
        }
        Prompt::Dragon => {
            &[("r Enter", "run"), ("c Enter", "cast"), ("h Enter", "hide"), ("Tab", "chat")]
        }
        Prompt::Lobby | Prompt::Watch => {
            &[SEND, ("Up", "recall"), ("PgUp", "scroll"), ("Tab", "chat"), LEAVE]
        }
        Prompt::Lair | Prompt::Quest | Prompt::Fight => {
            &[SEND, ("Esc", "close"), ("Up", "recall"), ("PgUp", "scroll"), ("Tab", "chat")]
        }
    };
    keys.iter().map(|&(key, does)| KeyUse { key: key.into(), does }).collect()
}

fn key_name(key: &MoveKey) -> String {
    match (key.letter, key.arrow) {
        (Some(letter), _) => letter.into(),
        (None, Some(arrow)) => format!("{arrow:?}"),
        (None, None) => String::new(),
    }
}

/// Writes the list of keys that comes before the commands in `help`.
pub fn keys(page: &mut impl Page) {
    page.line(Tone::Title, "Keys:");
    page.item("Arrows", "Take a step in a quest, or a tunnel in a lair.");
    page.item("Enter, Esc", "Open the input line, or send it; close it. Up recalls a line.");
    page.item("PgUp, PgDn", "Scroll the story. Ctrl-B and Ctrl-F do the same.");
    page.item("Tab", "Show all the chat, or go back.");
    page.item("Ctrl-L", "Draw the screen again.");
    page.item("screen off", "Go back to plain lines.");
}
