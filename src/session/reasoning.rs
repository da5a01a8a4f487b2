//! `hint` and `review`.

use super::context::{Answer, Context};
use super::player::{FinishedLair, Player};
use super::{next_step, replay, spoilers};
use crate::game::lair::{Hint, Review};
use crate::game::{Kind, View};
use crate::messages::{Message, Refusal, ShownGame, Subject};
use crate::model::play::{Mode, Occasion, StoredGame, Turn};

pub(super) fn hint(player: &mut Player) -> Answer {
    let playing = player.playing()?;
    let hint = match (playing.mode, playing.game.view()) {
        (Mode::Practice(_), View::Lair(view)) => Hint::of(&view),
        _ => None,
    };
    let hint = hint.ok_or(Refusal::PracticeOnly)?;
    player.in_view.subject = Subject::Hint(Box::new(hint.clone()));
    Ok(Message::Hint(hint))
}

/// Reviews the stored lair with this id. With no id, it reviews the last lair that the player
/// finished in this connection.
pub(super) async fn review(player: &mut Player, id: Option<i64>, cx: &Context) -> Answer {
    let FinishedLair { record, mode, cause } = match id {
        Some(id) => {
            let StoredGame { summary, record } = replay::load(player, id, cx).await?;
            FinishedLair { record, mode: summary.mode, cause: summary.cause }
        }
        None => {
            let lair = player.past.last_lair.as_deref().ok_or(Refusal::NoLastLair)?;
            if lair.mode.contest().is_some() {
                spoilers::may_see(player, player.name(), lair.mode, cx)?;
            }
            lair.clone()
        }
    };
    if record.kind() != Kind::Lair {
        return Err(Refusal::NotALair);
    }
    let mut game = cx.rebuild(&record).await?.ok_or(Refusal::UnknownReplay)?;
    game.cut_short(cause);
    let mut last_turn = Turn::new(Occasion::Look, mode, Vec::new(), &game);
    if let Some(ending) = &mut last_turn.ending
        && spoilers::may_reveal(mode, cx)
    {
        ending.secrets = game.secrets();
    }
    cx.wait_to_replay(2 * record.turns()).await?;
    player.past.next_step = player.past.last.map(|last| next_step::after_review(last.mode));
    let review = Review::of(&record);
    let shown =
        ShownGame { player: None, last_turn: last_turn.clone(), review: Some(review.clone()) };
    player.in_view.subject = Subject::Game(Box::new(shown));
    Ok(Message::Review { review, last_turn })
}
