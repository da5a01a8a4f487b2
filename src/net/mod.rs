//! Serves clients over the network, by telnet, SSH or HTTP.

mod address;
mod close;
mod descriptors;
mod line_reader;
mod listener;
pub mod ssh;
pub mod telnet;
mod terminal_type;
pub mod web;

pub use address::{Addresses, JoinCache, reachable_at};
pub use descriptors::DescriptorBudget;
pub use listener::Listener;
