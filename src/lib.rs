//! Yore, a multi-user dungeon server.

mod auth;
mod driver;
mod game;
mod hub;
mod metrics;
mod model;
mod net;
mod session;
mod store;
mod view;
