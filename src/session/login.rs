//! The name prompt, and the password prompt for names that have one.

use tracing::info;

use super::player::Player;
use super::{Answer, Context, Session, Stage};
use crate::model::{Account, Format, Message, Name, Progress};

/// An empty password goes back to the name.
pub(super) async fn give_password(session: &mut Session, typed: &str, cx: &Context) -> Answer {
    match &session.stage {
        Stage::AskingPassword(name) if !typed.is_empty() => {
            enter(session, name.clone(), Some(typed), cx).await
        }
        _ => {
            session.stage = Stage::AskingName;
            Ok(Message::AskName)
        }
    }
}

pub(super) async fn enter(
    session: &mut Session,
    name: Name,
    password: Option<&str>,
    cx: &Context,
) -> Answer {
    let store = &cx.services.store;
    let account = store.account(name.clone()).await?.unwrap_or(Account { name, password: None });
    let name = account.name.clone();
    match (&account.password, password) {
        (Some(hash), Some(typed)) => cx.check_password(&name, hash, typed).await?,
        (Some(_), None) => return ask_password(session, name),
        (None, _) => session.stage = Stage::AskingName,
    }
    let presence = cx.services.hub.log_in(&account, &cx.handle).await?;
    // The older connection may have set a password while this one waited for it to go.
    let password_now = store.account(name.clone()).await?.and_then(|now| now.password);
    if password_now.is_some() && password_now != account.password {
        return ask_password(session, name);
    }
    let Progress { saves, unreadable, last_daily } = store.progress(name.clone()).await?;
    cx.span().in_scope(|| info!(%name, "logged in"));

    let mut player = Player::new(presence, saves, last_daily);
    player.listen(session.preferences.format != Format::Json, cx);
    let paused = player.paused();
    session.stage = Stage::LoggedIn(player);
    Ok(Message::Welcome { name, paused, unreadable })
}

fn ask_password(session: &mut Session, name: Name) -> Answer {
    session.stage = Stage::AskingPassword(name);
    Ok(Message::AskPassword)
}
