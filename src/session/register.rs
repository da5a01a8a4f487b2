//! `register`: sets a password, or changes it after asking for the old one.

use tracing::info;
use unicode_normalization::UnicodeNormalization;

use super::context::{Answer, Context};
use super::player::{Activity, Player, Registering};
use crate::messages::{Message, Refusal};

pub(super) async fn start(player: &mut Player, cx: &Context) -> Answer {
    player.account.check_may_store(cx)?;
    let account = cx.services.store.account(player.name().clone()).await?;
    let old = account.and_then(|account| account.password);
    ask(player, old.map_or(Registering::New, Registering::Old))
}

/// Takes the line typed at a password prompt. An empty line goes back to the lobby, unless the
/// player must replace a temporary password.
pub(super) async fn next_step(player: &mut Player, typed: &str, cx: &Context) -> Answer {
    let step = match player.activity() {
        Activity::Registering(step) if !typed.is_empty() => step,
        _ => return cancel(player),
    };
    match step {
        Registering::Old(hash) => {
            let name = player.name();
            if cx.check_password(name, hash.clone(), typed).await?.is_none() {
                cx.services.refusals.note_wrong_old_password(name, cx.handle.address());
                return Err(Refusal::WrongPassword);
            }
            ask(player, Registering::New)
        }
        Registering::New if player.temporary_password.as_deref() == Some(typed) => {
            Err(Refusal::SamePassword)
        }
        Registering::New => ask(player, Registering::Again(typed.to_owned())),
        Registering::Again(first) if first.nfc().eq(typed.nfc()) => {
            set_password(player, typed, cx).await
        }
        Registering::Again(_) => {
            player.go_to(Activity::Registering(Registering::New));
            Err(Refusal::PasswordsDiffer)
        }
    }
}

fn cancel(player: &mut Player) -> Answer {
    if player.temporary_password.is_some() {
        player.go_to(Activity::Registering(Registering::New));
        return Err(Refusal::PasswordNeeded);
    }
    player.go_to(Activity::Lobby);
    Ok(Message::PasswordUnchanged)
}

fn ask(player: &mut Player, step: Registering) -> Answer {
    player.go_to(Activity::Registering(step));
    Ok(Message::AskPassword)
}

async fn set_password(player: &mut Player, typed: &str, cx: &Context) -> Answer {
    let if_it_fails = if player.temporary_password.is_some() {
        Activity::Registering(Registering::New)
    } else {
        Activity::Lobby
    };
    player.go_to(if_it_fails);
    let name = player.name().clone();
    let hash = cx.hash_password(typed).await?;
    cx.services.store.set_password(name.clone(), hash.clone()).await?;
    cx.span().in_scope(|| info!(%name, "set a password"));
    player.temporary_password = None;
    player.account.has_password = true;
    player.go_to(Activity::Lobby);
    let token = player.issue_token(Some(&hash), cx).await;
    Ok(Message::PasswordSet { token })
}
