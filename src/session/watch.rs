//! `watch`: follows another player live, from game to game.

use std::sync::Arc;

use super::player::{Activity, Player};
use super::{Answer, Context, spoilers};
use crate::hub::{Unread, Watching};
use crate::messages::{Message, Notice, Place, Refusal, SharedNotice, Subject};
use crate::model::names::Name;
use crate::model::play::{Mode, Occasion, Turn};

/// One player's watch on another. It lives in the watcher's `Activity`, and dropping it ends the
/// subscription to the other player's turns.
pub(super) struct Watch {
    subscription: Watching,
    /// The game that the watcher was last told they may not see.
    hidden: Option<Mode>,
}

pub(super) fn start(watcher: &mut Player, name: &Name, cx: &Context) -> Answer {
    if name == watcher.name() {
        return Err(Refusal::Yourself);
    }
    if let Activity::Watching(watch) = watcher.activity()
        && watch.player() == name
    {
        return watch.look(watcher, cx);
    }
    let allowed = |place: &Place| may_watch(watcher, name, place, cx);
    let (subscription, place) = cx.services.hub.watch(name, watcher.presence(), allowed)?;
    let watch = Watch { subscription, hidden: None };
    let message = watch.message(place);
    watcher.go_to(Activity::Watching(Box::new(watch)));
    if let Message::Watching { player, turn: Some(turn) } = &message {
        watcher.in_view.subject = Subject::game(Some(player), turn);
    }
    Ok(message)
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
            let is_news = watcher.watch()?.hidden.replace(turn.mode) != Some(turn.mode);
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

impl Watch {
    pub fn player(&self) -> &Name {
        &self.subscription.presence.name
    }

    pub fn look(&self, watcher: &Player, cx: &Context) -> Answer {
        let place = self.subscription.presence.place();
        if self.is_unwanted(watcher.name()) {
            return Err(Refusal::Ignored);
        }
        may_watch(watcher, self.player(), &place, cx)?;
        Ok(self.message(place))
    }

    /// Returns false if the watched player is only watching too. Otherwise two players could watch
    /// each other and never be disconnected for being idle.
    pub fn has_something_to_wait_for(&self) -> bool {
        !matches!(self.subscription.presence.place(), Place::Watching(_))
    }

    /// Returns whether the watched player now ignores the watcher.
    fn is_unwanted(&self, watcher: &Name) -> bool {
        self.subscription.presence.ignores(watcher)
    }

    pub fn collect(&mut self, unread: &mut Unread) {
        self.subscription.turns.collect(unread);
    }

    fn message(&self, place: Place) -> Message {
        let turn = match place {
            Place::Playing(mode, view) => Some(Turn {
                occasion: Occasion::Look,
                mode,
                events: Vec::new(),
                view,
                ending: None,
                walk: None,
                is_passing: false,
            }),
            Place::Lobby | Place::Watching(_) | Place::Replaying => None,
        };
        Message::Watching { player: self.player().clone(), turn }
    }
}
