//! A logged-in player: which screen they are on, and what is remembered from screen to screen.

use jiff::civil::Date;

use super::Context;
use super::play::Playing;
use super::register::Registering;
use super::replay::Replay;
use super::watch::Watch;
use crate::game::{Cause, Kind, Record};
use crate::hub::{NameGuard, Presence, Subscription, Unread};
use crate::model::{DailyGame, Mode, Name, Paused, Place, Refusal, Save, Screen, Slot};

pub(super) struct Player {
    /// Changed only by [`go_to`](Self::go_to).
    activity: Activity,
    /// `None` while notices are off.
    chat: Option<Subscription>,
    presence: NameGuard,
    /// Whether the store knows this name, or has been allowed to.
    is_stored: bool,
    /// Daily games that they finished, with at least the last one of each recent day.
    pub daily_games: Vec<DailyGame>,
    /// The last game that they finished in this connection.
    pub last_game: Option<(Kind, Mode)>,
    /// The last lair among those games, for `review`.
    pub last_lair: Option<Box<(Record, Cause)>>,
    /// Who last told them something.
    pub last_teller: Option<Name>,
    pub knows_lair_story: bool,
    /// Their unfinished games, but for the one in play.
    saves: Vec<Save>,
    /// Slots whose saves only a newer Yore can play.
    pub newer_saves: Vec<Slot>,
}

pub(super) enum Activity {
    Lobby,
    Registering(Registering),
    Playing(Box<Playing>),
    Watching(Watch),
    Replaying(Box<Replay>),
}

impl Player {
    pub fn new(presence: NameGuard, is_stored: bool, daily_games: Vec<DailyGame>) -> Self {
        Self {
            activity: Activity::Lobby,
            chat: None,
            presence,
            is_stored,
            daily_games,
            last_game: None,
            last_lair: None,
            last_teller: None,
            knows_lair_story: false,
            saves: Vec::new(),
            newer_saves: Vec::new(),
        }
    }

    /// The one way to change screen. It tells the hub where the player is, and drops the old
    /// activity, which ends any subscription that it held.
    pub fn go_to(&mut self, activity: Activity) {
        self.presence.move_to(match &activity {
            Activity::Lobby | Activity::Registering(_) => Place::Lobby,
            Activity::Playing(playing) => Place::Playing(playing.mode, playing.game.view()),
            Activity::Watching(watch) => Place::Watching(watch.player().clone()),
            Activity::Replaying(_) => Place::Replaying,
        });
        self.activity = activity;
    }

    pub fn screen(&self) -> Screen {
        match &self.activity {
            Activity::Lobby => Screen::Lobby,
            Activity::Registering(registering) => Screen::Password(registering.step()),
            Activity::Playing(playing) => Screen::Playing {
                mode: playing.mode,
                view: playing.game.view(),
                watchers: self.presence.watchers(),
            },
            Activity::Watching(_) => Screen::Watching,
            Activity::Replaying(_) => Screen::Replaying,
        }
    }

    pub fn name(&self) -> &Name {
        &self.presence.name
    }

    pub fn presence(&self) -> &Presence {
        &self.presence
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    /// The game in play, and the presence through which watchers see it.
    pub fn playing(&mut self) -> Result<(&mut Playing, &Presence), Refusal> {
        match &mut self.activity {
            Activity::Playing(playing) => Ok((playing, &self.presence)),
            _ => Err(Refusal::OnlyInGame),
        }
    }

    pub fn watch(&mut self) -> Option<&mut Watch> {
        if let Activity::Watching(watch) = &mut self.activity { Some(watch) } else { None }
    }

    pub fn replay(&mut self) -> Option<&mut Replay> {
        if let Activity::Replaying(replay) = &mut self.activity { Some(replay) } else { None }
    }

    /// Switches notices on or off.
    pub fn listen(&mut self, on: bool, cx: &Context) {
        self.presence.set_listening(on);
        if !on {
            self.chat = None;
        } else if self.chat.is_none() {
            self.chat = Some(cx.services.hub.listen(&cx.handle));
        }
    }

    pub fn take_unread(&mut self) -> Unread {
        let mut unread = Unread::default();
        if let Some(chat) = &mut self.chat {
            chat.collect(&mut unread);
        }
        self.presence.collect(&mut unread);
        if let Some(watch) = self.watch() {
            watch.collect(&mut unread);
        }
        unread
    }

    pub fn paused(&self) -> Vec<Paused> {
        let list = |save: &Save| Paused { slot: save.slot(), turns: save.record.turns() };
        let mut paused: Vec<_> = self.saves.iter().map(list).collect();
        paused.sort_by_key(|game| game.slot);
        paused
    }

    pub fn pause(&mut self, save: Save) {
        self.saves.push(save);
    }

    pub fn paused_in(&self, slot: Slot) -> Option<&Save> {
        self.saves.iter().find(|save| save.slot() == slot)
    }

    pub fn remove_paused(&mut self, slot: Slot) {
        self.saves.retain(|save| save.slot() != slot);
    }

    /// Call it before anything is stored under this name.
    pub fn check_may_store(&mut self, cx: &Context) -> Result<(), Refusal> {
        if !self.is_stored {
            cx.services.hub.check_may_store_name(cx.handle.address)?;
            self.is_stored = true;
        }
        Ok(())
    }

    /// Refuses to show a daily game that this player could still play or finish.
    pub fn may_see(&self, mode: Mode, today: Date) -> Result<(), Refusal> {
        let game = match mode {
            Mode::Ranked | Mode::Practice(_) => return Ok(()),
            Mode::Daily(game) => game,
        };
        let could_finish = self.saves.iter().any(|save| save.mode == mode);
        let has_played = self.daily_games.iter().any(|done| done.day == game.day && *done >= game);
        let could_play = game.day >= today && !has_played;
        if could_finish || could_play { Err(Refusal::DailySpoiler) } else { Ok(()) }
    }
}
