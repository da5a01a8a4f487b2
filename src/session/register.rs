//! `register`: sets a password, or changes it after asking for the old one.

use std::mem;

use super::{Activity, Answer, Call};
use crate::model::{Message, PasswordHash, PasswordStep, Refusal, Screen};

pub(super) enum Registering {
    Old(PasswordHash),
    New,
    Again(String),
}

pub(super) async fn start(cx: &mut Call<'_>) -> Answer {
    let old = cx.world.account(&cx.player.name).await?.and_then(|account| account.password);
    cx.next = Some(Activity::Registering(old.map_or(Registering::New, Registering::Old)));
    Ok(Message::AskPassword)
}

impl Registering {
    pub fn screen(&self) -> Screen {
        Screen::Password(match self {
            Self::Old(_) => PasswordStep::Old,
            Self::New => PasswordStep::New,
            Self::Again(_) => PasswordStep::Again,
        })
    }

    pub async fn respond(&mut self, typed: &str, cx: &mut Call<'_>) -> Answer {
        if typed.is_empty() {
            cx.next = Some(Activity::Lobby);
            return Ok(Message::PasswordUnchanged);
        }
        match self {
            Self::Old(hash) => {
                cx.world.check_password(&cx.player.name, hash, typed).await?;
                *self = Self::New;
            }
            Self::New => *self = Self::Again(typed.to_owned()),
            Self::Again(first) => {
                let first = mem::take(first);
                *self = Self::New;
                if first != typed {
                    return Err(Refusal::PasswordsDiffer);
                }
                cx.next = Some(Activity::Lobby);
                cx.world.set_password(&cx.player.name, typed).await?;
                return Ok(Message::PasswordSet);
            }
        }
        Ok(Message::AskPassword)
    }
}
