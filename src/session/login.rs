//! The join code, the name prompt, and the password prompt for names that have one.

use tracing::{info, warn};

use super::player::{Activity, Player};
use super::register::Registering;
use super::{Answer, Context, Session, Stage, contest_news, lobby, new_name};
use crate::auth::Claim;
use crate::hub::{ConnectionHandle, NameGuard, Presence};
use crate::model::{
    Account, League, Message, Name, Progress, Refusal, Slot, StoredSave, Use, Verdict,
};

/// What the client has offered as proof that it owns a name.
#[derive(Clone, Copy, PartialEq)]
enum Proof<'a> {
    None,
    /// The player has given the name a second time, when asked to confirm it.
    Confirmation,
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

pub(super) async fn give_name(session: &mut Session, name: Name, cx: &Context) -> Answer {
    let is_repeated = matches!(&session.stage, Stage::Confirming(first) if *first == name);
    enter(session, name, if is_repeated { Proof::Confirmation } else { Proof::None }, cx).await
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
        Some(Claim { name, session: None }) => enter(session, name, Proof::Token, cx).await,
        _ => Err(Refusal::WrongToken),
    })
}

async fn enter(session: &mut Session, name: Name, proof: Proof<'_>, cx: &Context) -> Answer {
    // The hub is asked before the store, because a player who leaves tells the store first. In this
    // order, one of the two always knows their device.
    let holder = cx.services.hub.find(&name);
    let stored = cx.services.store.account(name.clone()).await?;
    let is_stored = stored.is_some();
    if !is_stored {
        new_name::check(&name, &cx.services)?;
    }
    let mut account = stored.unwrap_or(Account::unguarded(name));
    let name = account.name.clone();
    match (&account.password, proof) {
        (Some(hash), Proof::Password(typed)) => {
            if let Some(renewed) = cx.check_password(&name, hash, typed).await? {
                account.password = Some(renewed);
            }
        }
        (_, Proof::Token) => {}
        (Some(_), _) => return ask_password(session, name),
        (None, _) => {
            session.stage = Stage::AskingName;
            let verdict = judge(&account, is_stored, holder.as_deref(), cx);
            let is_confirmed = proof == Proof::Confirmation || session.league == League::Bots;
            match verdict {
                Verdict::Refuse => return Err(Refusal::NameInUse),
                Verdict::Ask if !is_confirmed => {
                    let games = cx.services.store.count_games(name.clone()).await?;
                    return confirm(session, name, Some((games, account.ownership.last_played)));
                }
                // A MUD client sends its password as its second line, whatever became of the first.
                Verdict::LogIn if session.has_failed_once && !is_confirmed && !cx.is_page => {
                    return confirm(session, name, None);
                }
                Verdict::Ask | Verdict::LogIn => {}
            }
        }
    }
    session.stage = Stage::AskingName;
    // Somebody else may have taken the name since it was judged.
    let may_replace = |older: &ConnectionHandle| {
        let is_judged = holder.as_ref().is_some_and(|it| it.handle.id == older.id);
        account.password.is_some() || is_judged || older.device().recognises(&cx.handle.device())
    };
    let presence = cx.services.hub.log_in(&account, &cx.handle, may_replace).await?;
    // While this login waited, the player may have been given a password, renamed or forgotten.
    let now = cx.services.store.account(name.clone()).await?;
    if now.as_ref().is_some_and(|now| now.password.is_some() && now.password != account.password) {
        return ask_password(session, name);
    }
    let device = now.as_ref().and_then(|now| now.ownership.device);
    if !is_stored
        && holder.is_none()
        && device.is_some_and(|it| !it.recognises(&cx.handle.device()))
    {
        return Err(Refusal::NameInUse);
    }
    welcome(session, presence, now, proof, cx).await
}

/// Applies the rule for names without a password. `holder` is whoever has the name online.
fn judge(account: &Account, is_stored: bool, holder: Option<&Presence>, cx: &Context) -> Verdict {
    let mut ownership = account.ownership;
    // A name that has stored nothing is known only by the device that holds it.
    ownership.device = holder.map(|it| it.handle.device()).or(ownership.device);
    let is_in_contest = cx.services.contests.with(|state| state.awaits(&account.name));
    let used = Use { is_stored, is_online: holder.is_some(), is_in_contest };
    ownership.judge(&cx.handle.device(), used, cx.services.clock.today())
}

/// Loads what the player has stored, and puts them in the lobby.
async fn welcome(
    session: &mut Session,
    presence: NameGuard,
    account: Option<Account>,
    proof: Proof<'_>,
    cx: &Context,
) -> Answer {
    let (store, name) = (&cx.services.store, presence.name.clone());
    cx.services.tokens.end(&name);
    let Progress { saves, daily } = store.progress(name.clone(), cx.services.clock.today()).await?;
    let changes = cx.services.contests.subscribe();
    let mut player = Player::new(presence, session.league, account.is_some(), daily, changes);
    if let Some(Account { password: None, ownership, .. }) = &account {
        player.note_login(*ownership, cx);
    }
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
    if let (Some(Account { is_temporary: true, .. }), Proof::Password(typed)) = (account, proof) {
        player.temporary_password = Some(typed.into());
        player.go_to(Activity::Registering(Registering::New));
    }
    cx.span().in_scope(|| info!(%name, "logged in"));
    player.listen(session.league == League::People, cx);
    let (menu, newer) = (lobby::contents(&mut player, cx), player.newer_saves.clone());
    player.is_newcomer = menu.standing.rows.is_empty() && player.daily.is_none();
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

fn confirm(
    session: &mut Session,
    name: Name,
    past: Option<(u32, Option<jiff::civil::Date>)>,
) -> Answer {
    (session.stage, session.has_failed_once) = (Stage::Confirming(name.clone()), true);
    Ok(Message::ConfirmName { name, past })
}

fn ask_password(session: &mut Session, name: Name) -> Answer {
    session.stage = Stage::AskingPassword(name);
    Ok(Message::AskPassword)
}
