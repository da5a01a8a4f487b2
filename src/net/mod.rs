//! Sockets: accepting, limits, the telnet codec and the web.

mod descriptors;
mod doorway;
mod listener;
pub mod telnet;
pub mod web;

pub use descriptors::Budget;
pub use listener::{Listener, reachable_at};
