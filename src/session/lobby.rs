//! The lobby, from which every game, watch and replay starts.

use super::play::Playing;
use super::{Activity, Answer, Call, Typed, anywhere, register, replay, watch};
use crate::game::{Game, Kind, Seed};
use crate::model::{Format, League, Message, Mode, Occasion, Place, Refusal, SaveStatus, Slot};

pub(super) async fn respond(typed: Typed<'_>, cx: &mut Call<'_>) -> Answer {
    match typed.words {
        ["1" | "lair"] => Ok(ranked(Kind::Lair, cx)),
        ["2" | "quest"] => Ok(ranked(Kind::Quest, cx)),
        ["1" | "lair", seed @ ..] => practice(Kind::Lair, seed, cx),
        ["2" | "quest", seed @ ..] => practice(Kind::Quest, seed, cx),
        ["daily"] => Box::pin(daily(cx)).await,
        ["watch", player] => watch::start(player, cx),
        ["watch", ..] => Err(Refusal::Usage("watch NAME")),
        ["replay", id] => Box::pin(replay::start(id, cx)).await,
        ["replay", ..] => Err(Refusal::Usage("replay ID")),
        ["register"] => Box::pin(register::start(cx)).await,
        ["lobby" | "look"] => Ok(enter(None, cx)),
        _ => Box::pin(anywhere::respond(typed, cx)).await,
    }
}

/// Brings the player here. `left` says what became of the game that they were in.
pub(super) fn enter(left: Option<SaveStatus>, cx: &mut Call<'_>) -> Message {
    cx.world.move_to(Place::Lobby);
    cx.next = Some(Activity::Lobby);
    Message::Lobby { paused: cx.player.paused(), left }
}

fn ranked(kind: Kind, cx: &mut Call<'_>) -> Message {
    resume(Slot::of(kind, Mode::Ranked), cx)
        .unwrap_or_else(|| begin(Game::new(kind, cx.world.secret_seed()), Mode::Ranked, cx))
}

fn practice(kind: Kind, seed: &[&str], cx: &mut Call<'_>) -> Answer {
    let [seed] = seed else { return Err(Refusal::BadSeed) };
    let seed = Seed::practice(seed.parse().map_err(|_| Refusal::BadSeed)?);
    Ok(begin(Game::new(kind, seed), Mode::Practice, cx))
}

async fn daily(cx: &mut Call<'_>) -> Answer {
    if let Some(resumed) = resume(Slot::Daily, cx) {
        return Ok(resumed);
    }
    let run = cx.world.daily_run().await?;
    let (place, game) = run.game_after(cx.player.last_daily).ok_or(Refusal::DailyDone)?;
    Ok(begin(game, Mode::Daily(place), cx))
}

fn begin(game: Game, mode: Mode, cx: &mut Call<'_>) -> Message {
    let league = if cx.preferences.format == Format::Json { League::Bots } else { League::People };
    open(Playing::new(game, mode, league), Occasion::Opening, cx)
}

fn resume(slot: Slot, cx: &mut Call<'_>) -> Option<Message> {
    let playing = Playing::resume(&cx.player.take_paused(slot)?)?;
    Some(open(playing, Occasion::Resumed, cx))
}

fn open(playing: Box<Playing>, occasion: Occasion, cx: &mut Call<'_>) -> Message {
    let turn = playing.turn(occasion, Vec::new());
    cx.world.show(&turn);
    cx.next = Some(Activity::Playing(playing));
    Message::Turn(turn)
}
