//! `contest`, and what becomes of an entrant when a contest starts or ends.

use super::player::{Activity, Player};
use super::{Answer, Context, lobby, play};
use crate::game::Cause;
use crate::model::{
    Board, ContestNews, ContestStatus, League, Message, Mode, Phase, Refusal, SeriesId, Slot, Turn,
};
use crate::store::ContestError;

/// The latest contest, if there has been any.
pub(super) fn status(player: &Player, cx: &Context) -> Option<ContestStatus> {
    let services = &cx.services;
    let status =
        services.store.with_contest(|it| it.status(Some(player.name()), services.clock.now()))?;
    // The standing leaves out results that still wait for the disk.
    let played = status.played.max(player.finished_in(status.contest.series.id));
    Some(ContestStatus { played, ..status })
}

/// Enters the player, starts their next game or shows the standing, as the phase has it.
pub(super) async fn command(player: &mut Player, cx: &Context) -> Answer {
    let status = status(player, cx).ok_or(Refusal::NoContest)?;
    match (status.phase, &status.own) {
        (Phase::Open, None) => enter(player, &status, cx).await,
        (Phase::Countdown | Phase::Running, None) => Err(Refusal::EntryClosed),
        (Phase::Open | Phase::Countdown, Some(_)) => Ok(Message::Contest(None)),
        (Phase::Running, Some(_)) if status.has_games_left() => {
            next_game(player, &status, cx).await
        }
        (Phase::Running | Phase::Over, _) => Ok(Message::Contest(standing(player, &status, cx))),
    }
}

async fn enter(player: &mut Player, status: &ContestStatus, cx: &Context) -> Answer {
    player.check_may_store(cx)?;
    let (name, now) = (player.name().clone(), cx.services.clock.now());
    match cx.services.store.enter_contest(name, player.league, false, now).await {
        Ok(()) | Err(ContestError::Entered(_)) => {}
        Err(ContestError::Store(failed)) => return Err(failed.into()),
        Err(_) => return Err(Refusal::EntryClosed),
    }
    player.contest_known = Some((status.contest.id, Phase::Open));
    Ok(Message::Contest(None))
}

async fn next_game(player: &mut Player, status: &ContestStatus, cx: &Context) -> Answer {
    end_overdue_game(player, cx).await;
    match lobby::resume(player, Slot::Contest, cx).await? {
        Some(resumed) => Ok(resumed),
        None => lobby::next_in_series(player, &status.contest.series, cx),
    }
}

fn standing(player: &Player, status: &ContestStatus, cx: &Context) -> Option<Board> {
    let league = status.own.as_ref().map_or(player.league, |(league, _)| *league);
    cx.services.store.with_contest(|it| it.board(league, Board::USUAL_ROWS, Some(player.name())))
}

/// The latest of these contests that is over, with its best rows. The player is told only once.
pub(super) async fn missed_end(
    player: &Player,
    untold: &[i64],
    cx: &Context,
) -> Option<Box<(ContestStatus, Board)>> {
    let (store, now) = (&cx.services.store, cx.services.clock.now());
    let id = *untold.iter().rfind(|&&id| store.contest_phase(id, now) == Some(Phase::Over))?;
    let standing =
        store.contest_standing(store.contests().into_iter().find(|it| it.id == id)?).await.ok()?;
    let status = standing.status(Some(player.name()), now);
    let board = standing.board(status.own.as_ref()?.0, 1, None);
    store.note_told_of_end(id, vec![player.name().clone()]);
    Some(Box::new((status, board)))
}

/// Whether a game belongs to a contest that is over or cancelled.
pub(super) fn is_overdue(mode: Mode, cx: &Context) -> bool {
    mode.contest().is_some_and(|id| cx.is_over(SeriesId::Contest(id)))
}

/// Ends the player's game of a contest that is over, paused or in play, and drops that of one
/// that was cancelled. Returns its last turn if it was in play and counts.
pub(super) async fn end_overdue_game(player: &mut Player, cx: &Context) -> Option<Turn> {
    let (services, name) = (&cx.services, player.name().clone());
    let was_cancelled = |mode: Mode| {
        mode.contest()
            .is_some_and(|id| services.store.contest_phase(id, services.clock.now()).is_none())
    };
    if let Some(game) =
        player.paused_in(Slot::Contest).filter(|it| is_overdue(it.mode, cx)).cloned()
    {
        player.remove_paused(Slot::Contest);
        if was_cancelled(game.mode) {
            services.store.set_save(name, Slot::Contest, None);
        } else {
            services.lose_on_time(name, game);
        }
        return None;
    }
    let mode = Some(player.playing().ok()?.0.mode).filter(|&mode| is_overdue(mode, cx))?;
    if was_cancelled(mode) {
        services.store.set_save(name, Slot::Contest, None);
        player.go_to(Activity::Lobby);
        return None;
    }
    play::end(player, Cause::Time, cx).await.ok()
}

/// Whether [`catch_up`] has anything to do.
pub(super) fn has_news(player: &Player, cx: &Context) -> bool {
    entered_phase(player, cx) != player.contest_known
}

pub(super) fn entered_phase(player: &Player, cx: &Context) -> Option<(i64, Phase)> {
    cx.services.store.with_contest(|it| {
        let phase = || it.contest.phase(cx.services.clock.now());
        it.has_entrant(player.name()).then(|| (it.contest.id, phase()))
    })?
}

/// Brings an entrant up to the contest's phase, and says what they must be told.
pub(super) async fn catch_up(player: &mut Player, cx: &Context) -> Option<ContestNews> {
    let current = entered_phase(player, cx);
    let known = std::mem::replace(&mut player.contest_known, current);
    let last_turn = end_overdue_game(player, cx).await;
    if let Some((id, Phase::Open | Phase::Countdown | Phase::Running)) = known
        && current.is_none_or(|(latest, _)| latest != id)
    {
        let was_cancelled = cx.services.store.contest_phase(id, cx.services.clock.now()).is_none();
        return Some(ContestNews::Gone { was_cancelled, last_turn });
    }
    let status = status(player, cx)?;
    let is_person = player.league == League::People;
    Some(match current?.1 {
        Phase::Open => ContestNews::Entered(status),
        Phase::Countdown => is_person.then_some(ContestNews::Entered(status))?,
        Phase::Running => {
            let is_waiting = is_person && matches!(player.activity(), Activity::Lobby);
            let opening = if is_waiting { next_game(player, &status, cx).await.ok() } else { None };
            ContestNews::Started { status, opening: opening.map(Box::new) }
        }
        // It is the latest again only because a later one was cancelled.
        Phase::Over if known.is_none() => return None,
        Phase::Over => {
            ContestNews::Ended { board: standing(player, &status, cx), status, last_turn }
        }
    })
}
