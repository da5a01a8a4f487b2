//! `watch`: follows another player live, from game to game.

use std::sync::Arc;

use super::context::{Answer, Context};
use super::player::{Activity, Player, Watch};
use super::spoilers;
use crate::hub::NewWatch;
use crate::messages::{Message, Notice, Place, Refusal, SharedNotice, Subject};
use crate::model::names::Name;

pub(super) fn start(watcher: &mut Player, name: &Name, cx: &Context) -> Answer {
    if name == watcher.name() {
        return Err(Refusal::Yourself);
    }
    if let Activity::Watching(watch) = watcher.activity()
        && watch.player() == name
    {
        return look(watch, watcher, cx);
    }
    let allowed = |place: &Place| may_watch(watcher, name, place, cx);
    let NewWatch { subscription, place } =
        cx.services.hub.watch(name, watcher.presence(), allowed)?;
    let watch = Watch::new(subscription);
    let message = watch.message(place);
    watcher.go_to(Activity::Watching(Box::new(watch)));
    if let Message::Watching { player, turn: Some(turn) } = &message {
        watcher.in_view.subject = Subject::game(Some(player), turn);
    }
    Ok(message)
}

/// Shows the watched player's game as it now stands, if the watcher may still see it.
pub(super) fn look(watch: &Watch, watcher: &Player, cx: &Context) -> Answer {
    let place = watch.place();
    if watch.is_unwanted(watcher.name()) {
        return Err(Refusal::Ignored);
    }
    may_watch(watcher, watch.player(), &place, cx)?;
    Ok(watch.message(place))
}

/// Acts on a notice about the watched player, and returns what the watcher is shown of it.
pub(super) fn follow(
    watcher: &mut Player,
    shared: Arc<SharedNotice>,
    cx: &Context,
) -> Option<Arc<SharedNotice>> {
    // A notice may have been on its way when the watch ended.
    let Activity::Watching(watch) = watcher.activity() else { return None };
    match &shared.notice {
        Notice::Turn { player, .. } if watch.is_unwanted(watcher.name()) => {
            watcher.go_to(Activity::Lobby);
            Some(SharedNotice::new(Notice::ShutOut(player.clone())))
        }
        Notice::Turn { player, turn }
            if spoilers::may_see(watcher, player, turn.mode, cx).is_err() =>
        {
            watcher.in_view.subject = Subject::Nothing;
            let is_news = watcher.watch()?.note_hidden(turn.mode);
            is_news.then(|| SharedNotice::new(Notice::Hidden(player.clone())))
        }
        Notice::Turn { player, turn } => {
            watcher.in_view.subject = Subject::game(Some(player), turn);
            Some(shared)
        }
        Notice::Left(_) => {
            watcher.go_to(Activity::Lobby);
            Some(shared)
        }
        // The player has paused their game.
        _ => {
            watcher.in_view.subject = Subject::Nothing;
            Some(shared)
        }
    }
}

fn may_watch(watcher: &Player, player: &Name, place: &Place, cx: &Context) -> Result<(), Refusal> {
    match place {
        Place::Playing(mode, _) => spoilers::may_see(watcher, player, *mode, cx),
        Place::Lobby | Place::Watching(_) | Place::Replaying => Ok(()),
    }
}
