//! `contest`: entering, leaving, and the games of a contest. The `contest` module has the rules.

use super::context::{Answer, Context};
use super::player::{Known, Player, Playing};
use super::starting;
use crate::contest::{ContestError, State};
use crate::messages::{Message, Refusal};
use crate::model::contests::{ContestStatus, EntryId, Phase};
use crate::model::play::Slot;
use crate::model::scores::Board;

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
    player.account.check_may_store(cx)?;
    let name = player.name();
    let group = cx.services.store.group_of(name);
    let enter = |state: &mut State| -> Result<EntryId, ContestError> {
        let entry = state.enter(status.contest.id, name, player.league, group.as_ref())?;
        state.note_device(name, cx.handle.device());
        Ok(entry)
    };
    let entry = cx.services.contests.change(enter).await?;
    // If they have yet to hear how an earlier contest ended, that news must come first.
    if player.contest.known.is_none() {
        player.contest.known = Some(Known::of(entry, status));
    }
    let offers_password = status.contest.rules.is_drop_in && !player.account.has_password;
    Ok(Message::EnteredContest { offers_password })
}

pub(super) async fn leave(player: &mut Player, cx: &Context) -> Answer {
    let contests = &cx.services.contests;
    let id = contests.latest().ok_or(Refusal::NoContest)?.id;
    // `change` tests the disk. Checking first means that a refused request does not.
    contests.with(|state| state.check_may_leave(id, player.name()))?;
    contests.change(|state| state.leave(id, player.name())).await?;
    if player.contest.known.is_some_and(|known| known.entry.contest == id) {
        player.contest.known = None;
    }
    Ok(Message::LeftContest)
}

/// Resumes the entrant's game or begins their next. Shows the standing if they have none to play.
pub(super) async fn next_game(player: &mut Player, status: &ContestStatus, cx: &Context) -> Answer {
    let entry = status.own.as_ref().ok_or(Refusal::NotEntered)?.entry;
    let is_new = status.turns_in_game().is_none();
    if is_new {
        starting::check_may_begin(player, Slot::Contest, cx)?;
    }
    let dealt = cx.services.contests.with(|state| state.deal(entry, player.name(), player.league));
    let Some(save) = dealt else { return standing(player, status, cx).await };
    let game = cx.rebuild(&save.record).await?.ok_or(Refusal::StorageFailed)?;
    if is_new {
        let playing = Playing::new(game, save.mode, save.league).dealt_to(entry);
        Ok(starting::begin(player, playing))
    } else {
        let playing = Playing::resume(game, &save).dealt_to(entry);
        Ok(starting::resume(player, playing))
    }
}

async fn standing(player: &Player, status: &ContestStatus, cx: &Context) -> Answer {
    // An entrant is shown the league of their entry.
    let league = if status.own.is_some() { None } else { Some(player.league) };
    let contests = &cx.services.contests;
    let id = status.contest.id;
    let standing = contests.standing(id, league, Board::USUAL_ROWS, Some(player.name())).await;
    let standing = standing.ok_or(Refusal::NoContest)?;
    Ok(Message::Contest(Some(Box::new(standing))))
}
