//! Decides which of a player's waiting notices they are shown.

use std::sync::Arc;

use super::context::Context;
use super::player::{Activity, Player};
use super::{menu, receipts, watch};
use crate::hub::Unread;
use crate::messages::{ContestNews, Notice, SharedNotice};
use crate::model::scores::League;

pub(super) fn take(player: &mut Player, cx: &Context) -> Unread {
    let Unread { missed, notices: waiting } = player.take_unread();
    let shown = waiting.into_iter().filter_map(|shared| receive(player, shared, cx));
    let mut notices: Vec<_> = shown.collect();
    if let Some(notice) = new_daily_run(player, cx) {
        notices.push(notice);
    }
    Unread { missed, notices }
}

/// A page shows the state of the daily run on its buttons, so it must hear when the day changes.
fn new_daily_run(player: &mut Player, cx: &Context) -> Option<Arc<SharedNotice>> {
    if !cx.is_page || player.daily.day_shown == cx.services.clock.today() {
        return None;
    }
    player.note_date(cx);
    if player.in_view.menu().is_some() {
        menu::refresh(player, cx);
    }
    matches!(player.activity(), Activity::Lobby).then(|| SharedNotice::new(Notice::NewDailyRun))
}

/// Acts on a notice. Returns it, another to show in its place, or `None` if the player should see
/// nothing.
fn receive(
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
            receipts::expect(&mut player.unconfirmed, cx, |sent| sent.tellers.push(from.clone()));
            Some(shared)
        }
        Notice::Turn { .. } | Notice::Paused(_) | Notice::Left(_) => {
            watch::follow(player, shared, cx)
        }
        Notice::Contest(news) => is_wanted(news, player, cx).then_some(shared),
        _ => Some(shared),
    }
}

fn is_wanted(news: &ContestNews, player: &Player, cx: &Context) -> bool {
    match news {
        // An entrant hears of the cancellation from `contest_news` instead.
        ContestNews::Withdrawn { entrants } => !entrants.contains(player.name()),
        // A person hears of an opening only if they may enter. A script hears of every one.
        ContestNews::Opened(status) if player.league == League::People => {
            let status = cx.services.contests.status(status.contest.id, Some(player.name()));
            status.is_none_or(|status| status.is_invited)
        }
        ContestNews::EntryClosed(status) => {
            let status = cx.services.contests.status(status.contest.id, Some(player.name()));
            player.league == League::People
                && status.is_some_and(|status| status.is_invited && status.own.is_none())
        }
        _ => true,
    }
}
