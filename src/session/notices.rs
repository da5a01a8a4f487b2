//! Decides which of a player's waiting notices they are shown.

use std::sync::Arc;

use super::player::Player;
use super::{Context, receipts, watch};
use crate::hub::Unread;
use crate::model::{ContestNews, Notice, SharedNotice};

pub(super) fn take(player: &mut Player, cx: &Context) -> Unread {
    let Unread { missed, notices } = player.take_unread();
    let notices = notices.into_iter().filter_map(|shared| filter(player, shared, cx)).collect();
    Unread { missed, notices }
}

/// Returns the notice, another to show in its place, or `None` if the player should see nothing.
fn filter(
    player: &mut Player,
    shared: Arc<SharedNotice>,
    cx: &Context,
) -> Option<Arc<SharedNotice>> {
    match &shared.notice {
        Notice::Said { from, .. } if from == player.name() => None,
        Notice::Said { from, .. } | Notice::Told { from, .. }
            if player.presence().ignores(from) =>
        {
            None
        }
        Notice::Told { from, .. } => {
            player.last_teller = Some(Box::new(from.clone()));
            receipts::expect(player, cx, |sent| sent.tellers.push(from.clone()));
            Some(shared)
        }
        Notice::Turn { .. } | Notice::Paused(_) | Notice::Left(_) => {
            watch::follow(player, shared, cx)
        }
        // An entrant hears of the cancellation from `contest_news` instead.
        Notice::Contest(news) if matches!(**news, ContestNews::Withdrawn) => {
            player.contest_known.is_none().then_some(shared)
        }
        _ => Some(shared),
    }
}
