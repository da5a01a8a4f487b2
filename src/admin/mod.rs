//! The host's commands. They reach a running server only through a socket in its data folder,
//! never through the game or web port.

#[cfg(unix)]
mod actions;
#[cfg(unix)]
pub mod socket;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Subcommand, Serialize, Deserialize)]
pub enum Request {
    /// List everyone who is logged in, with their address
    Who,
    /// Send a message to everyone who has notices on
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Disconnect a player, who may come back
    Kick { name: String },
    /// Stop a name from using `say` and `tell`
    Mute { name: String },
    /// Let a muted name speak again
    Unmute { name: String },
    /// Disconnect a name or an IP address, and keep it out
    Ban { name_or_address: String },
    /// Lift a ban
    Unban { name_or_address: String },
    /// List the bans and mutes
    Bans,
    /// Remove a forgotten password, so that the player can log in and register again
    ResetPassword { name: String },
    /// Delete players with their results, totals, saves and passwords
    Forget {
        /// A name, or a pattern with * and ?, as in 'bot*'
        pattern: String,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
        /// How many players the host was shown and agreed to.
        #[arg(skip)]
        agreed: Option<usize>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done(String),
    Failed(String),
    /// What `forget` would remove.
    Preview {
        text: String,
        players: usize,
    },
}
