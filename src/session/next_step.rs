//! Chooses the step that the lobby suggests first.

use super::player::Player;
use crate::game::{Cause, Kind};
use crate::messages::NextStep;
use crate::model::contests::ContestStatus;
use crate::model::play::Mode;
use crate::model::series::SeriesId;

pub(super) fn in_lobby(player: &Player, contest: Option<&ContestStatus>) -> NextStep {
    let contest = contest.filter(|status| status.is_on_offer());
    match (player.next_step, player.paused().first()) {
        _ if contest.is_some_and(|it| it.own.is_some() && it.has_games_left()) => NextStep::Contest,
        (Some(step), _) if step != NextStep::Contest || contest.is_some() => step,
        _ if contest.is_some_and(ContestStatus::has_games_left) => NextStep::Contest,
        (_, Some(paused)) => NextStep::resuming(paused.slot),
        (_, None) if player.is_newcomer => NextStep::Practice,
        (_, None) => NextStep::Ranked(Kind::Lair),
    }
}

pub(super) fn after_game(kind: Kind, mode: Mode, cause: Cause) -> NextStep {
    match (mode, cause) {
        (Mode::Series(game), _) if mode.contest().is_some() || game.number < game.of => {
            after_review(mode)
        }
        (_, Cause::Pit | Cause::Dragon) => NextStep::Review,
        (Mode::Practice(_), _) if cause.is_win() => NextStep::Ranked(kind),
        _ => after_review(mode),
    }
}

/// Returns the game to suggest after one of this mode.
pub(super) fn after_review(mode: Mode) -> NextStep {
    match mode {
        Mode::Ranked | Mode::Practice(_) => NextStep::Again,
        Mode::Series(game) => match game.series {
            SeriesId::Contest(_) => NextStep::Contest,
            SeriesId::Daily(_) if game.number < game.of => NextStep::Daily,
            SeriesId::Daily(_) => NextStep::Ranked(Kind::Lair),
        },
    }
}
