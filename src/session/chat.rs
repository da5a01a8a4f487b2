//! `who`, `say` and `tell`, and what a player hears of others.

use std::sync::Arc;

use super::player::{Activity, Player};
use super::{Answer, Context};
use crate::model::{Message, Name, Notice, Refusal, SharedNotice};

/// With its heading, count and prompt, this fits a screen of 24 lines.
const WHO_ROWS: usize = 18;

pub(super) fn who(cx: &Context) -> Message {
    let (first, others) = cx.services.hub.first_players(WHO_ROWS);
    let listed = first.iter().map(|player| (player.name.clone(), player.place())).collect();
    Message::Who { listed, others }
}

pub(super) fn say(player: &Player, text: String, cx: &Context) -> Answer {
    let hub = &cx.services.hub;
    hub.check_may_speak(player.presence())?;
    hub.broadcast(Notice::Said { from: player.name().clone(), text: text.clone() });
    Ok(Message::Said(text))
}

pub(super) fn tell(player: &Player, to: &Name, text: String, cx: &Context) -> Answer {
    if to == player.name() {
        return Err(Refusal::Yourself);
    }
    let hub = &cx.services.hub;
    let listener = hub.find(to).ok_or_else(|| Refusal::NotOnline(to.clone()))?;
    hub.check_may_speak(player.presence())?;
    listener.post(Notice::Told { from: player.name().clone(), text: text.clone() })?;
    Ok(Message::Told(listener.name.clone(), text))
}

pub(super) fn reply(player: &Player, text: String, cx: &Context) -> Answer {
    tell(player, player.last_teller.as_ref().ok_or(Refusal::NobodyToReplyTo)?, text, cx)
}

/// What the player gets of a notice: all of it, another in its place, or nothing.
pub(super) fn filter_notice(
    player: &mut Player,
    shared: Arc<SharedNotice>,
    cx: &Context,
) -> Option<Arc<SharedNotice>> {
    match &shared.notice {
        Notice::Said { from, .. } if from == player.name() => return None,
        Notice::Turn { player: watched, turn }
            if player.may_see(turn.mode, cx.services.clock.today()).is_err() =>
        {
            let is_news = player.watch()?.hide(turn.mode);
            return is_news.then(|| SharedNotice::new(Notice::HiddenDaily(watched.clone())));
        }
        Notice::Told { from, .. } => player.last_teller = Some(from.clone()),
        Notice::Left(_) => player.go_to(Activity::Lobby),
        _ => {}
    }
    Some(shared)
}
