//! `contest`: entering, leaving, and the games of a contest.

use super::player::{Activity, Player};
use super::{Answer, Context, contest_news, lobby, play};
use crate::game::Cause;
use crate::model::{
    Board, ContestStatus, Message, Mode, Phase, Refusal, SeriesId, Slot, Standing, Turn,
};
use crate::store::ContestError;

/// The latest contest, if there has been any.
pub(super) fn status(player: &Player, cx: &Context) -> Option<ContestStatus> {
    let status = cx.services.store.contest_status(Some(player.name()))?;
    // The standing leaves out results that still wait for the disk.
    let played = status.played.max(player.finished_in(status.contest.series.id));
    Some(ContestStatus { played, ..status })
}

/// Enters the player, starts their next game or shows the standing, as the phase has it.
pub(super) async fn command(player: &mut Player, cx: &Context) -> Answer {
    let status = status(player, cx).ok_or(Refusal::NoContest)?;
    match (status.phase, &status.own) {
        (Phase::Open | Phase::Countdown | Phase::Running, None) => enter(player, &status, cx).await,
        (Phase::Open | Phase::Countdown, Some(_)) => Ok(Message::Contest(None)),
        (Phase::Running, Some(_)) if status.has_games_left() => {
            next_game(player, &status, cx).await
        }
        (Phase::Running | Phase::Over, _) => {
            Ok(Message::Contest(Some(Box::new(standing(player, &status, cx).await?))))
        }
    }
}

async fn enter(player: &mut Player, status: &ContestStatus, cx: &Context) -> Answer {
    if !status.is_on_offer() {
        return Err(Refusal::EntryClosed);
    }
    player.check_may_store(cx)?;
    match cx.services.store.enter_contest(player.name().clone(), player.league, false).await {
        Ok(()) | Err(ContestError::Entered(_)) => {}
        Err(ContestError::Store(failed)) => return Err(failed.into()),
        Err(_) => return Err(Refusal::EntryClosed),
    }
    player.contest_known = Some(contest_news::Known::of(status));
    Ok(Message::Contest(None))
}

pub(super) async fn leave(player: &mut Player, cx: &Context) -> Answer {
    let status =
        status(player, cx).filter(|it| it.phase != Phase::Over).ok_or(Refusal::NoContest)?;
    if status.played > 0 || player.paused_in(Slot::Contest).is_some() {
        return Err(Refusal::ContestBegun);
    }
    cx.services.store.remove_entrant(player.name().clone()).await.map_err(|cause| match cause {
        ContestError::Store(failed) => failed.into(),
        _ => Refusal::NotEntered,
    })?;
    player.contest_known = None;
    Ok(Message::LeftContest)
}

pub(super) async fn next_game(player: &mut Player, status: &ContestStatus, cx: &Context) -> Answer {
    end_overdue_game(player, cx).await;
    match lobby::resume(player, Slot::Contest, cx).await? {
        Some(resumed) => Ok(resumed),
        None => lobby::next_in_series(player, &status.contest.series, cx),
    }
}

pub(super) async fn standing(
    player: &Player,
    status: &ContestStatus,
    cx: &Context,
) -> Result<Standing, Refusal> {
    let league = status.own.is_none().then_some(player.league);
    let (store, contest) = (&cx.services.store, status.contest.clone());
    Ok(store.standing(contest, league, Board::USUAL_ROWS, Some(player.name())).await?)
}

/// Whether a game's contest is over or cancelled, or the player is no longer in it.
pub(super) fn is_overdue(player: &Player, mode: Mode, cx: &Context) -> bool {
    let is_over = |id| cx.is_over(SeriesId::Contest(id));
    mode.contest().is_some_and(is_over) || is_void(player, mode, cx)
}

fn is_void(player: &Player, mode: Mode, cx: &Context) -> bool {
    mode.contest().is_some_and(|id| !cx.services.store.takes_games_of(id, player.name()))
}

/// Ends an overdue game, paused or in play, or drops it if it counts for nothing. Returns its
/// last turn if it was in play and counts.
pub(super) async fn end_overdue_game(player: &mut Player, cx: &Context) -> Option<Turn> {
    let (services, name) = (&cx.services, player.name().clone());
    if let Some(game) =
        player.paused_in(Slot::Contest).filter(|it| is_overdue(player, it.mode, cx)).cloned()
    {
        player.remove_paused(Slot::Contest);
        if is_void(player, game.mode, cx) {
            services.store.set_save(name, Slot::Contest, None);
        } else {
            services.lose_on_time(name, game);
        }
        return None;
    }
    let mode = Some(player.playing().ok()?.0.mode).filter(|&mode| is_overdue(player, mode, cx))?;
    if is_void(player, mode, cx) {
        services.store.set_save(name, Slot::Contest, None);
        player.go_to(Activity::Lobby);
        return None;
    }
    play::end(player, Cause::Time, cx).await.ok()
}
