//! Puts a player into a game, whether it is new or resumed.

use super::context::Context;
use super::player::{Activity, Player, Playing};
use crate::game::Kind;
use crate::messages::{Message, Refusal};
use crate::model::play::{Occasion, Slot, Turn};

/// Refuses a new game whose save and result the store could not take.
pub(super) fn check_may_begin(
    player: &mut Player,
    slot: Slot,
    cx: &Context,
) -> Result<(), Refusal> {
    if player.paused.newer.contains(&slot) {
        return Err(Refusal::NewerSave);
    }
    if cx.services.store.is_full() {
        return Err(Refusal::StorageFull);
    }
    player.account.check_may_store(cx)
}

pub(super) fn begin(player: &mut Player, playing: Playing) -> Message {
    let turn = open(player, playing, Occasion::Opening);
    let is_lair = turn.view.kind() == Kind::Lair;
    let is_familiar = is_lair && player.past.knows_lair_story;
    if is_lair {
        player.past.knows_lair_story = true;
    }
    Message::Opening { turn, is_familiar }
}

pub(super) fn resume(player: &mut Player, playing: Playing) -> Message {
    Message::Turn(open(player, playing, Occasion::Resumed))
}

fn open(player: &mut Player, playing: Playing, occasion: Occasion) -> Turn {
    let turn = playing.turn(occasion, Vec::new());
    player.past.next_step = None;
    player.go_to(Activity::Playing(Box::new(playing)));
    player.presence().show(&turn);
    turn
}
