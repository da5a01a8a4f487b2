//! Yore is a multi-user dungeon server: two games, a lobby and shared leaderboards, played by
//! telnet, by SSH, by script or in a browser.
//!
//! Most hosts run the `yore` program. This library only starts and stops a server:
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let data = folder.path().display();
//! let settings = format!("[server]\nlisten = '127.0.0.1:0'\ndata = '{data}'").parse()?;
//! let server = yore_mud::Server::start(&settings).await?;
//! assert_ne!(server.address().port(), 0);
//! server.stop().await;
//! # Ok(())
//! # }
//! ```
//!
//! `docs/architecture.md` is the guide to what is inside.

mod admin;
mod auth;
mod bench;
mod cli;
mod clock;
mod command;
mod config;
mod connection;
mod contest;
mod game;
mod hub;
mod keyboard;
mod look_alikes;
mod metrics;
mod model;
mod net;
mod pacing;
mod refusal_log;
mod server;
mod services;
mod session;
mod store;
mod view;

pub use cli::main;
pub use config::{Settings, SettingsError};
pub use server::{Server, StartError};

/// The fuzz targets' way in. Only `cargo fuzz` builds it.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::connection::checks::check_session;
    pub use crate::keyboard::checks::check_keyboard;
    pub use crate::net::telnet::checks::check_codec;
}
