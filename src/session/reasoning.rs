//! `hint` and `review`.

use super::player::Player;
use super::{Answer, Context, replay};
use crate::game::{Game, Kind};
use crate::model::{Message, Mode, Refusal};

pub(super) fn hint(player: &mut Player) -> Answer {
    let (playing, _) = player.playing()?;
    let hint = match playing.mode {
        Mode::Practice(_) => playing.game.hint(),
        Mode::Ranked | Mode::Series(_) => None,
    };
    hint.map(Message::Hint).ok_or(Refusal::PracticeOnly)
}

/// Of a stored lair, or else of the last one that the player finished in this connection.
pub(super) async fn review(player: &Player, id: Option<i64>, cx: &Context) -> Answer {
    let (record, cause) = match id {
        Some(id) => replay::load(player, id, cx).await.map(|(of, record)| (record, of.cause))?,
        None => player.last_lair.as_deref().cloned().ok_or(Refusal::NoLastLair)?,
    };
    if record.kind() != Kind::Lair {
        return Err(Refusal::NotALair);
    }
    cx.wait_to_replay(record.turns()).await?;
    Ok(Message::Review { steps: Game::review(&record), cause, turns: record.turns() })
}
