//! The turns of a game in play.

use super::context::{Answer, Context};
use super::player::Player;
use super::{ending, menu};
use crate::game::{Action, Cause, View};
use crate::messages::{Message, Subject};
use crate::model::play::{Occasion, Turn};
use crate::model::scores::League;

/// Takes one turn.
pub(super) async fn act(player: &mut Player, action: Action, cx: &Context) -> Answer {
    let (playing, _) = player.playing_mut()?;
    let turn = playing.play(action)?;
    finish_turn(player, turn, cx).await
}

pub(super) async fn abandon(player: &mut Player, cx: &Context) -> Answer {
    let (playing, _) = player.playing_mut()?;
    playing.game.cut_short(Cause::Abandoned);
    let turn = playing.turn(Occasion::Abandoned, Vec::new());
    finish_turn(player, turn, cx).await
}

pub(super) fn map(player: &mut Player) -> Answer {
    Ok(match player.playing()?.game.view() {
        View::Lair(view) => Message::Notes { view, is_drawn: true },
        View::Quest(view) => Message::Searched(view),
    })
}

pub(super) fn describe(player: &mut Player) -> Answer {
    Ok(match player.playing()?.game.view() {
        View::Lair(view) => Message::Notes { view, is_drawn: false },
        View::Quest(view) => Message::Described(view),
    })
}

/// Shows a turn to the watchers, and finishes the game if it was the last. A contest's game first
/// goes to its contest, which refuses the move if it is over.
pub(super) async fn finish_turn(player: &mut Player, turn: Turn, cx: &Context) -> Answer {
    let is_by_bot = player.league == League::Bots && turn.occasion.action().is_some();
    let (playing, presence) = player.playing_mut()?;
    if is_by_bot {
        playing.league = League::Bots;
    }
    if let Some(entry) = playing.entry {
        let game = playing.to_save();
        let end = playing.game.ending();
        let has_counted =
            cx.services.contests.with(|state| state.play(entry, &presence.name, game, end));
        if !has_counted {
            let last_turn = Box::pin(ending::leave_ended_game(player, cx)).await;
            return Ok(match last_turn {
                Some(turn) => Message::Turn(turn),
                None => menu::show(player, None, cx),
            });
        }
    }
    if turn.ending.is_some() {
        return Box::pin(ending::finish_game(player, turn, cx)).await.map(Message::Turn);
    }
    presence.show(&turn);
    player.in_view.subject = Subject::Nothing;
    // After a stop, the same key or tap would mean something else.
    if turn.is_stop() {
        player.count_stop();
    }
    Ok(Message::Turn(turn))
}
