//! The name prompt, and the password prompt for names that have one.

use super::player::Player;
use super::{Context, Typed, scores};
use crate::model::{Account, Message, Name, PasswordStep, Progress, Refusal, Screen};

/// What to say, and the player once they are in.
type Outcome = Result<(Message, Option<Player>), Refusal>;

#[derive(Default)]
pub(super) struct Login {
    /// The name whose password is being asked for.
    guarded: Option<Name>,
}

impl Login {
    pub fn screen(&self) -> Screen {
        if self.guarded.is_some() { Screen::Password(PasswordStep::Login) } else { Screen::Name }
    }

    pub async fn respond(&mut self, typed: Typed<'_>, world: &mut Context) -> Outcome {
        match (self.guarded.clone(), typed.words) {
            (Some(_), _) if typed.text.is_empty() => {
                self.guarded = None;
                Ok((Message::AskName, None))
            }
            (Some(name), _) => self.enter(name, Some(typed.text), world).await,
            (None, []) => Ok((Message::Nothing, None)),
            (None, ["top", which @ ..]) => Ok((scores::top(which, None, world).await?, None)),
            (None, _) => self.enter(typed.text.parse()?, None, world).await,
        }
    }

    async fn enter(&mut self, name: Name, password: Option<&str>, world: &mut Context) -> Outcome {
        let account = world.account(&name).await?.unwrap_or(Account { name, password: None });
        match (&account.password, password) {
            (Some(hash), Some(typed)) => world.check_password(&account.name, hash, typed).await?,
            (Some(_), None) => return self.ask_password(account.name),
            (None, _) => self.guarded = None,
        }
        world.log_in(&account).await?;
        match load(&account, world).await {
            Ok(Some(Progress { saves, unreadable, last_daily })) => {
                let player = Player::new(account.name.clone(), saves, last_daily);
                let paused = player.paused();
                Ok((Message::Welcome { name: account.name, paused, unreadable }, Some(player)))
            }
            turned_back => {
                world.log_out();
                turned_back.and_then(|_| self.ask_password(account.name))
            }
        }
    }

    fn ask_password(&mut self, name: Name) -> Outcome {
        self.guarded = Some(name);
        Ok((Message::AskPassword, None))
    }
}

/// Returns `None` if the name got a new password while this login waited to take it over.
async fn load(account: &Account, world: &Context) -> Result<Option<Progress>, Refusal> {
    let password = world.account(&account.name).await?.and_then(|now| now.password);
    if password.is_some() && password != account.password {
        return Ok(None);
    }
    world.progress(&account.name).await.map(Some)
}
