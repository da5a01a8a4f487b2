//! The lobby, and the start of each game.

use std::mem;

use super::play::{self, Playing};
use super::player::{Activity, Player};
use super::{Answer, Context};
use crate::game::{Game, Kind, Seed};
use crate::model::{
    DailyRun, Format, League, Message, Mode, Occasion, Refusal, SaveStatus, Slot, Turn,
};

/// Brings the player here from any screen, pausing the game that they were in.
pub(super) async fn enter(player: &mut Player, cx: &Context) -> Answer {
    let left = play::pause(player, cx).await;
    player.go_to(Activity::Lobby);
    Ok(menu(player, left))
}

/// `left` says what became of the game that they were in.
pub(super) fn menu(player: &Player, left: Option<SaveStatus>) -> Message {
    Message::Lobby { paused: player.paused(), left }
}

pub(super) async fn ranked(
    player: &mut Player,
    kind: Kind,
    format: Format,
    cx: &Context,
) -> Answer {
    let slot = Slot::of(kind, Mode::Ranked);
    if let Some(resumed) = resume(player, slot, cx).await? {
        return Ok(resumed);
    }
    check_may_begin(player, slot, cx)?;
    Ok(begin(player, Game::new(kind, secret_seed()), Mode::Ranked, format))
}

pub(super) fn practice(player: &mut Player, kind: Kind, seed: u64, format: Format) -> Answer {
    Ok(begin(player, Game::new(kind, Seed::practice(seed)), Mode::Practice(seed), format))
}

pub(super) async fn daily(player: &mut Player, format: Format, cx: &Context) -> Answer {
    if let Some(resumed) = resume(player, Slot::Daily, cx).await? {
        return Ok(resumed);
    }
    check_may_begin(player, Slot::Daily, cx)?;
    let (day, plan) = (cx.services.clock.today(), cx.services.daily);
    let fresh = DailyRun { day, plan, secret: secret_seed(), has_fair_lairs: true };
    let run = cx.services.store.daily_run(fresh).await?;
    let (place, game) = run.game_after(&player.daily_games).ok_or(Refusal::DailyDone)?;
    Ok(begin(player, game, Mode::Daily(place), format))
}

/// After a practice game comes the dungeon with the next number.
pub(super) async fn again(player: &mut Player, format: Format, cx: &Context) -> Answer {
    match player.last_game.ok_or(Refusal::NoLastGame)? {
        (kind, Mode::Ranked) => ranked(player, kind, format, cx).await,
        (kind, Mode::Practice(seed)) => practice(player, kind, seed.wrapping_add(1), format),
        (_, Mode::Daily(_)) => daily(player, format, cx).await,
    }
}

fn secret_seed() -> Seed {
    Seed(rand::random())
}

fn begin(player: &mut Player, game: Game, mode: Mode, format: Format) -> Message {
    let league = match format {
        Format::Json => League::Bots,
        Format::Text | Format::Browser => League::People,
    };
    let turn = open(player, Playing::new(game, mode, league), Occasion::Opening);
    let is_familiar =
        turn.view.kind() == Kind::Lair && mem::replace(&mut player.knows_lair_story, true);
    Message::Opening { turn, is_familiar }
}

/// Refuses a new game whose save and result the store could not take.
fn check_may_begin(player: &mut Player, slot: Slot, cx: &Context) -> Result<(), Refusal> {
    if player.newer_saves.contains(&slot) {
        return Err(Refusal::NewerSave);
    }
    if cx.services.store.is_full() {
        return Err(Refusal::StorageFull);
    }
    player.check_may_store(cx)
}

async fn resume(player: &mut Player, slot: Slot, cx: &Context) -> Result<Option<Message>, Refusal> {
    let Some(save) = player.paused_in(slot) else { return Ok(None) };
    let playing = cx.rebuild(&save.record).await?.map(|game| Playing::resume(game, save));
    player.remove_paused(slot);
    Ok(playing.map(|playing| Message::Turn(open(player, playing, Occasion::Resumed))))
}

fn open(player: &mut Player, playing: Playing, occasion: Occasion) -> Turn {
    let turn = playing.turn(occasion, Vec::new());
    player.go_to(Activity::Playing(Box::new(playing)));
    player.presence().show(&turn);
    turn
}
