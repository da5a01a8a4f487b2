//! A logged-in player: which screen they are on, and what is remembered from screen to screen.
//!
//! The files here hold state only. They import none of the handlers, which all import them.

mod account_state;
mod contest_state;
mod daily_state;
mod past_games;
mod paused_games;
mod playing;
mod registering;
mod replay;
mod unconfirmed;
mod watch;

pub use account_state::AccountState;
pub use contest_state::{ContestState, Known};
pub use daily_state::DailyState;
pub use past_games::{FinishedLair, LastGame, PastGames};
pub use paused_games::PausedGames;
pub use playing::Playing;
pub use registering::Registering;
pub use replay::Replay;
pub use unconfirmed::Unconfirmed;
pub use watch::Watch;

use std::sync::Arc;

use jiff::civil::Date;
use tokio::sync::watch::Receiver;

use super::context::Context;
use crate::auth::{Claim, Owner};
use crate::hub::{NameGuard, Presence, Subscription, Unread};
use crate::messages::{InView, Notice, Place, Refusal, Screen, SharedNotice, Subject};
use crate::model::accounts::{Account, PasswordHash};
use crate::model::names::Name;
use crate::model::play::Slot;
use crate::model::scores::League;
use crate::model::series::{DailyProgress, SeriesId};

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
    /// The player counts as a bot once the connection is in JSON mode.
    pub league: League,
    pub account: AccountState,
    /// The temporary password that they logged in with, until they have replaced it.
    pub temporary_password: Option<Box<str>>,
    pub paused: PausedGames,
    pub past: PastGames,
    pub daily: DailyState,
    pub contest: ContestState,
    /// The sender of the last `tell` that they received, to whom `reply` goes.
    pub last_teller: Option<Box<Name>>,
    pub unconfirmed: Option<Box<Unconfirmed>>,
}

/// The screen that a player is on, with the state that lasts only while they are there.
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
        contest_changes: Receiver<()>,
    ) -> Self {
        Self {
            activity: Activity::Lobby,
            in_view: InView::default(),
            chat: None,
            presence,
            league,
            account: AccountState::new(account),
            temporary_password: None,
            paused: PausedGames::default(),
            past: PastGames::default(),
            daily: DailyState::new(daily),
            contest: ContestState { known: None, changes: contest_changes },
            last_teller: None,
            unconfirmed: None,
        }
    }

    /// Changes the screen, which nothing else may do. It tells the hub where the player is, and
    /// drops the old activity, which ends any subscription that it held.
    pub fn go_to(&mut self, activity: Activity) {
        let place = match &activity {
            Activity::Lobby | Activity::Registering(_) => Place::Lobby,
            Activity::Playing(playing) => Place::Playing(playing.mode, playing.game.view()),
            Activity::Watching(watch) => Place::Watching(watch.player().clone()),
            Activity::Replaying(_) => Place::Replaying,
        };
        self.presence.move_to(place);
        self.activity = activity;
        self.in_view.subject = Subject::Nothing;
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

    /// Returns the game in play.
    pub fn playing(&self) -> Result<&Playing, Refusal> {
        match &self.activity {
            Activity::Playing(playing) => Ok(playing),
            _ => Err(Refusal::OnlyInGame),
        }
    }

    /// Returns the game in play, and the presence through which watchers see it.
    pub fn playing_mut(&mut self) -> Result<(&mut Playing, &Presence), Refusal> {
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

    /// Returns the recent chat and announcements, without those whom the player ignores.
    pub fn chat_so_far(&self) -> Vec<Arc<SharedNotice>> {
        let Some(subscription) = &self.chat else { return Vec::new() };
        let mut chat = subscription.collected(CHAT_SHOWN_AGAIN);
        chat.retain(|shared| match &shared.notice {
            Notice::Said { from, .. } => !self.presence.ignores(from),
            notice => matches!(notice, Notice::Announced(_)),
        });
        chat
    }

    /// Call this as a kept game is saved or finished.
    pub fn note_played(&mut self, cx: &Context) {
        self.account.note_played(&self.presence.name, cx);
    }

    /// Counts a stop, which is a turn after which the same key would mean something else.
    pub fn count_stop(&mut self) {
        self.in_view.stops = self.in_view.stops.wrapping_add(1);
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

    /// Reads the date, and notes whether today's run is done. Returns the date.
    pub fn note_date(&mut self, cx: &Context) -> Date {
        let today = cx.services.clock.today();
        self.daily.day_shown = today;
        let last = self.daily.last_game(today);
        self.in_view.is_daily_done = last.is_some_and(|game| game.number == game.of);
        today
    }

    /// Returns the daily run of which the player has a game in play or paused.
    pub fn unfinished_run(&self) -> Option<SeriesId> {
        let mode = match self.activity() {
            Activity::Playing(playing) if playing.mode.series_game().is_some() => playing.mode,
            _ => self.paused.get(Slot::Daily)?.mode,
        };
        Some(mode.series_game()?.series)
    }
}
