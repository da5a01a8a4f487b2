//! `top`, `stats` and `history`.

use jiff::ToSpan;

use super::context::{Answer, Context};
use super::player::Player;
use super::spoilers;
use crate::messages::{Message, Refusal};
use crate::model::names::Name;
use crate::model::scores::{BoardId, ContestQuery, League, TopOf};

pub(super) async fn top(
    of: TopOf,
    league: League,
    rows: usize,
    asker: Option<&Name>,
    cx: &Context,
) -> Answer {
    let today = cx.services.clock.today();
    let ids = match of {
        TopOf::BothGames => BoardId::of_each_game(league).collect(),
        TopOf::Game(kind) => vec![BoardId::Game(kind, league)],
        TopOf::Week(kind) => vec![BoardId::of_week(kind, today, league)],
        TopOf::LastWeek(kind) => {
            vec![BoardId::of_week(kind, today.saturating_sub(1.week()), league)]
        }
        TopOf::Today => vec![BoardId::Daily(today, league)],
        TopOf::Yesterday => vec![BoardId::Daily(today.yesterday().unwrap_or(today), league)],
        TopOf::Day(day) => vec![BoardId::Daily(day, league)],
    };
    let mut boards = Vec::new();
    for id in ids {
        boards.push(cx.services.store.board(id, rows, asker).await?);
    }
    Ok(Message::Boards(boards))
}

/// `readings` has each way in which the typed words can be read. The first that names a contest is
/// used.
pub(super) async fn top_of_contest(
    readings: &[ContestQuery],
    asker: Option<&Name>,
    cx: &Context,
) -> Answer {
    let contests = &cx.services.contests;
    let contest_of = |query: &ContestQuery| {
        if query.name.is_empty() { contests.latest() } else { contests.called(&query.name) }
    };
    let found = readings.iter().find_map(|query| Some((contest_of(query)?, query)));
    let Some((contest, query)) = found else {
        let has_any = contests.latest().is_some();
        return Err(if has_any { Refusal::UnknownContest } else { Refusal::NoContest });
    };
    let standing = contests.standing(contest.id, Some(query.league), query.rows, asker).await;
    let standing = standing.ok_or(Refusal::UnknownContest)?;
    Ok(Message::Standing(Box::new(standing)))
}

pub(super) async fn stats(asker: &Player, name: Option<Name>, cx: &Context) -> Answer {
    let player = named_or_asker(name, asker, cx).await?;
    let store = &cx.services.store;
    let today = cx.services.clock.today();
    let unfinished = if player == *asker.name() { asker.unfinished_run() } else { None };
    let record = store.daily_record(player.clone(), today).await?;
    let daily = record.on(today, unfinished);
    Ok(Message::Stats(store.stats(&player, daily)))
}

pub(super) async fn history(asker: &Player, name: Option<Name>, cx: &Context) -> Answer {
    let player = named_or_asker(name, asker, cx).await?;
    let mut results = cx.services.store.history(player.clone()).await?;
    let stored = results.len();
    results.retain(|result| spoilers::may_list(asker, result, cx));
    let has_hidden = results.len() < stored;
    Ok(Message::History { player, results, has_hidden, now: cx.services.clock.now() })
}

/// Returns the given name as its player spells it, or the asker's name if none was given.
async fn named_or_asker(name: Option<Name>, asker: &Player, cx: &Context) -> Result<Name, Refusal> {
    let Some(name) = name else { return Ok(asker.name().clone()) };
    cx.services.find_player(&name).await?.ok_or(Refusal::UnknownPlayer)
}
