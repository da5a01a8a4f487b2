//! What is stored about a player, apart from their games.

mod account;
mod device;

pub use account::{Account, PasswordHash, PlayerRow, Progress, StoredSave, Visit};
pub use device::Device;
