//! The names of players and of their groups.

mod group;
mod look_alikes;
mod name;

pub use group::Group;
pub use look_alikes::LookAlikes;
pub use name::{BadName, Name};
