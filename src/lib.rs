//! Yore is a multi-user dungeon server: two games, a lobby and shared leaderboards, played by
//! telnet, by SSH, by script or in a browser.
//!
//! Most hosts run the `yore` program. Another program can start and stop a server of its own:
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
//! # The modules
//!
//! One task serves each connection, and a typed move passes through these modules in turn:
//!
//! 1. `net` accepts telnet, SSH and WebSocket clients, and serves the web pages.
//! 2. `connection` is the task's loop. It reads a command, applies it and shows the answer.
//! 3. `display` turns a line, a key or a tap into a command, and an answer into bytes.
//! 4. `command` has the table of commands, from which parsing, help and buttons all come.
//! 5. `session` is one player's state machine. It applies a command and returns a message.
//! 6. `game` has the rules of the lair and the quest, and does no I/O.
//! 7. `view` puts a message into words or JSON, and describes the map and the buttons.
//!
//! All sessions share these, which `services` holds together:
//!
//! - `hub` knows who is online, and carries chat and watched games.
//! - `contest` has the rules of contests.
//! - `store` keeps players, results and saves in SQLite, and the leaderboards in memory.
//! - `auth` checks passwords and the pages' resume tokens.
//! - `metrics` has the figures for Prometheus.
//!
//! The rest surround the server:
//!
//! - `cli` is the command line, with the load tester.
//! - `config` reads the settings.
//! - `server` starts and stops all the parts.
//! - `admin` carries out the host's commands, and serves the host's page.
//! - `backups` makes a backup each day.
//!
//! Three modules have only what the others need in common:
//!
//! - `model` has the things that Yore keeps, such as names, saves and boards.
//! - `messages` has what a session says, before it is put into words.
//! - `tools` has the clock, a rate limiter and the like.
//!
//! `docs/architecture.md` follows a line, a key, a tap, a login, a host's click and a
//! contest's end through the code. It also has a glossary.

// clippy.toml has the names and the methods.
#![cfg_attr(
    not(any(test, fuzzing)),
    warn(
        clippy::disallowed_methods,
        clippy::disallowed_names,
        clippy::match_bool,
        clippy::semicolon_if_nothing_returned
    )
)]

mod admin;
mod auth;
mod backups;
mod cli;
mod command;
mod config;
mod connection;
mod contest;
mod display;
mod game;
mod hub;
mod messages;
mod metrics;
mod model;
mod net;
mod server;
mod services;
mod session;
mod store;
mod tools;
mod view;

pub use cli::main;
pub use config::{Settings, SettingsError};
pub use server::{Server, StartError};

/// The fuzz targets' way in. Only `cargo fuzz` builds it.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::connection::fuzzing::check_session;
    pub use crate::display::keyboard::fuzzing::check_keyboard;
    pub use crate::net::telnet::fuzzing::check_codec;
}
