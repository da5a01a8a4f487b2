//! The join code, the name prompt, and the password prompt for names that have one.

use tracing::{info, warn};

use super::player::{Activity, Player};
use super::register::Registering;
use super::{Answer, Context, Session, Stage, contest_news, lobby, new_name};
use crate::auth::Claim;
use crate::model::{Account, League, Message, Name, Progress, Refusal, Slot, StoredSave};

/// What the client has offered as proof that it owns a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Proof<'a> {
    None,
    Password(&'a str),
    /// The client has a resume token, which the caller has already checked.
    Token,
}

pub(super) async fn give_code(session: &mut Session, typed: &str, cx: &Context) -> Answer {
    if let Some(code) = cx.services.store.controls().join_code {
        cx.check_code(&code, typed).await?;
    }
    session.stage = Stage::AskingName;
    try_token(session, cx).await.unwrap_or(Ok(Message::AskName))
}

/// Takes the password for a login. An empty one goes back to the name prompt.
pub(super) async fn give_password(session: &mut Session, typed: &str, cx: &Context) -> Answer {
    match &session.stage {
        Stage::AskingPassword(name) if !typed.is_empty() => {
            enter(session, name.clone(), Proof::Password(typed), cx).await
        }
        _ => {
            session.stage = Stage::AskingName;
            Ok(Message::AskName)
        }
    }
}

/// Logs a page in by its resume token, with no name prompt. Returns `None` if it has no token.
pub(super) async fn try_token(session: &mut Session, cx: &Context) -> Option<Answer> {
    Some(match cx.services.tokens.find(&session.token.take()?, cx.services.clock.now()) {
        Some(Claim::Name(name)) => enter(session, name, Proof::Token, cx).await,
        Some(Claim::Session(_)) | None => Err(Refusal::WrongToken),
    })
}

pub(super) async fn enter(
    session: &mut Session,
    name: Name,
    proof: Proof<'_>,
    cx: &Context,
) -> Answer {
    let store = &cx.services.store;
    let stored = store.account(name.clone()).await?;
    let is_stored = stored.is_some();
    if !is_stored {
        new_name::check(&name, cx)?;
    }
    let mut account = stored.unwrap_or(Account::unguarded(name));
    let name = account.name.clone();
    match (&account.password, proof) {
        (Some(hash), Proof::Password(typed)) => {
            if let Some(renewed) = cx.check_password(&name, hash, typed).await? {
                account.password = Some(renewed);
            }
        }
        (Some(_), Proof::None) => return ask_password(session, name),
        (Some(_), Proof::Token) | (None, _) => session.stage = Stage::AskingName,
    }
    let presence = cx.services.hub.log_in(&account, &cx.handle).await?;
    // The older connection may have set a password while this one waited for it to go.
    let password_now = store.account(name.clone()).await?.and_then(|now| now.password);
    if password_now.is_some() && password_now != account.password {
        return ask_password(session, name);
    }
    cx.services.tokens.end(&name);
    let Progress { saves, daily_games } =
        store.progress(name.clone(), cx.services.clock.today()).await?;
    let changes = cx.services.contests.subscribe();
    let mut player = Player::new(presence, session.league, is_stored, daily_games, changes);
    let mut unreadable = Vec::new();
    for (slot, save) in saves {
        match save {
            StoredSave::Readable(save)
                if cx.rebuild(&save.record).await?.is_some_and(|game| game.ending().is_none()) =>
            {
                // A contest keeps its own games.
                if slot != Slot::Contest {
                    player.pause(save);
                }
            }
            StoredSave::Newer => player.newer_saves.push(slot),
            StoredSave::Readable(_) | StoredSave::Damaged => {
                cx.span().in_scope(|| warn!(%name, slot = slot.word(), "dropping a damaged save"));
                store.set_save(name.clone(), slot, None);
                unreadable.push(slot);
            }
        }
    }
    if account.is_temporary {
        player.must_register = true;
        player.go_to(Activity::Registering(Registering::New));
    }
    cx.span().in_scope(|| info!(%name, "logged in"));
    player.listen(session.league == League::People, cx);
    let (menu, newer) = (lobby::contents(&mut player, cx), player.newer_saves.clone());
    player.is_newcomer = menu.standing.rows.is_empty() && menu.daily[0] == 0;
    let missed = contest_news::missed_end(&mut player, cx).await;
    let token = player.issue_token(cx);
    session.stage = Stage::LoggedIn(player);
    Ok(Message::Welcome {
        name,
        menu,
        missed,
        unreadable,
        newer,
        is_chat_logged: cx.services.live().log_chat,
        is_by_token: proof == Proof::Token,
        token,
    })
}

fn ask_password(session: &mut Session, name: Name) -> Answer {
    session.stage = Stage::AskingPassword(name);
    Ok(Message::AskPassword)
}
