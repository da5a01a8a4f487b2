//! The lobby's commands, which choose a game.

use std::ops::Range;

use super::context::{Answer, Context};
use super::player::{Activity, LastGame, Player, Playing};
use super::{contest, menu, saving, starting};
use crate::game::lair::{is_fair, quiet_seed};
use crate::game::{Game, Kind, Seed};
use crate::messages::{Message, Refusal};
use crate::model::play::{Mode, Slot};
use crate::model::series::{DealtGame, SeriesId};

/// The server picks practice seeds from this range, so that they are easy to tell a friend.
const SHORT_SEEDS: Range<u64> = 1..10_000;

/// Brings the player to the lobby from any screen, and pauses the game that they were in.
pub(super) async fn enter(player: &mut Player, cx: &Context) -> Answer {
    let left = saving::pause(player, cx).await;
    player.go_to(Activity::Lobby);
    player.past.next_step = None;
    Ok(menu::show(player, left, cx))
}

pub(super) async fn ranked(player: &mut Player, kind: Kind, cx: &Context) -> Answer {
    let slot = Slot::of(kind, Mode::Ranked);
    if let Some(resumed) = resume(player, slot, cx).await? {
        return Ok(resumed);
    }
    starting::check_may_begin(player, slot, cx)?;
    let seed = match kind {
        Kind::Lair => quiet_seed(Seed(rand::random())),
        Kind::Quest => Seed(rand::random()),
    };
    let playing = Playing::new(Game::new(kind, seed), Mode::Ranked, player.league);
    Ok(starting::begin(player, playing))
}

pub(super) fn practice(player: &mut Player, kind: Kind, seed: Option<u64>) -> Answer {
    player.past.has_picked_seed = seed.is_none();
    let seed = match seed {
        Some(chosen) => chosen,
        None => pick_practice_seed(kind, player.past.last),
    };
    let game = Game::new(kind, Seed::practice(seed));
    let playing = Playing::new(game, Mode::Practice(seed), player.league);
    Ok(starting::begin(player, playing))
}

/// Draws a seed that is not the last game's, and whose lair is fair.
fn pick_practice_seed(kind: Kind, last: Option<LastGame>) -> u64 {
    loop {
        let seed = rand::random_range(SHORT_SEEDS);
        let is_repeat = last.is_some_and(|game| game.mode == Mode::Practice(seed));
        if !is_repeat && (kind == Kind::Quest || is_fair(Seed::practice(seed))) {
            return seed;
        }
    }
}

pub(super) async fn daily(player: &mut Player, cx: &Context) -> Answer {
    if let Some(resumed) = resume(player, Slot::Daily, cx).await? {
        return Ok(resumed);
    }
    let services = &cx.services;
    let today = player.note_date(cx);
    let run = services.store.daily_run(today, services.live().daily).await?;
    let finished = player.daily.last_game(today).map_or(0, |game| game.number);
    let DealtGame { place, game } = run.game_after(finished).ok_or(Refusal::DailyDone)?;
    starting::check_may_begin(player, Slot::Daily, cx)?;
    let playing = Playing::new(game, Mode::Series(place), player.league);
    Ok(starting::begin(player, playing))
}

/// Starts another game like the last one. If that was a practice game whose seed the player chose,
/// the new seed is one higher.
pub(super) async fn again(player: &mut Player, cx: &Context) -> Answer {
    let LastGame { kind, mode } = player.past.last.ok_or(Refusal::NoLastGame)?;
    match mode {
        Mode::Ranked => ranked(player, kind, cx).await,
        Mode::Practice(_) if player.past.has_picked_seed => practice(player, kind, None),
        Mode::Practice(seed) => practice(player, kind, Some(seed.wrapping_add(1))),
        Mode::Series(game) => match game.series {
            SeriesId::Daily(_) => daily(player, cx).await,
            SeriesId::Contest(_) => contest::command(player, cx).await,
        },
    }
}

/// Resumes the game that is paused in this slot. Returns `None` if there is none that can be
/// played.
async fn resume(player: &mut Player, slot: Slot, cx: &Context) -> Result<Option<Message>, Refusal> {
    let Some(save) = player.paused.get(slot) else { return Ok(None) };
    let rebuilt = cx.rebuild(&save.record).await?;
    let playing = rebuilt.map(|game| Playing::resume(game, save));
    player.paused.remove(slot);
    let Some(playing) = playing else { return Ok(None) };
    Ok(Some(starting::resume(player, playing)))
}
