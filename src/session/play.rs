//! A game in play: its turns, its saves and its result.

use super::player::{Activity, Player};
use super::{Answer, Context, contest, lobby, next_step, spoilers};
use crate::game::{Action, Cause, Event, Game, Illegal, Kind, View};
use crate::messages::{Message, Notice, Refusal, Subject};
use crate::model::contests::EntryId;
use crate::model::play::{
    Finished, Mode, Occasion, RecordStatus, Recorded, Save, SaveStatus, Slot, Turn,
};
use crate::model::scores::League;
use crate::model::series::{SeriesGame, SeriesId};

/// The game that a player is in, with what is needed to save it and record its result. The lobby
/// and the contest handlers create it, and the handlers in this file play its turns.
pub(super) struct Playing {
    pub game: Game,
    pub mode: Mode,
    league: League,
    /// The contest entry that this game belongs to, or `None` outside a contest.
    pub entry: Option<EntryId>,
    /// Counts the turns in the last save that was handed to the store. It is `None` before the first.
    saved_turns: Option<u16>,
}

impl Playing {
    pub fn new(game: Game, mode: Mode, league: League) -> Self {
        Self { game, mode, league, entry: None, saved_turns: None }
    }

    pub fn dealt_to(self, entry: EntryId) -> Self {
        Self { entry: Some(entry), ..self }
    }

    /// Continues a saved game. The caller has rebuilt `game` from the save's record.
    pub fn resume(game: Game, save: &Save) -> Self {
        Self { saved_turns: Some(save.record.turns()), ..Self::new(game, save.mode, save.league) }
    }

    pub fn turn(&self, occasion: Occasion, events: Vec<Event>) -> Turn {
        Turn::new(occasion, self.mode, events, &self.game)
    }

    pub fn look(&self) -> Message {
        Message::Turn(self.turn(Occasion::Look, Vec::new()))
    }

    /// Returns whether the game needs saving. A new game with no turns does too, or a player could
    /// get another dungeon by disconnecting.
    pub fn is_unsaved(&self) -> bool {
        self.mode.is_kept() && self.saved_turns != Some(self.game.record().turns())
    }

    pub fn play(&mut self, action: Action) -> Result<Turn, Illegal> {
        let events = self.game.play(action)?;
        Ok(self.turn(Occasion::Played(action), events))
    }

    fn to_save(&self) -> Save {
        Save { record: self.game.record().clone(), mode: self.mode, league: self.league }
    }
}

/// Takes one turn.
pub(super) async fn act(player: &mut Player, action: Action, cx: &Context) -> Answer {
    let turn = player.playing()?.0.play(action)?;
    finish_turn(player, turn, cx).await
}

pub(super) async fn abandon(player: &mut Player, cx: &Context) -> Answer {
    let (playing, _) = player.playing()?;
    playing.game.cut_short(Cause::Abandoned);
    let turn = playing.turn(Occasion::Abandoned, Vec::new());
    finish_turn(player, turn, cx).await
}

pub(super) fn map(player: &mut Player) -> Answer {
    Ok(match player.playing()?.0.game.view() {
        View::Lair(view) => Message::Notes { view, is_drawn: true },
        View::Quest(view) => Message::Searched(view),
    })
}

pub(super) fn describe(player: &mut Player) -> Answer {
    Ok(match player.playing()?.0.game.view() {
        View::Lair(view) => Message::Notes { view, is_drawn: false },
        View::Quest(view) => Message::Described(view),
    })
}

/// Hands the game in play to the store, if it is one that is kept and has changed. The future
/// waits for the disk, and does not need the player.
pub(super) fn save<'a>(
    mut player: Option<&mut Player>,
    cx: &'a Context,
) -> impl Future<Output = SaveStatus> + use<'a> {
    let store = &cx.services.store;
    if let Some(player) = player
        .as_mut()
        .filter(|it| matches!(it.activity(), Activity::Playing(it) if it.mode.is_kept()))
    {
        player.note_played(cx);
    }
    let game_to_save = player
        .and_then(|player| player.playing().ok())
        .filter(|(playing, _)| playing.mode.is_kept() && playing.game.ending().is_none());
    let name_and_slot = game_to_save.map(|(playing, presence)| {
        let (name, save) = (presence.name.clone(), playing.to_save());
        let slot = save.slot();
        if playing.is_unsaved() {
            playing.saved_turns = Some(save.record.turns());
            match playing.entry {
                Some(entry) => cx.services.contests.with(|state| state.save(entry, &name)),
                None => store.set_save(name.clone(), slot, Some(save)),
            }
        }
        (name, slot)
    });
    async move {
        let Some((name, slot)) = name_and_slot else { return SaveStatus::NothingToSave };
        store.saved(name, slot).await.map_or(SaveStatus::InMemoryOnly, |()| SaveStatus::OnDisk)
    }
}

/// Saves the game in play and puts it with the player's other saves. Returns `None` if they are not
/// in a game.
pub(super) async fn pause(player: &mut Player, cx: &Context) -> Option<SaveStatus> {
    let paused = player.playing().ok()?.0.to_save();
    let status = save(Some(player), cx).await;
    // A contest keeps its own games.
    if status != SaveStatus::NothingToSave && paused.slot() != Slot::Contest {
        player.pause(paused);
    }
    Some(status)
}

/// Shows a turn to the watchers, and finishes the game if it was the last.
pub(super) async fn finish_turn(player: &mut Player, turn: Turn, cx: &Context) -> Answer {
    let is_by_bot = player.league == League::Bots && turn.occasion.action().is_some();
    let (playing, presence) = player.playing()?;
    if is_by_bot {
        playing.league = League::Bots;
    }
    if let Some(entry) = playing.entry {
        let (game, end) = (playing.to_save(), playing.game.ending());
        if !cx.services.contests.with(|state| state.play(entry, &presence.name, game, end)) {
            let last_turn = Box::pin(contest::leave_ended_game(player, cx)).await;
            return Ok(last_turn.map_or_else(|| lobby::menu(player, None, cx), Message::Turn));
        }
    }
    if turn.ending.is_some() {
        return Box::pin(finish_game(player, turn, cx)).await.map(Message::Turn);
    }
    presence.show(&turn);
    player.in_view.subject = Subject::Nothing;
    player.in_view.stops = player.in_view.stops.wrapping_add(turn.is_stop().into());
    Ok(Message::Turn(turn))
}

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
    let (playing, presence) = player.playing()?;
    let Some(ending) = &mut turn.ending else { return Ok(turn) };
    if spoilers::may_reveal(playing.mode, cx) {
        ending.secrets = playing.game.secrets();
    }
    let lair = (turn.view.kind() == Kind::Lair)
        .then(|| (playing.game.record().clone(), playing.mode, ending.cause));
    if let Some((entry, game)) = playing.entry.zip(playing.mode.series_game()) {
        ending.status = contest::record_status(&presence.name, entry, game, cx).await;
    } else if playing.mode.is_kept() {
        let now = cx.services.clock.read();
        let finished = Finished {
            player: presence.name.clone(),
            game: playing.to_save(),
            cause: ending.cause,
            at: now.date,
            day: now.day,
            was_saved: playing.saved_turns.is_some(),
        };
        ending.status = record(finished, cx).await;
    }
    if let Mode::Series(game @ SeriesGame { series: SeriesId::Daily(day), .. }) = turn.mode {
        ending.is_after_its_day = cx.is_over(game.series);
        let record = cx.services.store.daily_record(player.name().clone(), day).await;
        let daily = player.daily.get_or_insert_default();
        daily.note_finished(game);
        if let Ok(record) = record {
            ending.daily_card.clone_from(&record.card);
            daily.record = record;
        }
    }
    cx.services.metrics.count_game(turn.view.kind(), turn.mode, ending.cause);
    let next_step = next_step::after_game(turn.view.kind(), turn.mode, ending.cause);
    player.presence().show(&turn);
    (player.next_step, player.is_newcomer) = (Some(next_step), false);
    player.last_lair = lair.map(Box::new).or(player.last_lair.take());
    player.last_game = Some((turn.view.kind(), turn.mode));
    player.go_to(Activity::Lobby);
    player.in_view.subject = Subject::game(None, &turn);
    player.in_view.stops = player.in_view.stops.wrapping_add(1);
    player.in_view.can_repeat = turn.mode.series_game().is_none();
    player.in_view.can_review = player.last_lair.is_some();
    if turn.mode.series_game().is_some() {
        player.note_date(cx);
    }
    Ok(turn)
}

/// Stores a result, and announces any new leader of a people's board that is still open.
async fn record(finished: Finished, cx: &Context) -> RecordStatus {
    let services = &cx.services;
    let status = services.store.record(finished).await;
    if let RecordStatus::Recorded(Recorded { board, new_leader: Some(name), .. }, _) = &status
        && board.league() == League::People
        && board.is_current(services.clock.today())
    {
        services.hub.broadcast(Notice::NewLeader { board: *board, name: name.clone() });
    }
    status
}
