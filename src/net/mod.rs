//! Sockets: accepting, limits, the telnet codec and the web.

mod close;
mod descriptors;
mod listener;
pub mod telnet;
pub mod web;

pub use descriptors::DescriptorBudget;
pub use listener::{Listener, reachable_at};
