//! Ends a game: records its result, and returns the player to the lobby.

use jiff::civil::Date;

use super::context::Context;
use super::player::{Activity, DailyState, FinishedLair, LastGame, PastGames, Player};
use super::{next_step, spoilers};
use crate::game::{Cause, Kind};
use crate::messages::{Notice, Refusal, Subject};
use crate::model::contests::EntryId;
use crate::model::names::Name;
use crate::model::play::{Ending, Finished, Mode, Occasion, RecordStatus, Recorded, Turn};
use crate::model::scores::League;
use crate::model::series::{SeriesGame, SeriesId};

/// Records a finished game and returns the player to the lobby. It waits for the store before
/// anybody sees the last turn.
pub(super) async fn finish_game(
    player: &mut Player,
    mut turn: Turn,
    cx: &Context,
) -> Result<Turn, Refusal> {
    if turn.mode.is_kept() {
        player.note_played(cx);
    }
    let playing = player.playing()?;
    let Some(ending) = &mut turn.ending else { return Ok(turn) };
    let kind = turn.view.kind();
    let cause = ending.cause;
    if spoilers::may_reveal(playing.mode, cx) {
        ending.secrets = playing.game.secrets();
    }
    let lair = match kind {
        Kind::Lair => {
            Some(FinishedLair { record: playing.game.record().clone(), mode: playing.mode, cause })
        }
        Kind::Quest => None,
    };

    if let Some(entry) = playing.entry
        && let Some(game) = playing.mode.series_game()
    {
        ending.status = await_contest_result(player.name(), entry, game, cx).await;
    } else if playing.mode.is_kept() {
        let now = cx.services.clock.read();
        let finished = Finished {
            player: player.name().clone(),
            game: playing.to_save(),
            cause,
            at: now.date,
            day: now.day,
            was_saved: playing.saved_turns.is_some(),
        };
        ending.status = record(finished, cx).await;
    }
    if let Mode::Series(game) = turn.mode
        && let SeriesId::Daily(day) = game.series
    {
        let name = player.name().clone();
        finish_daily_game(&mut player.daily, name, game, day, ending, cx).await;
    }

    cx.services.metrics.count_game(kind, turn.mode, cause);
    player.presence().show(&turn);
    remember(&mut player.past, LastGame { kind, mode: turn.mode }, cause, lair);
    return_to_lobby(player, &turn, cx);
    Ok(turn)
}

/// Takes the player out of a contest's game that cannot go on. Returns its last turn if it was
/// lost on time, and nothing if its entry has gone.
pub(super) async fn leave_ended_game(player: &mut Player, cx: &Context) -> Option<Turn> {
    let (playing, presence) = player.playing_mut().ok()?;
    let entry = playing.entry?;
    let name = &presence.name;
    if cx.services.contests.with(|state| state.can_play(entry, name)) {
        return None;
    }
    // The contest's own copy has only the moves that were made in time.
    let lost = cx.services.contests.with(|state| state.lost_on_time(entry, name));
    let game = match lost {
        Some(save) => cx.rebuild(&save.record).await.ok().flatten(),
        None => None,
    };
    let Some(game) = game else {
        player.go_to(Activity::Lobby);
        return None;
    };
    playing.game = game;
    playing.game.cut_short(Cause::Time);
    let turn = playing.turn(Occasion::OutOfTime, Vec::new());
    finish_game(player, turn, cx).await.ok()
}

/// Stores a result, and announces any new leader of a people's board that is still open.
async fn record(finished: Finished, cx: &Context) -> RecordStatus {
    let services = &cx.services;
    let status = services.store.record(finished).await;
    if let RecordStatus::Recorded(Recorded { board, new_leader: Some(name), .. }) = &status
        && board.league() == League::People
        && board.is_current(services.clock.today())
    {
        services.hub.broadcast(Notice::NewLeader { board: *board, name: name.clone() });
    }
    status
}

/// Waits until a game that the contest has counted is on disk, and says how that went.
async fn await_contest_result(
    name: &Name,
    entry: EntryId,
    game: SeriesGame,
    cx: &Context,
) -> RecordStatus {
    let store = &cx.services.store;
    if store.flush().await.is_err() {
        return RecordStatus::Pending;
    }
    let id = store.result_id(name.clone(), game).await;
    let status = cx.services.contests.status(entry.contest, Some(name));
    match (id, status.and_then(|status| status.own)) {
        (Ok(Some(id)), Some(own)) => RecordStatus::InContest { id, rank: own.row.rank },
        _ => RecordStatus::Dropped,
    }
}

/// Notes the player's progress in the run of `day`, and adds the day's card to the ending.
async fn finish_daily_game(
    daily: &mut DailyState,
    name: Name,
    game: SeriesGame,
    day: Date,
    ending: &mut Ending,
    cx: &Context,
) {
    ending.is_after_its_day = cx.is_over(game.series);
    let record = cx.services.store.daily_record(name, day).await;
    let progress = daily.progress.get_or_insert_default();
    progress.note_finished(game);
    if let Ok(record) = record {
        ending.daily_card.clone_from(&record.card);
        progress.record = record;
    }
}

fn remember(past: &mut PastGames, game: LastGame, cause: Cause, lair: Option<FinishedLair>) {
    past.last = Some(game);
    past.next_step = Some(next_step::after_game(game.kind, game.mode, cause));
    past.is_newcomer = false;
    if let Some(lair) = lair {
        past.last_lair = Some(Box::new(lair));
    }
}

/// Moves the player to the lobby, with the finished game still in view.
fn return_to_lobby(player: &mut Player, last_turn: &Turn, cx: &Context) {
    let is_in_series = last_turn.mode.series_game().is_some();
    player.go_to(Activity::Lobby);
    player.count_stop();
    player.in_view.subject = Subject::game(None, last_turn);
    player.in_view.can_repeat = !is_in_series;
    player.in_view.can_review = player.past.last_lair.is_some();
    if is_in_series {
        player.note_date(cx);
    }
}
