//! JSON mode writes one compact object on each line. These types are the protocol. They are kept
//! apart from the server's own types, so that neither changes by accident with the other.

#![warn(clippy::wildcard_enum_match_arm)]

mod contest;
mod error;
mod game;
mod notice;
mod object;
mod reasoning;
mod reply;
mod scores;

pub use notice::{closing, notices};
pub use reply::{reply, screen_word};
pub use scores::WireSummary;

use serde::Serialize;

use crate::model::play::SaveStatus;

fn line(object: impl Serialize) -> Vec<u8> {
    super::written(|out| {
        // Only a failing writer or a map with keys that are not strings could fail.
        let _ = serde_json::to_writer(&mut *out, &object);
        out.push(b'\n');
    })
}

/// Returns the `saved` field, which is left out if there was nothing to save.
fn saved(status: SaveStatus) -> Option<bool> {
    match status {
        SaveStatus::NothingToSave => None,
        SaveStatus::OnDisk => Some(true),
        SaveStatus::InMemoryOnly => Some(false),
    }
}
