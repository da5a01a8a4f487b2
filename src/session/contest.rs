//! `contest`: entering, leaving, and the games of a contest. The `contest` module has the rules.

use super::contest_news::Known;
use super::play::{self, Playing};
use super::player::{Activity, Player};
use super::{Answer, Context, lobby};
use crate::contest::{ContestError, State};
use crate::game::Cause;
use crate::messages::{Message, Refusal};
use crate::model::contests::{ContestStatus, EntryId, Phase};
use crate::model::names::Name;
use crate::model::play::{Occasion, RecordStatus, Slot, Turn};
use crate::model::scores::Board;
use crate::model::series::SeriesGame;

/// Enters the player, starts their next game or shows the standing, depending on the phase.
pub(super) async fn command(player: &mut Player, cx: &Context) -> Answer {
    let contests = &cx.services.contests;
    let status = contests.latest_status(Some(player.name())).ok_or(Refusal::NoContest)?;
    match (status.phase, &status.own) {
        (Phase::Open | Phase::Countdown | Phase::Running, None) => enter(player, &status, cx).await,
        (Phase::Open | Phase::Countdown, Some(_)) => Ok(Message::Contest(None)),
        (Phase::Running, Some(_)) if status.has_games_left() => {
            next_game(player, &status, cx).await
        }
        (Phase::Running | Phase::Over, _) => standing(player, &status, cx).await,
    }
}

async fn enter(player: &mut Player, status: &ContestStatus, cx: &Context) -> Answer {
    if !status.is_on_offer() {
        let is_open = status.contest.is_entry_open(status.phase);
        return Err(if is_open { Refusal::NotInvited } else { Refusal::EntryClosed });
    }
    player.check_may_store(cx)?;
    let (id, name, league) = (status.contest.id, player.name(), player.league);
    let group = cx.services.store.group_of(name);
    let enter = |state: &mut State| -> Result<EntryId, ContestError> {
        let entry = state.enter(id, name, league, group.as_ref())?;
        state.note_device(name, cx.handle.device());
        Ok(entry)
    };
    let entry = cx.services.contests.change(enter).await?;
    // If they have yet to hear how an earlier contest ended, that news must come first.
    player.contest_known.get_or_insert(Known::of(entry, status));
    let offers_password = status.contest.rules.is_drop_in && !player.has_password;
    Ok(Message::EnteredContest { offers_password })
}

pub(super) async fn leave(player: &mut Player, cx: &Context) -> Answer {
    let contests = &cx.services.contests;
    let id = contests.latest().ok_or(Refusal::NoContest)?.id;
    // A change first tests the disk, which a refusal must not cost.
    contests.with(|state| state.check_may_leave(id, player.name()))?;
    contests.change(|state| state.leave(id, player.name())).await?;
    player.contest_known.take_if(|known| known.entry.contest == id);
    Ok(Message::LeftContest)
}

pub(super) async fn next_game(player: &mut Player, status: &ContestStatus, cx: &Context) -> Answer {
    let entry = status.own.as_ref().ok_or(Refusal::NotEntered)?.entry;
    let is_new = status.turns_in_game().is_none();
    if is_new {
        lobby::check_may_begin(player, Slot::Contest, cx)?;
    }
    let dealt = cx.services.contests.with(|state| state.deal(entry, player.name(), player.league));
    let Some(save) = dealt else { return standing(player, status, cx).await };
    let game = cx.rebuild(&save.record).await?.ok_or(Refusal::StorageFailed)?;
    Ok(if is_new {
        lobby::begin(player, Playing::new(game, save.mode, save.league).dealt_to(entry))
    } else {
        Message::Turn(lobby::open(
            player,
            Playing::resume(game, &save).dealt_to(entry),
            Occasion::Resumed,
        ))
    })
}

async fn standing(player: &Player, status: &ContestStatus, cx: &Context) -> Answer {
    let league = status.own.is_none().then_some(player.league);
    let (contests, id) = (&cx.services.contests, status.contest.id);
    let standing = contests.standing(id, league, Board::USUAL_ROWS, Some(player.name())).await;
    Ok(Message::Contest(Some(Box::new(standing.ok_or(Refusal::NoContest)?))))
}

/// Waits until a game that the contest has counted is on disk, and says how that went.
pub(super) async fn record_status(
    name: &Name,
    entry: EntryId,
    game: SeriesGame,
    cx: &Context,
) -> RecordStatus {
    let store = &cx.services.store;
    if store.flush().await.is_err() {
        return RecordStatus::Pending;
    }
    let id = store.result_id(name.clone(), game).await.ok().flatten();
    let own = cx.services.contests.status(entry.contest, Some(name)).and_then(|it| it.own);
    id.zip(own).map_or(RecordStatus::Dropped, |(id, own)| RecordStatus::InContest {
        id,
        rank: own.row.rank,
    })
}

/// Takes the player out of a contest's game that cannot go on. Returns its last turn if it was
/// lost on time, and nothing if its entry has gone.
pub(super) async fn leave_ended_game(player: &mut Player, cx: &Context) -> Option<Turn> {
    let (playing, presence) = player.playing().ok()?;
    let (entry, name) = (playing.entry?, &presence.name);
    if cx.services.contests.with(|state| state.can_play(entry, name)) {
        return None;
    }
    // The contest's own copy has only the moves that were made in time.
    let lost = cx.services.contests.with(|state| state.lost_on_time(entry, name));
    let game = match lost {
        Some(save) => cx.rebuild(&save.record).await.ok().flatten(),
        None => None,
    };
    let Some(game) = game else {
        player.go_to(Activity::Lobby);
        return None;
    };
    playing.game = game;
    playing.game.cut_short(Cause::Time);
    let turn = playing.turn(Occasion::OutOfTime, Vec::new());
    play::finish_game(player, turn, cx).await.ok()
}
