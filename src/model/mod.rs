//! The things that Yore keeps, as plain types that several modules share. None of them touches a
//! socket or the disk.

// A new variant must not slip into an arm that was written for others.
#![warn(clippy::wildcard_enum_match_arm)]

pub mod accounts;
pub mod contests;
pub mod moderation;
pub mod names;
pub mod play;
pub mod scores;
pub mod series;
