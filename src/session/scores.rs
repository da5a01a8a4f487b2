//! `top`, `stats` and `history`.

use super::{Answer, Context};
use crate::game::Kind;
use crate::model::{BoardId, League, Message, Name, Refusal};

pub(super) async fn top(words: &[&str], asker: Option<&Name>, world: &Context) -> Answer {
    let (which, league) = match words {
        [which @ .., "bots"] | ["bots", which @ ..] => (which, League::Bots),
        which => (which, League::People),
    };
    let ids = match which {
        [] => Kind::ALL.map(|kind| BoardId::Game(kind, league)).to_vec(),
        ["lair"] => vec![BoardId::Game(Kind::Lair, league)],
        ["quest"] => vec![BoardId::Game(Kind::Quest, league)],
        ["daily"] => vec![BoardId::Daily(world.today(), league)],
        _ => return Err(Refusal::Usage("top [lair|quest|daily] [bots]")),
    };
    let mut boards = Vec::new();
    for id in ids {
        boards.push(world.board(id, asker).await?);
    }
    Ok(Message::Boards(boards))
}

pub(super) async fn stats(words: &[&str], me: &Name, world: &Context) -> Answer {
    let player = named(words, me, "stats [NAME]", world).await?;
    Ok(Message::Stats(world.stats(&player)))
}

pub(super) async fn history(words: &[&str], me: &Name, world: &Context) -> Answer {
    let player = named(words, me, "history [NAME]", world).await?;
    let results = world.history(&player).await?;
    Ok(Message::History { player, results, now: world.now() })
}

/// The player whom the words name, or the asker if there are none.
async fn named(
    words: &[&str],
    me: &Name,
    usage: &'static str,
    world: &Context,
) -> Result<Name, Refusal> {
    let name: Name = match words {
        [] => return Ok(me.clone()),
        [word] => word.parse().map_err(|_| Refusal::UnknownPlayer)?,
        _ => return Err(Refusal::Usage(usage)),
    };
    match world.account(&name).await? {
        Some(account) => Ok(account.name),
        None if world.is_online(&name) => Ok(name),
        None => Err(Refusal::UnknownPlayer),
    }
}
