//! Sockets: accepting, limits, the telnet codec, SSH and the web.

mod address;
mod close;
mod descriptors;
mod line_reader;
mod listener;
pub mod ssh;
pub mod telnet;
mod terminal_type;
pub mod web;

pub use address::reachable_at;
pub use descriptors::DescriptorBudget;
pub use listener::Listener;
