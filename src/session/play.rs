//! A game in play: its turns, its saves and its result.

use super::notation::{self, Moves};
use super::{Activity, Answer, Call, Context, Typed, anywhere, lobby};
use crate::game::{Event, Game, View};
use crate::model::{
    Finished, League, Message, Mode, Name, Occasion, RecordStatus, Refusal, Save, SaveStatus,
    Screen, Turn,
};

pub(super) struct Playing {
    game: Game,
    mode: Mode,
    league: League,
    /// The turns in the newest save known to be on disk.
    saved_turns: Option<u16>,
    /// Whether the store may hold a save of this game, on disk or waiting to be written.
    was_saved: bool,
}

impl Playing {
    pub fn new(game: Game, mode: Mode, league: League) -> Box<Self> {
        Box::new(Self { game, mode, league, saved_turns: None, was_saved: false })
    }

    pub fn resume(save: &Save) -> Option<Box<Self>> {
        let mut playing = Self::new(Game::replay(&save.record)?, save.mode, save.league);
        playing.was_saved = true;
        Some(playing)
    }

    pub async fn respond(&mut self, typed: Typed<'_>, cx: &mut Call<'_>) -> Answer {
        let view = self.game.view();
        if let Some(moves) = notation::read(typed.words, &view)? {
            let turn = self.play(moves, cx.world)?;
            return Ok(self.conclude(turn, cx).await);
        }
        match (typed.words, view) {
            (["look" | "l"], _) | (["map"], View::Quest(_)) => {
                Ok(Message::Turn(self.turn(Occasion::Look, Vec::new())))
            }
            (["map" | "describe"], View::Lair(view)) => {
                Ok(Message::Notes { here: view.room, notes: self.game.notes() })
            }
            (["describe"], View::Quest(view)) => Ok(Message::Described(view)),
            (["rules"], _) => Ok(Message::Rules(self.game.kind())),
            (["lobby"], _) => Ok(self.pause(cx).await),
            (["abandon"], _) => {
                self.game.abandon();
                Ok(self.conclude(self.turn(Occasion::Abandoned, Vec::new()), cx).await)
            }
            _ => Box::pin(anywhere::respond(typed, cx)).await,
        }
    }

    pub fn turn(&self, occasion: Occasion, events: Vec<Event>) -> Turn {
        Turn::new(occasion, self.mode, events, &self.game)
    }

    pub fn screen(&self, world: &Context) -> Screen {
        Screen::Playing { mode: self.mode, view: self.game.view(), watchers: world.watchers() }
    }

    /// A game with no turns yet counts too, or dropping the link would deal a new one.
    pub fn is_unsaved(&self) -> bool {
        self.mode.is_kept() && self.saved_turns != Some(self.game.record().turns())
    }

    pub async fn save(&mut self, name: &Name, world: &Context) -> SaveStatus {
        if !self.mode.is_kept() || self.game.ending().is_some() {
            return SaveStatus::NothingToSave;
        }
        if self.is_unsaved() {
            self.was_saved = true;
            if Box::pin(world.save(name, self.to_save())).await.is_err() {
                return SaveStatus::InMemoryOnly;
            }
            self.saved_turns = Some(self.game.record().turns());
        }
        SaveStatus::OnDisk
    }

    /// Plays until the moves run out or something happens, and returns the last turn.
    fn play(&mut self, moves: Moves, world: &Context) -> Result<Turn, Refusal> {
        let events = self.game.play(moves.first)?;
        let (mut last, mut turn) = (moves.first, self.turn(Occasion::Played(moves.first), events));
        for step in moves.rest {
            if !turn.events.is_empty() || turn.ending.is_some() {
                break;
            }
            let Ok(events) = self.game.play(step) else {
                turn.occasion = Occasion::RanToEdge(last);
                break;
            };
            world.show(&turn);
            (last, turn) = (step, self.turn(Occasion::Played(step), events));
        }
        Ok(turn)
    }

    /// Shows a turn to all, after putting its result on disk if it has one.
    async fn conclude(&self, mut turn: Turn, cx: &mut Call<'_>) -> Message {
        if let Some(ending) = &mut turn.ending {
            cx.next = Some(Activity::Lobby);
            cx.player.last_daily = cx.player.last_daily.max(self.mode.daily());
            if self.mode.is_kept() {
                let finished = Finished {
                    player: cx.player.name.clone(),
                    game: self.to_save(),
                    cause: ending.cause,
                    was_saved: self.was_saved,
                };
                if let Ok(recorded) = Box::pin(cx.world.record(finished)).await {
                    ending.status = RecordStatus::Recorded(recorded);
                }
            }
            cx.world.count(&turn);
        }
        cx.world.show(&turn);
        Message::Turn(turn)
    }

    async fn pause(&mut self, cx: &mut Call<'_>) -> Message {
        let kept = self.save(&cx.player.name, cx.world).await;
        if kept != SaveStatus::NothingToSave {
            cx.player.pause(self.to_save());
        }
        lobby::enter(Some(kept), cx)
    }

    fn to_save(&self) -> Save {
        Save { record: self.game.record().clone(), mode: self.mode, league: self.league }
    }
}
