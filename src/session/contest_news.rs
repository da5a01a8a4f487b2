//! Tells an entrant what has happened to their contest.
//!
//! News is the difference between the contest as it is and as the player last heard of it. So it
//! cannot be dropped, however far behind the player is.

use super::context::Context;
use super::player::{Activity, ContestState, Known, Player};
use super::{contest, ending, receipts};
use crate::messages::{ContestNews, Subject};
use crate::model::contests::{ContestStatus, Phase, Standing};
use crate::model::names::Name;
use crate::model::scores::{Board, League};

/// Brings an entrant up to date, and says what they must be told.
pub(super) async fn catch_up(player: &mut Player, cx: &Context) -> Vec<ContestNews> {
    let mut news = Vec::new();
    // A page whose link is down gets the news when it reconnects, or else at its next login.
    if cx.handle.is_link_down() || !take_change(&mut player.contest) {
        return news;
    }
    while let Some(next) = next_news(player, cx).await {
        news.push(next);
    }
    news
}

/// Returns whether a contest has changed since the last call.
fn take_change(contest: &mut ContestState) -> bool {
    let has_changed = contest.changes.has_changed().unwrap_or(false);
    if has_changed {
        contest.changes.mark_unchanged();
    }
    has_changed
}

async fn next_news(player: &mut Player, cx: &Context) -> Option<ContestNews> {
    let contests = &cx.services.contests;
    let known = player.contest.known;
    let id = match known {
        Some(known) => known.entry.contest,
        None => contests.with(|state| state.untold(player.name()))?,
    };
    let status = contests.status(id, Some(player.name()));
    let own = status.as_ref().and_then(|status| status.own.as_ref());
    let entry = own.map(|own| own.entry);
    let is_entry_gone = known.is_some_and(|known| Some(known.entry) != entry);
    if is_entry_gone {
        player.contest.known = None;
        ending::leave_ended_game(player, cx).await;
        return Some(if status.is_some() { ContestNews::Removed } else { ContestNews::Cancelled });
    }

    let status = status?;
    let current = Known::of(entry?, &status);
    player.contest.known = Some(current);
    if current.phase == Phase::Over {
        return news_of_end(player, id, known == Some(current), cx).await;
    }
    if let Some(known) = known
        && known.phase == current.phase
    {
        let added = current.seconds - known.seconds;
        return (added > 0).then_some(ContestNews::Extended(status, added));
    }
    if current.phase == Phase::Running {
        return Some(news_of_start(player, status, cx).await);
    }
    let is_wanted = player.league == League::People || current.phase == Phase::Open;
    is_wanted.then_some(ContestNews::Entered(status))
}

/// A person who is waiting in the lobby is put straight into their game.
async fn news_of_start(player: &mut Player, status: ContestStatus, cx: &Context) -> ContestNews {
    let mut opening = None;
    if player.league == League::People && matches!(player.activity(), Activity::Lobby) {
        opening = contest::next_game(player, &status, cx).await.ok().map(Box::new);
    }
    ContestNews::Started { status, opening }
}

/// Takes the player out of the contest's game, and returns the standing. `has_heard` says whether
/// they have already been told that the contest is over.
async fn news_of_end(
    player: &mut Player,
    id: i64,
    has_heard: bool,
    cx: &Context,
) -> Option<ContestNews> {
    let last_turn = ending::leave_ended_game(player, cx).await;
    let standing = final_standing(player, id, cx).await?;
    // While results wait for the disk, the player is told once of the end, with no winner.
    if has_heard && standing.status.has_waiting_results {
        return None;
    }
    if player.in_view.menu().is_some() {
        player.in_view.subject = Subject::Nothing;
    }
    Some(ContestNews::Ended { standing, last_turn })
}

/// At a login, notes where the player's contest stands, and returns the standing of one that has
/// ended in their absence. If several have, the later ones follow as news.
pub(super) async fn missed_end(player: &mut Player, cx: &Context) -> Option<Box<Standing>> {
    player.contest.known = oldest_untold(player.name(), cx);
    let known = player.contest.known?;
    if known.phase != Phase::Over {
        return None;
    }
    let standing = final_standing(player, known.entry.contest, cx).await?;
    if standing.status.has_waiting_results {
        return None;
    }
    player.contest.known = oldest_untold(player.name(), cx);
    if player.contest.phase() == Some(Phase::Over) {
        player.contest.changes.mark_changed();
        cx.handle.notify();
    }
    Some(Box::new(standing))
}

/// Returns the player's entry in the oldest contest whose end they have not been shown.
fn oldest_untold(name: &Name, cx: &Context) -> Option<Known> {
    let contests = &cx.services.contests;
    let id = contests.with(|state| state.untold(name))?;
    let status = contests.status(id, Some(name))?;
    let entry = status.own.as_ref()?.entry;
    Some(Known::of(entry, &status))
}

/// Returns the standing of a contest that is over. The player counts as told only once no results
/// are waiting for the disk, since the winner is not named before that.
async fn final_standing(player: &mut Player, id: i64, cx: &Context) -> Option<Standing> {
    let contests = &cx.services.contests;
    let standing = contests.standing(id, None, Board::USUAL_ROWS, Some(player.name())).await?;
    if !standing.status.has_waiting_results {
        contests.with(|state| state.note_told(id, player.name(), true));
        receipts::expect(&mut player.unconfirmed, cx, |sent| sent.ended_contests.push(id));
        player.contest.known = None;
    }
    Some(standing)
}
