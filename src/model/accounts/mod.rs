//! What is stored about a player, apart from their games.

mod account;
mod device;

pub use account::{
    Account, HostControls, PasswordHash, PlayerRow, Progress, Sanction, StoredSave, Visit,
};
pub use device::Device;
