//! Makes sure that a tell, or the end of a contest, reaches a page or is known to be lost.
//!
//! A link can die without a sign. So the page confirms such news, and until it has, the session
//! remembers what was sent and holds back further tells.

use super::Context;
use super::player::Player;
use crate::hub::Unread;
use crate::messages::Notice;
use crate::model::names::Name;

/// What has been sent to a page since its last receipt.
#[derive(Default)]
pub(super) struct Unconfirmed {
    pub tellers: Vec<Name>,
    pub ended_contests: Vec<i64>,
}

/// Call this for news that is about to be sent. `add` notes what it is.
pub(super) fn expect(player: &mut Player, cx: &Context, add: impl FnOnce(&mut Unconfirmed)) {
    if cx.is_page {
        if cx.handle.awaited_receipt().is_none() {
            player.unconfirmed = None;
        }
        add(player.unconfirmed.get_or_insert_default());
        cx.handle.ask_for_receipt();
    }
}

/// As a player leaves, tells the senders of tells that never arrived. A contest whose end did not
/// arrive is told again at the next login.
pub(super) fn return_undelivered(player: &mut Player, cx: &Context) {
    let unconfirmed = player.unconfirmed.take().filter(|_| cx.handle.awaited_receipt().is_some());
    let Unconfirmed { mut tellers, ended_contests } = *unconfirmed.unwrap_or_default();
    let mut unread = Unread::default();
    player.presence().collect(&mut unread);
    for shared in unread.notices {
        if let Notice::Told { from, .. } = &shared.notice {
            tellers.push(from.clone());
        }
    }
    for sender in tellers.iter().filter_map(|name| cx.services.hub.find(name)) {
        // This is lost only if the sender has notices off, or their inbox is full.
        let _ = sender.post(Notice::Undelivered(player.name().clone()));
    }
    for id in ended_contests {
        cx.services.contests.with(|state| state.note_told(id, player.name(), false));
    }
}
