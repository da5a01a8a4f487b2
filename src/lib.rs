//! Yore, a multi-user dungeon server.

mod game;
mod model;
mod session;
mod view;
