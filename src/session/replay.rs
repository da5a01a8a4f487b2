//! `replay`: a stored game turn by turn, rebuilt from its record.

use super::player::{Activity, Player};
use super::{Answer, Context, spoilers};
use crate::game::{Cause, Game, Record};
use crate::messages::{Message, Refusal, Subject};
use crate::model::play::{Occasion, RecordStatus, Summary, Turn};

/// A stored game that a player is stepping through. It lives in the player's `Activity` until the
/// last turn is shown or they leave.
pub(super) struct Replay {
    summary: Summary,
    record: Record,
    /// The game as it stood after the last turn that was shown.
    game: Game,
}

/// Loads a stored game, if the player may see it.
pub(super) async fn load(
    player: &Player,
    id: i64,
    cx: &Context,
) -> Result<(Summary, Record), Refusal> {
    let stored = cx.services.store.stored_game(id).await?;
    let (summary, record) = stored.ok_or(Refusal::UnknownReplay)?;
    spoilers::may_see(player, &summary.player, summary.mode, cx)?;
    // A damaged record counts as missing, so that no replay shows a game that was not played.
    let mut played = cx.rebuild(&record).await?.ok_or(Refusal::UnknownReplay)?;
    played.cut_short(summary.cause);
    if played.ending() != Some(summary.cause) {
        return Err(Refusal::UnknownReplay);
    }
    Ok((summary, record))
}

pub(super) async fn start(player: &mut Player, id: i64, cx: &Context) -> Answer {
    let (summary, record) = load(player, id, cx).await?;
    let game = Game::start_of(&record);
    let replay = Replay { summary, record, game };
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

impl Replay {
    pub fn look(&self) -> Message {
        self.show(Occasion::Look)
    }

    fn show(&self, occasion: Occasion) -> Message {
        let turn = Turn::new(occasion, self.summary.mode, Vec::new(), &self.game);
        Message::Replayed { of: self.summary.clone(), turns: vec![turn] }
    }

    /// Plays the next turn. If the record has no more, the game was abandoned or ran out of time.
    fn next_turn(&mut self) -> Turn {
        let action = self.record.action(self.game.record().turns());
        let played = action.and_then(|action| Some((action, self.game.play(action).ok()?)));
        let (occasion, events) = match played {
            Some((action, events)) => (Occasion::Played(action), events),
            None => {
                self.game.cut_short(self.summary.cause);
                let is_late = self.summary.cause == Cause::Time;
                (if is_late { Occasion::OutOfTime } else { Occasion::Abandoned }, Vec::new())
            }
        };
        Turn::new(occasion, self.summary.mode, events, &self.game)
    }
}
