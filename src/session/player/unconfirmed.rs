//! The news that a page has yet to confirm.

use crate::model::names::Name;

/// What has been sent to a page since its last receipt. `receipts` adds to it, and acts on what is
/// left when the player leaves.
#[derive(Default)]
pub struct Unconfirmed {
    pub tellers: Vec<Name>,
    pub ended_contests: Vec<i64>,
}
