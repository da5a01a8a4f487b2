//! What becomes of an entrant when their contest changes, and what they are told.

use super::player::{Activity, Player};
use super::{Context, contest};
use crate::model::{Board, ContestNews, ContestStatus, League, Phase, SeriesId, Standing};

/// What an entrant is told of when it changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Known {
    id: i64,
    pub phase: Phase,
    seconds: u32,
    /// The final standing is told again once the disk has taken every result.
    is_final: bool,
}

impl Known {
    pub fn of(status: &ContestStatus) -> Self {
        let ContestStatus { contest, phase, has_waiting_results, .. } = status;
        let is_final = *phase == Phase::Over && !has_waiting_results;
        Self { id: contest.id, phase: *phase, seconds: contest.seconds, is_final }
    }

    /// `None` unless the player is in the latest contest.
    pub fn now(player: &Player, cx: &Context) -> Option<Self> {
        let store = &cx.services.store;
        store.with_contest(|it| {
            it.has_entrant(player.name()).then(|| Self::of(&store.status_in(it, None)))
        })?
    }
}

/// Brings an entrant up to date with their contest, and says what they must be told.
pub(super) async fn catch_up(player: &mut Player, cx: &Context) -> Option<ContestNews> {
    let current = Known::now(player, cx);
    let known = std::mem::replace(&mut player.contest_known, current);
    if known == current {
        return None;
    }
    let last_turn = contest::end_overdue_game(player, cx).await;
    let status = contest::status(player, cx);
    if let Some(Known { id, phase, .. }) = known.filter(|it| Some(it.id) != current.map(|it| it.id))
    {
        if status.as_ref().is_some_and(|latest| latest.contest.id == id) {
            player.forget_series(SeriesId::Contest(id));
            return Some(ContestNews::Removed);
        }
        if phase != Phase::Over {
            let was_cancelled = cx.services.store.contest(id).is_none();
            return Some(ContestNews::Gone { was_cancelled, last_turn });
        }
    }
    let (current, status) = (current?, status?);
    if let Some(known) = known.filter(|it| (it.id, it.phase) == (current.id, current.phase))
        && current.seconds > known.seconds
    {
        return Some(ContestNews::Extended(status, current.seconds - known.seconds));
    }
    let is_person = player.league == League::People;
    Some(match current.phase {
        Phase::Open => ContestNews::Entered(status),
        Phase::Countdown => is_person.then_some(ContestNews::Entered(status))?,
        Phase::Running => {
            let is_waiting = is_person && matches!(player.activity(), Activity::Lobby);
            let opening = match is_waiting {
                true => contest::next_game(player, &status, cx).await.ok().map(Box::new),
                false => None,
            };
            ContestNews::Started { status, opening }
        }
        // It is the latest again only because a later one was cancelled.
        Phase::Over if known.is_none() => return None,
        Phase::Over => ContestNews::Ended {
            standing: contest::standing(player, &status, cx).await.ok()?,
            last_turn,
        },
    })
}

/// The latest of these contests that is over, with its best rows. The player is told only once.
pub(super) async fn missed_end(
    player: &Player,
    untold: &[i64],
    cx: &Context,
) -> Option<Box<Standing>> {
    let (store, name) = (&cx.services.store, player.name());
    let is_settled = |it: &_| store.phase(it) == Phase::Over && !store.has_waiting_results(it);
    let contest = untold.iter().filter_map(|&id| store.contest(id)).rfind(is_settled)?;
    let standing = store.standing(contest, None, Board::USUAL_ROWS, Some(name)).await.ok()?;
    store.note_told_of_end(standing.status.contest.id, vec![name.clone()]);
    Some(Box::new(standing))
}
