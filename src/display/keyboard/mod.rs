//! Turns a terminal's bytes into keys, and keys into an edited line.
//!
//! This is needed wherever the server echoes what is typed: in the full screen, by SSH in lines,
//! and for a telnet that sends each key at once. Nothing here reads a clock.

mod editor;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod keys;
#[cfg(test)]
mod tests;

pub use editor::{Editor, Loss};
pub use keys::{Arrow, Key, KeyReader};
