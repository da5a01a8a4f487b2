//! Makes sure that a tell, or the end of a contest, reaches a page or is known to be lost.
//!
//! A link can die without a sign. So the page confirms such news, and until it has, the session
//! remembers what was sent and holds back further tells.

use super::context::Context;
use super::player::{Player, Unconfirmed};
use crate::hub::Unread;
use crate::messages::Notice;

/// Call this for news that is about to be sent. `add` notes what it is.
pub(super) fn expect(
    unconfirmed: &mut Option<Box<Unconfirmed>>,
    cx: &Context,
    add: impl FnOnce(&mut Unconfirmed),
) {
    if !cx.is_page {
        return;
    }
    if cx.handle.awaited_receipt().is_none() {
        *unconfirmed = None;
    }
    add(unconfirmed.get_or_insert_default());
    cx.handle.ask_for_receipt();
}

/// As a player leaves, tells the senders of tells that never arrived. A contest whose end did not
/// arrive is told again at the next login.
pub(super) fn return_undelivered(player: &mut Player, cx: &Context) {
    let Unconfirmed { mut tellers, ended_contests } = match player.unconfirmed.take() {
        Some(unconfirmed) if cx.handle.awaited_receipt().is_some() => *unconfirmed,
        _ => Unconfirmed::default(),
    };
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
