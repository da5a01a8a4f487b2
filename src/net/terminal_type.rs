//! Works out what a terminal can do from its name, which must be in lower case.

/// A terminal whose name contains one of these shows ANSI colour.
const COLOR_TERMINALS: &[&str] = &[
    "ansi",
    "color",
    "xterm",
    "screen",
    "tmux",
    "linux",
    "rxvt",
    "putty",
    "vtnt",
    "cygwin",
    "alacritty",
    "kitty",
    "foot",
    "wezterm",
    "konsole",
];
/// These clients show colour too, but have an input line of their own.
const MUD_CLIENTS: &[&str] = &["tintin", "tinyfugue", "mudlet", "mush"];

/// These are bits of the MUD Terminal Type Standard (MTTS).
const ANSI_COLOR: u32 = 1;
const SCREEN_READER: u32 = 64;

/// Returns the bit field with which a MUD client ends its list of names.
pub fn mtts(name: &str) -> Option<u32> {
    name.strip_prefix("mtts ")?.parse().ok()
}

pub fn has_screen_reader(name: &str) -> bool {
    mtts(name).is_some_and(|bits| bits & SCREEN_READER != 0)
}

pub fn has_color(name: &str) -> bool {
    if let Some(bits) = mtts(name) {
        return bits & ANSI_COLOR != 0;
    }
    let is_mono = name.ends_with("-m") || name.ends_with("-mono");
    !is_mono && (has_part(name, COLOR_TERMINALS) || has_part(name, MUD_CLIENTS))
}

/// Returns whether the terminal is known to move its cursor when told to.
pub fn suits_full_screen(name: &str) -> bool {
    (has_part(name, COLOR_TERMINALS) || name.starts_with("vt")) && !has_part(name, MUD_CLIENTS)
}

fn has_part(name: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| name.contains(part))
}
