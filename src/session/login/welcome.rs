//! Makes the player once a login has been let in.

use tracing::{info, warn};

use super::decision::{Facts, Proof};
use crate::hub::NameGuard;
use crate::messages::{Message, Refusal};
use crate::model::accounts::StoredSave;
use crate::model::names::Name;
use crate::model::play::Slot;
use crate::model::scores::League;
use crate::session::context::Context;
use crate::session::player::{AccountState, Activity, PausedGames, Player, Registering};
use crate::session::{contest_news, menu};

/// A player who has just logged in, with the reply that greets them.
pub(in crate::session) struct Arrival {
    pub player: Player,
    pub welcome: Message,
}

/// Loads what the player has stored, and puts them in the lobby. `typed_password` is the one that
/// they logged in with, if any.
pub(super) async fn welcome(
    presence: NameGuard,
    facts: &Facts,
    league: League,
    typed_password: Option<&str>,
    cx: &Context,
) -> Result<Arrival, Refusal> {
    let services = &cx.services;
    let name = presence.name.clone();
    if facts.uses_admission() {
        services.contests.with(|state| state.set_admitted(&name, false));
    }
    services.tokens.end([&name]).await;
    let progress = services.store.progress(name.clone(), services.clock.today()).await?;
    let changes = services.contests.subscribe();
    let mut player = Player::new(presence, league, facts.account.as_ref(), progress.daily, changes);
    take_device(&mut player.account, &name, facts, cx).await;
    let unreadable = load_saves(&mut player.paused, &name, progress.saves, cx).await?;
    if facts.account.as_ref().is_some_and(|account| account.is_temporary) {
        player.temporary_password = typed_password.map(Box::from);
        player.go_to(Activity::Registering(Registering::New));
    }
    cx.span().in_scope(|| info!(%name, "logged in"));
    player.listen(league == League::People, cx);
    let menu = menu::refresh(&mut player, cx);
    player.past.is_newcomer = menu.standing.rows.is_empty() && player.daily.progress.is_none();
    let welcome = Message::Welcome {
        name,
        menu,
        missed: contest_news::missed_end(&mut player, cx).await,
        unreadable,
        newer: player.paused.newer.to_vec(),
        is_chat_logged: services.live().log_chat,
        is_by_token: matches!(facts.proof, Proof::Token(_)),
        offers_password: matches!(facts.proof, Proof::Confirmed { .. }),
        token: player.issue_token(facts.password(), cx).await,
    };
    Ok(Arrival { player, welcome })
}

/// Moves a stored name to the device that has logged in.
async fn take_device(state: &mut AccountState, name: &Name, facts: &Facts, cx: &Context) {
    let Some(account) = &facts.account else { return };
    state.note_device(name, cx);
    // These changes must reach the disk now. Otherwise a crash would bring a used admission back,
    // or leave a page with a token that no longer fits the name.
    let has_moved = account.password.is_none() && account.device != Some(facts.device);
    if facts.uses_admission() || (has_moved && cx.is_page) {
        let _ = cx.services.store.flush().await;
    }
}

/// Gives the player their unfinished games. Returns the slots of those that were damaged.
async fn load_saves(
    paused: &mut PausedGames,
    name: &Name,
    saves: Vec<(Slot, StoredSave)>,
    cx: &Context,
) -> Result<Vec<Slot>, Refusal> {
    let mut unreadable = Vec::new();
    let mut newer = Vec::new();
    for (slot, save) in saves {
        match save {
            StoredSave::Readable(save)
                if cx.rebuild(&save.record).await?.is_some_and(|game| game.ending().is_none()) =>
            {
                // A contest keeps its own games.
                if slot != Slot::Contest {
                    paused.add(save);
                }
            }
            StoredSave::Newer => newer.push(slot),
            StoredSave::Readable(_) | StoredSave::Damaged => {
                cx.span().in_scope(|| warn!(%name, slot = slot.word(), "dropping a damaged save"));
                cx.services.store.set_save(name.clone(), slot, None);
                unreadable.push(slot);
            }
        }
    }
    paused.newer = newer.into();
    Ok(unreadable)
}
