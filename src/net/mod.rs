//! Sockets: accepting, limits, the telnet codec and the web.

mod address;
mod close;
mod descriptors;
mod listener;
pub mod telnet;
pub mod web;

pub use address::reachable_at;
pub use descriptors::DescriptorBudget;
pub use listener::Listener;
