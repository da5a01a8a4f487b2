//! Decides who may see a game of a daily run or a contest while others still play its dungeon.

use super::context::Context;
use super::player::Player;
use crate::messages::Refusal;
use crate::model::contests::{ContestStatus, Phase};
use crate::model::names::Name;
use crate::model::play::{Mode, Slot, Summary};
use crate::model::series::{SeriesGame, SeriesId};

/// Checks that the viewer may watch, replay or review a game that `owner` plays or has played.
pub(super) fn may_see(
    viewer: &Player,
    owner: &Name,
    mode: Mode,
    cx: &Context,
) -> Result<(), Refusal> {
    let Some(SeriesGame { series, number, .. }) = mode.series_game() else { return Ok(()) };
    if let SeriesId::Daily(day) = series {
        let is_ahead = viewer.daily.last_game(day).is_none_or(|last| last.number < number);
        let could_play = is_ahead && !cx.is_over(series);
        let is_paused = viewer.paused.get(Slot::Daily).is_some_and(|save| save.mode == mode);
        return if could_play || is_paused { Err(Refusal::DailySpoiler) } else { Ok(()) };
    }
    let Some(live) = contest_on_dungeons_of(mode, Some(viewer.name()), cx) else { return Ok(()) };
    let is_hidden = if live.contest.rules.has_spectators {
        let could_play = live.own.is_some() || live.contest.is_entry_open(live.phase);
        could_play && live.played() < number
    } else {
        owner != viewer.name() || series != live.contest.series.id
    };
    if is_hidden { Err(Refusal::ContestSpoiler) } else { Ok(()) }
}

/// Returns whether `history` may list a result. Even one row tells how a game ended, and how soon.
pub(super) fn may_list(viewer: &Player, result: &Summary, cx: &Context) -> bool {
    let live = contest_on_dungeons_of(result.mode, None, cx);
    result.player == *viewer.name() || live.is_none_or(|live| live.contest.rules.has_spectators)
}

/// Returns whether a finished game may show where everything in its dungeon was.
pub(super) fn may_reveal(mode: Mode, cx: &Context) -> bool {
    mode.series_game().is_none_or(|game| cx.is_over(game.series))
        && contest_on_dungeons_of(mode, None, cx).is_none()
}

/// Returns the unfinished contest that uses this game's dungeon, if there is one. It may be the
/// game's own contest, or a later one that was opened with `--same-as`.
fn contest_on_dungeons_of(
    mode: Mode,
    viewer: Option<&Name>,
    cx: &Context,
) -> Option<ContestStatus> {
    let contests = &cx.services.contests;
    let id = mode.contest()?;
    let secret = contests.with(|state| state.get(id).map(|contest| contest.series.secret))?;
    let latest = contests.latest_status(viewer)?;
    let uses_dungeons = latest.phase != Phase::Over && latest.contest.series.secret == secret;
    uses_dungeons.then_some(latest)
}
