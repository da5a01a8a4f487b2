//! `top`, `stats` and `history`.

use super::player::Player;
use super::{Answer, Context};
use crate::model::{BoardId, League, Message, Name, Refusal, TopOf};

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
        TopOf::Today => vec![BoardId::Daily(today, league)],
        TopOf::Yesterday => vec![BoardId::Daily(today.yesterday().unwrap_or(today), league)],
        TopOf::Day(day) => vec![BoardId::Daily(day, league)],
        TopOf::Contest => {
            vec![
                cx.services
                    .store
                    .with_contest(|_| BoardId::Contest(league))
                    .ok_or(Refusal::NoContest)?,
            ]
        }
    };
    let mut boards = Vec::new();
    for id in ids {
        boards.push(cx.services.store.board(id, rows, asker).await?);
    }
    Ok(Message::Boards(boards))
}

pub(super) async fn stats(asker: &Player, name: Option<Name>, cx: &Context) -> Answer {
    let player = named_or_asker(name, asker, cx).await?;
    Ok(Message::Stats(cx.services.store.stats(&player)))
}

pub(super) async fn history(asker: &Player, name: Option<Name>, cx: &Context) -> Answer {
    let player = named_or_asker(name, asker, cx).await?;
    let results = cx.services.store.history(player.clone()).await?;
    Ok(Message::History { player, results, now: cx.services.clock.now() })
}

/// The name as its player spells it.
async fn named_or_asker(name: Option<Name>, asker: &Player, cx: &Context) -> Result<Name, Refusal> {
    let Some(name) = name else { return Ok(asker.name().clone()) };
    cx.services.find_player(&name).await?.ok_or(Refusal::UnknownPlayer)
}
