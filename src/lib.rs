//! Yore, a multi-user dungeon server.

mod game;
