//! Chooses the step that the lobby suggests first.

use super::player::{PastGames, PausedGames};
use crate::game::{Cause, Kind};
use crate::messages::NextStep;
use crate::model::contests::ContestStatus;
use crate::model::play::Mode;
use crate::model::series::SeriesId;

pub(super) fn in_lobby(
    past: &PastGames,
    paused: &PausedGames,
    contest: Option<&ContestStatus>,
) -> NextStep {
    let contest = contest.filter(|status| status.is_on_offer());
    if contest.is_some_and(|status| status.own.is_some() && status.has_games_left()) {
        return NextStep::Contest;
    }
    if let Some(step) = past.next_step
        && (step != NextStep::Contest || contest.is_some())
    {
        return step;
    }
    if contest.is_some_and(ContestStatus::has_games_left) {
        return NextStep::Contest;
    }
    if let Some(slot) = paused.first_slot() {
        return NextStep::resuming(slot);
    }
    if past.is_newcomer { NextStep::Practice } else { NextStep::Ranked(Kind::Lair) }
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
