//! A logged-in player: which screen they are on, and what is remembered from screen to screen.

use std::sync::Arc;

use jiff::civil::Date;
use tokio::sync::watch;

use super::Context;
use super::play::Playing;
use super::receipts::Unconfirmed;
use super::register::Registering;
use super::replay::Replay;
use super::watch::Watch;
use crate::auth::{Claim, Owner};
use crate::game::{Cause, Kind, Record};
use crate::hub::{NameGuard, Presence, Subscription, Unread};
use crate::messages::{
    InView, NextStep, Notice, Paused, Place, Refusal, Screen, SharedNotice, Subject,
};
use crate::model::accounts::{Account, Device, PasswordHash, Visit};
use crate::model::names::Name;
use crate::model::play::{Mode, Save, Slot};
use crate::model::scores::League;
use crate::model::series::{DailyProgress, SeriesGame, SeriesId};

/// A client that catches up is shown the chat among at most this many recent notices.
const CHAT_SHOWN_AGAIN: u64 = 100;

/// The state of a logged-in player. The session creates it at the login and passes it to each
/// command's handler. Dropping it frees the name.
///
/// Every connection's task holds one, so what few players have is boxed.
pub(super) struct Player {
    /// Only `go_to` may replace this, because the hub must hear of each change.
    activity: Activity,
    pub in_view: InView,
    /// The subscription to chat, or `None` while notices are off.
    chat: Option<Subscription>,
    presence: NameGuard,
    /// This is true if the name is stored, or has passed its address's limit on new names.
    is_stored: bool,
    /// The player counts as a bot once the connection is in JSON mode.
    pub league: League,
    /// The contest that they have entered, as they were last told of it.
    pub(super) contest_known: Option<super::contest_news::Known>,
    /// This is marked as changed whenever there may be news of a contest.
    pub contest_changes: watch::Receiver<()>,
    /// This is `None` until they have finished a daily game.
    pub daily: Option<Box<DailyProgress>>,
    /// What they were last shown of the daily run was for this day.
    day_shown: Date,
    /// The last game that they finished in this connection.
    pub last_game: Option<(Kind, Mode)>,
    /// The step that the lobby suggests after `last_game`. It is cleared when they move on.
    pub next_step: Option<NextStep>,
    /// They have never finished a game.
    pub is_newcomer: bool,
    /// The server picked the seed of their last practice game.
    pub has_picked_seed: bool,
    /// The last lair that they finished in this connection, which `review` shows.
    pub last_lair: Option<Box<(Record, Mode, Cause)>>,
    /// The sender of the last `tell` that they received, to whom `reply` goes.
    pub last_teller: Option<Box<Name>>,
    pub knows_lair_story: bool,
    /// The temporary password that they logged in with, until they have replaced it.
    pub temporary_password: Option<Box<str>>,
    pub has_password: bool,
    /// The store knows that the name is on this device.
    stored_device: Option<Device>,
    /// The store knows that the name has played on this day.
    last_played: Option<Date>,
    pub unconfirmed: Option<Box<Unconfirmed>>,
    /// Their paused games. The game in play is not here, and a contest keeps its own games.
    saves: Vec<Save>,
    /// These slots hold saves that only a newer version of Yore can play.
    pub newer_saves: Vec<Slot>,
}

pub(super) enum Activity {
    Lobby,
    Registering(Registering),
    Playing(Box<Playing>),
    Watching(Box<Watch>),
    Replaying(Box<Replay>),
}

impl Player {
    pub fn new(
        presence: NameGuard,
        league: League,
        account: Option<&Account>,
        daily: DailyProgress,
        contest_changes: watch::Receiver<()>,
    ) -> Self {
        Self {
            activity: Activity::Lobby,
            in_view: InView::default(),
            chat: None,
            presence,
            is_stored: account.is_some(),
            daily: (daily != DailyProgress::default()).then(|| Box::new(daily)),
            day_shown: Date::MIN,
            league,
            contest_known: None,
            contest_changes,
            last_game: None,
            next_step: None,
            is_newcomer: false,
            has_picked_seed: false,
            last_lair: None,
            last_teller: None,
            knows_lair_story: false,
            temporary_password: None,
            has_password: account.is_some_and(|account| account.password.is_some()),
            stored_device: account
                .filter(|account| !account.is_logged_out)
                .and_then(|account| account.device),
            last_played: account.and_then(|account| account.last_played),
            unconfirmed: None,
            saves: Vec::new(),
            newer_saves: Vec::new(),
        }
    }

    /// Changes the screen, which nothing else may do. It tells the hub where the player is, and
    /// drops the old activity, which ends any subscription that it held.
    pub fn go_to(&mut self, activity: Activity) {
        self.presence.move_to(match &activity {
            Activity::Lobby | Activity::Registering(_) => Place::Lobby,
            Activity::Playing(playing) => Place::Playing(playing.mode, playing.game.view()),
            Activity::Watching(watch) => Place::Watching(watch.player().clone()),
            Activity::Replaying(_) => Place::Replaying,
        });
        (self.activity, self.in_view.subject) = (activity, Subject::Nothing);
    }

    pub fn screen(&self) -> Screen {
        match &self.activity {
            Activity::Lobby => Screen::Lobby,
            Activity::Registering(registering) => {
                Screen::Password(registering.step(self.temporary_password.is_some()))
            }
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

    /// Returns the game in play, and the presence through which watchers see it.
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
        // While a page's link is down, chat and tells stay in the hub until the page is back.
        if !self.presence.handle.is_link_down() {
            if let Some(chat) = &mut self.chat {
                chat.collect(&mut unread);
            }
            if self.presence.handle.awaited_receipt().is_none() {
                self.presence.collect(&mut unread);
            }
        }
        if let Some(watch) = self.watch() {
            watch.collect(&mut unread);
        }
        unread
    }

    pub fn chat_so_far(&self) -> Vec<Arc<SharedNotice>> {
        let mut chat =
            self.chat.as_ref().map(|chat| chat.collected(CHAT_SHOWN_AGAIN)).unwrap_or_default();
        chat.retain(|shared| match &shared.notice {
            Notice::Said { from, .. } => !self.presence.ignores(from),
            notice => matches!(notice, Notice::Announced(_)),
        });
        chat
    }

    /// Has a name without a password remember this device, which makes it a stored name.
    pub fn note_device(&mut self, cx: &Context) {
        let device = cx.handle.device();
        if !self.has_password && self.stored_device != Some(device) {
            self.stored_device = Some(device);
            cx.services.store.note_visit(self.name(), Visit::LoggedIn(device));
        }
    }

    /// Call this as a kept game is saved or finished.
    pub fn note_played(&mut self, cx: &Context) {
        self.note_device(cx);
        let today = cx.services.clock.today();
        if self.last_played != Some(today) {
            self.last_played = Some(today);
            cx.services.store.note_visit(self.name(), Visit::Played(today));
        }
    }

    pub fn paused(&self) -> Vec<Paused> {
        let list = |save: &Save| Paused {
            slot: save.slot(),
            turns: save.record.turns(),
            league: save.league,
        };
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

    /// Returns a new resume token, if this is a page whose player has no password to replace.
    pub async fn issue_token(
        &self,
        password: Option<&PasswordHash>,
        cx: &Context,
    ) -> Option<String> {
        if !cx.is_page || self.temporary_password.is_some() {
            return None;
        }
        let claim = Claim {
            name: self.name().clone(),
            owner: Owner::of(password, cx.handle.device()),
            session: Some(cx.handle.id),
        };
        cx.services.tokens.issue(claim, cx.services.clock.now()).await
    }

    /// Counts a new name against its address's limit. Call it before storing anything under the
    /// name.
    pub fn check_may_store(&mut self, cx: &Context) -> Result<(), Refusal> {
        if !self.is_stored {
            cx.services.hub.check_may_store_name(cx.handle.address())?;
            self.is_stored = true;
        }
        Ok(())
    }

    /// Returns the last game that they have finished in this day's run.
    pub fn last_daily_game(&self, day: Date) -> Option<SeriesGame> {
        self.daily.as_ref()?.last_game(day)
    }

    /// Reads the date, and notes whether today's run is done. Returns the date.
    pub fn note_date(&mut self, cx: &Context) -> Date {
        self.day_shown = cx.services.clock.today();
        let last = self.last_daily_game(self.day_shown);
        self.in_view.is_daily_done = last.is_some_and(|game| game.number == game.of);
        self.day_shown
    }

    /// Returns the daily run of which the player has a game in play or paused.
    pub fn unfinished_run(&self) -> Option<SeriesId> {
        let mode = match self.activity() {
            Activity::Playing(playing) if playing.mode.series_game().is_some() => playing.mode,
            _ => self.paused_in(Slot::Daily)?.mode,
        };
        Some(mode.series_game()?.series)
    }

    pub fn has_missed_midnight(&self, cx: &Context) -> bool {
        self.day_shown != cx.services.clock.today()
    }
}
