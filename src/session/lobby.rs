//! The lobby, and the start of each game.

use std::iter::repeat_with;
use std::mem;
use std::ops::Range;

use super::play::{self, Playing};
use super::player::{Activity, Player};
use super::{Answer, Context, contest};
use crate::game::lair::{is_fair, quiet_seed};
use crate::game::{Game, Kind, Seed};
use crate::messages::{Menu, Message, Paused, Refusal, Subject};
use crate::model::play::{Mode, Occasion, SaveStatus, Slot, Turn};
use crate::model::series::SeriesId;

/// The server picks practice seeds from this range, so that they are easy to tell a friend.
const SHORT_SEEDS: Range<u64> = 1..10_000;

/// Brings the player to the lobby from any screen, and pauses the game that they were in.
pub(super) async fn enter(player: &mut Player, cx: &Context) -> Answer {
    let left = play::pause(player, cx).await;
    player.go_to(Activity::Lobby);
    player.next_step = None;
    Ok(menu(player, left, cx))
}

/// Returns the lobby's message. If the player has just left a game, `left` says how its save went.
pub(super) fn menu(player: &mut Player, left: Option<SaveStatus>, cx: &Context) -> Message {
    Message::Lobby { menu: contents(player, cx), left }
}

/// Makes the menu, and puts it in view if the player is in the lobby.
pub(super) fn contents(player: &mut Player, cx: &Context) -> Box<Menu> {
    let (services, today) = (&cx.services, player.note_date(cx));
    let daily = match player.last_daily_game(today) {
        Some(game) => [game.number, game.of],
        None => [0, services.live().daily.games()],
    };
    let record = player
        .daily
        .as_ref()
        .map(|it| it.record.on(today, player.unfinished_run()))
        .unwrap_or_default();
    let (mut paused, standing) = (player.paused(), services.store.stats(player.name(), record));
    paused.extend(services.contests.latest_status(Some(player.name())).and_then(|status| {
        let turns = status.turns_in_game()?;
        Some(Paused { slot: Slot::Contest, turns, league: status.own?.league })
    }));
    let menu = Box::new(Menu { paused, daily, standing });
    if let Activity::Lobby = player.activity() {
        player.in_view.subject = Subject::Menu(menu.clone());
    }
    menu
}

pub(super) async fn ranked(player: &mut Player, kind: Kind, cx: &Context) -> Answer {
    let slot = Slot::of(kind, Mode::Ranked);
    if let Some(resumed) = resume(player, slot, cx).await? {
        return Ok(resumed);
    }
    check_may_begin(player, slot, cx)?;
    let seed = match kind {
        Kind::Lair => quiet_seed(Seed(rand::random())),
        Kind::Quest => Seed(rand::random()),
    };
    Ok(begin(player, Playing::new(Game::new(kind, seed), Mode::Ranked, player.league)))
}

pub(super) fn practice(player: &mut Player, kind: Kind, seed: Option<u64>) -> Answer {
    player.has_picked_seed = seed.is_none();
    let last = player.last_game.map(|(_, mode)| mode);
    let suits = |&seed: &u64| {
        last != Some(Mode::Practice(seed)) && (kind == Kind::Quest || is_fair(Seed::practice(seed)))
    };
    let seed = seed
        .or_else(|| repeat_with(|| rand::random_range(SHORT_SEEDS)).find(suits))
        .unwrap_or_default();
    let game = Game::new(kind, Seed::practice(seed));
    Ok(begin(player, Playing::new(game, Mode::Practice(seed), player.league)))
}

pub(super) async fn daily(player: &mut Player, cx: &Context) -> Answer {
    if let Some(resumed) = resume(player, Slot::Daily, cx).await? {
        return Ok(resumed);
    }
    let (services, today) = (&cx.services, player.note_date(cx));
    let run = services.store.daily_run(today, services.live().daily).await?;
    let finished = player.last_daily_game(today).map_or(0, |game| game.number);
    let (place, game) = run.game_after(finished).ok_or(Refusal::DailyDone)?;
    check_may_begin(player, Slot::Daily, cx)?;
    Ok(begin(player, Playing::new(game, Mode::Series(place), player.league)))
}

/// Starts another game like the last one. If that was a practice game whose seed the player chose,
/// the new seed is one higher.
pub(super) async fn again(player: &mut Player, cx: &Context) -> Answer {
    match player.last_game.ok_or(Refusal::NoLastGame)? {
        (kind, Mode::Ranked) => ranked(player, kind, cx).await,
        (kind, Mode::Practice(_)) if player.has_picked_seed => practice(player, kind, None),
        (kind, Mode::Practice(seed)) => practice(player, kind, Some(seed.wrapping_add(1))),
        (_, Mode::Series(game)) => match game.series {
            SeriesId::Daily(_) => daily(player, cx).await,
            SeriesId::Contest(_) => contest::command(player, cx).await,
        },
    }
}

pub(super) fn begin(player: &mut Player, playing: Playing) -> Message {
    let turn = open(player, playing, Occasion::Opening);
    let is_familiar =
        turn.view.kind() == Kind::Lair && mem::replace(&mut player.knows_lair_story, true);
    Message::Opening { turn, is_familiar }
}

/// Refuses a new game whose save and result the store could not take.
pub(super) fn check_may_begin(
    player: &mut Player,
    slot: Slot,
    cx: &Context,
) -> Result<(), Refusal> {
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

pub(super) fn open(player: &mut Player, playing: Playing, occasion: Occasion) -> Turn {
    let turn = playing.turn(occasion, Vec::new());
    player.next_step = None;
    player.go_to(Activity::Playing(Box::new(playing)));
    player.presence().show(&turn);
    turn
}
