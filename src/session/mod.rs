//! One player's state machine: a line comes in and a [`Reply`] goes out.
//!
//! It knows nothing of sockets, clocks or wording, and reaches the rest of the server only
//! through [`Context`]. Each screen and feature has a file of its own.
//!
//! A future is as large as its largest branch, and one is made for every line. The branches that
//! wait for the disk or a password are boxed, so that an ordinary move does not pay for them.

mod anywhere;
mod chat;
mod context;
mod lobby;
mod login;
mod notation;
mod play;
mod player;
mod register;
mod replay;
mod scores;
mod suggest;
mod typed;
mod watch;

pub use context::Context;
pub use watch::Delivery;

use crate::model::{
    Format, Line, Message, Name, Notice, Prompt, Refusal, Reply, SaveStatus, Screen,
};
use login::Login;
use play::Playing;
use player::Player;
use register::Registering;
use replay::Replay;
use typed::Typed;
use watch::Watch;

type Answer = Result<Message, Refusal>;

/// How the player wants to be spoken to.
#[derive(Clone, Copy, Debug)]
pub struct Preferences {
    pub format: Format,
    /// `None` leaves it to what the client can show.
    pub color: Option<bool>,
    notices: bool,
}

pub struct Session {
    preferences: Preferences,
    stage: Stage,
}

enum Stage {
    Outside(Login),
    Inside(Player, Activity),
}

enum Activity {
    Lobby,
    Registering(Registering),
    Playing(Box<Playing>),
    Watching(Watch),
    Replaying(Box<Replay>),
}

/// What a screen works with while it answers a line.
struct Call<'a> {
    world: &'a mut Context,
    player: &'a mut Player,
    preferences: &'a mut Preferences,
    /// Set by a screen that sends the player somewhere else.
    next: Option<Activity>,
}

impl Session {
    pub fn new(format: Format) -> Self {
        let preferences = Preferences { format, color: None, notices: true };
        Self { preferences, stage: Stage::Outside(Login::default()) }
    }

    pub async fn respond(&mut self, line: &Line, world: &mut Context) -> Reply {
        let lower = typed::lower_case(line.as_str());
        let words = typed::words(&lower);
        let typed = Typed { text: line.as_str(), words: &words };
        // At a password prompt every line is a password.
        let command = if self.wants_password() { &[][..] } else { typed.words };
        let answer = match command {
            ["quit" | "exit"] => return self.quit(world).await,
            ["help" | "?", ..] => Ok(Message::Help),
            ["json"] => self.switch_to_json(world),
            _ => self.answer_on_screen(typed, world).await,
        };
        let screen = self.screen(world);
        let message = answer.unwrap_or_else(|refusal| {
            Message::Refused(suggest::improve(refusal, typed.words, screen.prompt()))
        });
        Reply { message, screen }
    }

    pub async fn quit(&mut self, world: &mut Context) -> Reply {
        let screen = if self.name().is_some() { Screen::Lobby } else { Screen::Name };
        Reply { message: Message::Goodbye(self.save(world).await), screen }
    }

    /// Writes the game in play to disk, if it is one that lasts and has changed.
    pub async fn save(&mut self, world: &Context) -> SaveStatus {
        match &mut self.stage {
            Stage::Inside(player, Activity::Playing(playing)) => {
                playing.save(&player.name, world).await
            }
            _ => SaveStatus::NothingToSave,
        }
    }

    /// Decides what the player gets of a notice.
    pub fn filter_notice(&mut self, notice: &Notice, world: &mut Context) -> Delivery {
        let Stage::Inside(player, activity) = &mut self.stage else { return Delivery::Nothing };
        match (notice, &mut *activity) {
            (Notice::Said { from, .. }, _) if *from == player.name => Delivery::Nothing,
            (Notice::Turn { turn, .. }, Activity::Watching(watch)) => {
                watch.filter_turn(turn, player, world)
            }
            (Notice::Left(_), Activity::Watching(_)) => {
                watch::stop(world);
                *activity = Activity::Lobby;
                Delivery::All
            }
            _ => Delivery::All,
        }
    }

    pub fn screen(&self, world: &Context) -> Screen {
        match &self.stage {
            Stage::Outside(login) => login.screen(),
            Stage::Inside(_, Activity::Lobby) => Screen::Lobby,
            Stage::Inside(_, Activity::Registering(step)) => step.screen(),
            Stage::Inside(_, Activity::Playing(playing)) => playing.screen(world),
            Stage::Inside(_, Activity::Watching(_)) => Screen::Watching,
            Stage::Inside(_, Activity::Replaying(_)) => Screen::Replaying,
        }
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    /// `None` until the login is complete.
    pub fn name(&self) -> Option<&Name> {
        match &self.stage {
            Stage::Outside(_) => None,
            Stage::Inside(player, _) => Some(&player.name),
        }
    }

    pub fn is_watching(&self) -> bool {
        matches!(self.stage, Stage::Inside(_, Activity::Watching(_)))
    }

    pub fn has_unsaved_game(&self) -> bool {
        matches!(&self.stage, Stage::Inside(_, Activity::Playing(game)) if game.is_unsaved())
    }

    fn wants_password(&self) -> bool {
        match &self.stage {
            Stage::Outside(login) => login.screen().prompt() == Prompt::Password,
            Stage::Inside(_, activity) => matches!(activity, Activity::Registering(_)),
        }
    }

    fn switch_to_json(&mut self, world: &mut Context) -> Answer {
        match self.preferences.format {
            Format::Browser => return Err(Refusal::NoJsonInBrowser),
            Format::Json => {}
            Format::Text => {
                self.preferences =
                    Preferences { format: Format::Json, color: None, notices: false };
                world.listen(false);
            }
        }
        Ok(Message::Protocol)
    }

    async fn answer_on_screen(&mut self, typed: Typed<'_>, world: &mut Context) -> Answer {
        let (player, activity) = match &mut self.stage {
            Stage::Inside(player, activity) => (player, activity),
            Stage::Outside(login) => {
                let (message, player) = Box::pin(login.respond(typed, world)).await?;
                if let Some(player) = player {
                    world.listen(self.preferences.notices);
                    self.stage = Stage::Inside(player, Activity::Lobby);
                }
                return Ok(message);
            }
        };
        let cx = &mut Call { world, player, preferences: &mut self.preferences, next: None };
        let answer = match activity {
            Activity::Lobby => lobby::respond(typed, cx).await,
            Activity::Registering(step) => Box::pin(step.respond(typed.text, cx)).await,
            Activity::Playing(playing) => playing.respond(typed, cx).await,
            Activity::Watching(watch) => Box::pin(watch.respond(typed, cx)).await,
            Activity::Replaying(replay) => Box::pin(replay.respond(typed, cx)).await,
        };
        if let Some(next) = cx.next.take() {
            *activity = next;
        }
        answer
    }
}
