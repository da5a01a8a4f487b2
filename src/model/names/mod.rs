//! The names by which players are known, singly or as a group.

mod group;
mod look_alikes;
mod name;

pub use group::Group;
pub use look_alikes::LookAlikes;
pub use name::{BadName, Name};
