//! Keys, wherever the server echoes them: in the full screen, by SSH in lines, and from a telnet
//! that sends each key at once.
//!
//! All three share one [`KeyReader`] and one [`Editor`]. Nothing here reads a clock: each call
//! that needs the time is told it.

#[cfg(any(test, fuzzing))]
pub mod checks;
mod editor;
mod in_full_screen;
mod in_lines;
mod keys;
#[cfg(test)]
mod tests;

pub use editor::Editor;
pub use in_full_screen::{FullScreenKeys, Situation};
pub use in_lines::{Echo, press_in_lines};
pub use keys::{Key, KeyReader};

use crate::command::Command;
use crate::model::Line;
use crate::view::Navigation;

/// What a key asks for. It has no `Debug` outside tests, since it may hold a password.
#[cfg_attr(any(test, fuzzing), derive(Debug, PartialEq))]
pub enum Request {
    Line(Line),
    /// A control's command, and how it would be typed.
    Move(Command, &'static str),
    Navigate(Navigation),
    TooLong,
    Redraw,
    Interrupt,
    Quit,
}
