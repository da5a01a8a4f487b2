//! `replay`: a stored game turn by turn, rebuilt from its record.

use super::context::{Answer, Context};
use super::player::{Activity, Player, Replay};
use super::spoilers;
use crate::messages::{Message, Refusal, Subject};
use crate::model::play::{Occasion, RecordStatus, StoredGame, Turn};

/// Loads a stored game, if the player may see it.
pub(super) async fn load(player: &Player, id: i64, cx: &Context) -> Result<StoredGame, Refusal> {
    let stored = cx.services.store.stored_game(id).await?;
    let StoredGame { summary, record } = stored.ok_or(Refusal::UnknownReplay)?;
    spoilers::may_see(player, &summary.player, summary.mode, cx)?;
    // A damaged record counts as missing, so that no replay shows a game that was not played.
    let mut played = cx.rebuild(&record).await?.ok_or(Refusal::UnknownReplay)?;
    played.cut_short(summary.cause);
    if played.ending() != Some(summary.cause) {
        return Err(Refusal::UnknownReplay);
    }
    Ok(StoredGame { summary, record })
}

pub(super) async fn start(player: &mut Player, id: i64, cx: &Context) -> Answer {
    let StoredGame { summary, record } = load(player, id, cx).await?;
    let replay = Replay::new(summary, record);
    let opening = replay.show(Occasion::Opening);
    player.go_to(Activity::Replaying(Box::new(replay)));
    Ok(put_in_view(player, opening))
}

/// Shows up to `count` more turns. After the last one the player is back in the lobby.
pub(super) async fn advance(player: &mut Player, count: u16, cx: &Context) -> Answer {
    let of = player.replay().ok_or(Refusal::UnknownReplay)?.summary.clone();
    // A contest on the same dungeons may have opened meanwhile.
    spoilers::may_see(player, &of.player, of.mode, cx)?;
    let replay = player.replay().ok_or(Refusal::UnknownReplay)?;
    cx.wait_to_replay(count.min(replay.record.turns())).await?;
    let mut turns = Vec::new();
    while turns.len() < count.into() && replay.game.ending().is_none() {
        turns.push(replay.next_turn());
    }
    if let Some(Turn { ending: Some(ending), .. }) = turns.last_mut() {
        if spoilers::may_reveal(of.mode, cx) {
            ending.secrets = replay.game.secrets();
        }
        ending.status = RecordStatus::Past(of.id);
        player.go_to(Activity::Lobby);
    }
    Ok(put_in_view(player, Message::Replayed { of, turns }))
}

fn put_in_view(player: &mut Player, message: Message) -> Message {
    if let (Message::Replayed { of, .. }, Some(turn)) = (&message, message.turns().last()) {
        player.in_view.subject = Subject::game(Some(&of.player), turn);
    }
    message
}
