//! Tells an entrant what has happened to their contest.
//!
//! News is the difference between the contest as it is and as the player last heard of it. So it
//! cannot be dropped, however far behind the player is.

use super::player::{Activity, Player};
use super::{Context, contest, receipts};
use crate::messages::{ContestNews, Subject};
use crate::model::contests::{ContestStatus, EntryId, Phase, Standing};
use crate::model::scores::{Board, League};

/// An entry and its contest, as the player was last told of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Known {
    pub entry: EntryId,
    pub phase: Phase,
    seconds: u32,
}

impl Known {
    pub fn of(entry: EntryId, status: &ContestStatus) -> Self {
        Self { entry, phase: status.phase, seconds: status.contest.seconds }
    }
}

/// Brings an entrant up to date, and says what they must be told.
pub(super) async fn catch_up(player: &mut Player, cx: &Context) -> Vec<ContestNews> {
    let mut news = Vec::new();
    // A page whose link is down gets the news when it reconnects, or else at its next login.
    if cx.handle.is_link_down() || !player.contest_changes.has_changed().unwrap_or(false) {
        return news;
    }
    player.contest_changes.mark_unchanged();
    while let Some(next) = next_news(player, cx).await {
        news.push(next);
    }
    news
}

async fn next_news(player: &mut Player, cx: &Context) -> Option<ContestNews> {
    let (contests, known) = (&cx.services.contests, player.contest_known);
    let id = known
        .map(|it| it.entry.contest)
        .or_else(|| contests.with(|it| it.untold(player.name())))?;
    let status = contests.status(id, Some(player.name()));
    let entry = status.as_ref().and_then(|it| Some(it.own.as_ref()?.entry));
    if known.is_some_and(|known| Some(known.entry) != entry) {
        player.contest_known = None;
        contest::leave_ended_game(player, cx).await;
        return Some(if status.is_some() { ContestNews::Removed } else { ContestNews::Cancelled });
    }
    let status = status?;
    let current = Known::of(entry?, &status);
    player.contest_known = Some(current);
    if current.phase == Phase::Over {
        let last_turn = contest::leave_ended_game(player, cx).await;
        let standing = final_standing(player, id, cx).await?;
        // While results wait for the disk, the player is told once of the end, with no winner.
        let is_news = !standing.status.has_waiting_results || known != Some(current);
        if is_news && player.in_view.menu().is_some() {
            player.in_view.subject = Subject::Nothing;
        }
        return is_news.then_some(ContestNews::Ended { standing, last_turn });
    }
    if let Some(known) = known.filter(|known| known.phase == current.phase) {
        let added = current.seconds - known.seconds;
        return (added > 0).then_some(ContestNews::Extended(status, added));
    }
    let is_person = player.league == League::People;
    if current.phase != Phase::Running {
        return (is_person || current.phase == Phase::Open).then_some(ContestNews::Entered(status));
    }
    let opening = match is_person && matches!(player.activity(), Activity::Lobby) {
        true => contest::next_game(player, &status, cx).await.ok().map(Box::new),
        false => None,
    };
    Some(ContestNews::Started { status, opening })
}

/// At a login, notes where the player's contest stands, and returns the standing of one that has
/// ended in their absence. If several have, the later ones follow as news.
pub(super) async fn missed_end(player: &mut Player, cx: &Context) -> Option<Box<Standing>> {
    let contests = &cx.services.contests;
    let untold = |player: &Player| {
        let status =
            contests.status(contests.with(|it| it.untold(player.name()))?, Some(player.name()))?;
        Some(Known::of(status.own.as_ref()?.entry, &status))
    };
    player.contest_known = untold(player);
    let id = player.contest_known.filter(|it| it.phase == Phase::Over)?.entry.contest;
    let standing =
        final_standing(player, id, cx).await.filter(|it| !it.status.has_waiting_results)?;
    player.contest_known = untold(player);
    if player.contest_known.is_some_and(|it| it.phase == Phase::Over) {
        player.contest_changes.mark_changed();
        cx.handle.notify();
    }
    Some(Box::new(standing))
}

/// Returns the standing of a contest that is over. The player counts as told only once no results
/// are waiting for the disk, since the winner is not named before that.
async fn final_standing(player: &mut Player, id: i64, cx: &Context) -> Option<Standing> {
    let contests = &cx.services.contests;
    let standing = contests.standing(id, None, Board::USUAL_ROWS, Some(player.name())).await?;
    if !standing.status.has_waiting_results {
        contests.with(|state| state.note_told(id, player.name(), true));
        receipts::expect(player, cx, |sent| sent.ended_contests.push(id));
        player.contest_known = None;
    }
    Some(standing)
}
