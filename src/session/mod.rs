//! One player's state machine: it applies a [`Command`] and returns a [`Message`].
//!
//! It knows nothing of sockets or wording. Each screen and feature has a file of its own.

mod chat;
mod context;
mod lobby;
mod login;
mod play;
mod player;
mod reasoning;
mod register;
mod replay;
mod scores;
mod watch;

pub use context::Context;

use std::sync::Arc;

use crate::command::Command;
use crate::game::MAX_TURNS;
use crate::hub::Unread;
use crate::model::{
    Format, Message, Name, PasswordStep, Refusal, SaveStatus, Screen, SharedNotice, Switch,
};
use player::{Activity, Player};

type Answer = Result<Message, Refusal>;

/// How the player wants to be spoken to.
#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    pub format: Format,
    /// `None` leaves it to what the client can show.
    pub color: Option<bool>,
}

pub struct Session {
    preferences: Preferences,
    stage: Stage,
}

enum Stage {
    AskingName,
    AskingPassword(Name),
    LoggedIn(Player),
}

impl Session {
    pub fn new(format: Format) -> Self {
        Self { preferences: Preferences { format, color: None }, stage: Stage::AskingName }
    }

    /// Carries out a command that was parsed for the current screen.
    pub async fn apply(&mut self, command: Command, cx: &Context) -> Answer {
        let format = self.preferences.format;
        match command {
            Command::Nothing => Ok(Message::Nothing),
            Command::Interrupt => Ok(Message::Interrupted),
            Command::Help(topic) => Ok(Message::Help(topic)),
            Command::Rules(kind) => Ok(Message::Rules(kind)),
            Command::Json => self.switch_to_json(cx),
            Command::Color(on) => {
                self.preferences.color = Some(on);
                Ok(Message::Switched(Switch::Color, on))
            }
            Command::Quit => Ok(Message::Goodbye(self.save(cx).await)),

            Command::LogIn(name) => login::enter(self, name, None, cx).await,
            Command::Password(typed) => match &mut self.stage {
                Stage::LoggedIn(player) => register::next_step(player, &typed, cx).await,
                _ => login::give_password(self, &typed, cx).await,
            },
            Command::Register => register::start(self.player()?, cx).await,

            Command::Ranked(kind) => lobby::ranked(self.player()?, kind, format, cx).await,
            Command::Practice(kind, seed) => lobby::practice(self.player()?, kind, seed, format),
            Command::Daily => lobby::daily(self.player()?, format, cx).await,
            Command::Again => lobby::again(self.player()?, format, cx).await,
            Command::Lobby => lobby::enter(self.player()?, cx).await,
            Command::Look => look(self.player()?, cx),

            Command::Act(action) => play::steps(self.player()?, &[Ok(action)], cx).await,
            Command::Steps(steps) => play::steps(self.player()?, &steps, cx).await,
            Command::Back => play::back(self.player()?, cx).await,
            Command::Fight => play::fight(self.player()?, cx).await,
            Command::Abandon => play::abandon(self.player()?, cx).await,
            Command::Map => play::map(self.player()?),
            Command::Describe => play::describe(self.player()?),
            Command::Hint => reasoning::hint(self.player()?),
            Command::Review(id) => reasoning::review(self.player()?, id, cx).await,

            Command::Watch(name) => watch::start(self.player()?, &name, cx),
            Command::Replay(id) => replay::start(self.player()?, id, cx).await,
            Command::NextTurn => replay::advance(self.player()?, 1, cx).await,
            Command::AllTurns => replay::advance(self.player()?, MAX_TURNS + 1, cx).await,

            Command::Top { of, league, rows } => {
                scores::top(of, league, rows, self.name(), cx).await
            }
            Command::Stats(name) => scores::stats(self.player()?, name, cx).await,
            Command::History(name) => scores::history(self.player()?, name, cx).await,

            Command::Who => Ok(chat::who(cx)),
            Command::Say(text) => chat::say(self.player()?, text, cx),
            Command::Tell(to, text) => chat::tell(self.player()?, &to, text, cx),
            Command::Reply(text) => chat::reply(self.player()?, text, cx),
            Command::Notices(on) => {
                self.player()?.listen(on, cx);
                Ok(Message::Switched(Switch::Notices, on))
            }
        }
    }

    pub fn screen(&self) -> Screen {
        match &self.stage {
            Stage::AskingName => Screen::Name,
            Stage::AskingPassword(_) => Screen::Password(PasswordStep::Login),
            Stage::LoggedIn(player) => player.screen(),
        }
    }

    /// Hands the game in play to the store at once. The future only waits for the disk.
    pub fn save<'a>(&mut self, cx: &'a Context) -> impl Future<Output = SaveStatus> + use<'a> {
        play::save(self.player().ok(), cx)
    }

    /// Frees the name, and ends every subscription.
    pub fn log_out(&mut self) {
        self.stage = Stage::AskingName;
    }

    /// The notices that have come for this player, less those that they may not see.
    pub fn take_notices(&mut self, cx: &Context) -> Unread {
        let Ok(player) = self.player() else { return Unread::default() };
        let Unread { missed, notices } = player.take_unread();
        let filter = |shared: Arc<SharedNotice>| chat::filter_notice(player, shared, cx);
        Unread { missed, notices: notices.into_iter().filter_map(filter).collect() }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    /// `None` until the login is complete.
    pub fn name(&self) -> Option<&Name> {
        match &self.stage {
            Stage::AskingName | Stage::AskingPassword(_) => None,
            Stage::LoggedIn(player) => Some(player.name()),
        }
    }

    pub fn is_watching(&self) -> bool {
        matches!(self.activity(), Some(Activity::Watching(_)))
    }

    pub fn has_unsaved_game(&self) -> bool {
        matches!(self.activity(), Some(Activity::Playing(playing)) if playing.is_unsaved())
    }

    fn activity(&self) -> Option<&Activity> {
        match &self.stage {
            Stage::AskingName | Stage::AskingPassword(_) => None,
            Stage::LoggedIn(player) => Some(player.activity()),
        }
    }

    fn player(&mut self) -> Result<&mut Player, Refusal> {
        match &mut self.stage {
            Stage::AskingName | Stage::AskingPassword(_) => Err(Refusal::OnlyInLobby),
            Stage::LoggedIn(player) => Ok(player),
        }
    }

    fn switch_to_json(&mut self, cx: &Context) -> Answer {
        match self.preferences.format {
            Format::Browser => return Err(Refusal::NoJsonInBrowser),
            Format::Json => {}
            Format::Text => {
                self.preferences = Preferences { format: Format::Json, color: None };
                if let Ok(player) = self.player() {
                    player.listen(false, cx);
                }
            }
        }
        Ok(Message::Protocol)
    }
}

fn look(player: &Player, cx: &Context) -> Answer {
    match player.activity() {
        Activity::Lobby | Activity::Registering(_) => Ok(lobby::menu(player, None)),
        Activity::Playing(playing) => Ok(playing.look()),
        Activity::Watching(watch) => watch.look(player, cx),
        Activity::Replaying(replay) => Ok(replay.look()),
    }
}
