//! Saves the game in play.

use super::context::Context;
use super::player::Player;
use crate::model::names::Name;
use crate::model::play::{SaveStatus, Slot};

/// Names a save that has been handed to the store.
struct SaveKey {
    name: Name,
    slot: Slot,
}

/// Hands the game in play to the store, if it is one that is kept and has changed. The future
/// waits for the disk, and does not need the player.
pub(super) fn save<'a>(
    player: Option<&mut Player>,
    cx: &'a Context,
) -> impl Future<Output = SaveStatus> + use<'a> {
    let key = match player {
        Some(player) => hand_to_store(player, cx),
        None => None,
    };
    async move {
        let Some(SaveKey { name, slot }) = key else { return SaveStatus::NothingToSave };
        match cx.services.store.saved(name, slot).await {
            Ok(()) => SaveStatus::OnDisk,
            Err(_) => SaveStatus::InMemoryOnly,
        }
    }
}

/// Returns `None` unless the player is in an unfinished game that is kept.
fn hand_to_store(player: &mut Player, cx: &Context) -> Option<SaveKey> {
    if !player.playing().ok()?.mode.is_kept() {
        return None;
    }
    player.note_played(cx);
    let (playing, presence) = player.playing_mut().ok()?;
    if playing.game.ending().is_some() {
        return None;
    }
    let name = presence.name.clone();
    let save = playing.to_save();
    let slot = save.slot();
    if playing.is_unsaved() {
        playing.saved_turns = Some(save.record.turns());
        match playing.entry {
            Some(entry) => cx.services.contests.with(|state| state.save(entry, &name)),
            None => cx.services.store.set_save(name.clone(), slot, Some(save)),
        }
    }
    Some(SaveKey { name, slot })
}

/// Saves the game in play and puts it with the player's other saves. Returns `None` if they are not
/// in a game.
pub(super) async fn pause(player: &mut Player, cx: &Context) -> Option<SaveStatus> {
    let paused = player.playing().ok()?.to_save();
    let status = save(Some(player), cx).await;
    // A contest keeps its own games.
    if status != SaveStatus::NothingToSave && paused.slot() != Slot::Contest {
        player.paused.add(paused);
    }
    Some(status)
}
