//! Changes to players' progress that are not on disk yet.
//!
//! They normally wait here only until the next commit. While the disk is full they stay, and
//! logins read through them, so that dropping the link never undoes a move or dodges a loss.

use std::collections::HashMap;
use std::hash::Hash;

use rusqlite::{Connection, Result};
use strum::VariantArray;
use tracing::warn;

use super::tables::daily;
use super::tables::saves::{self, Stored};
use crate::model::{DailyGame, Name, Progress, Save, Slot};

/// Far more than one commit holds, so it is reached only while commits are failing.
const MAX_ENTRIES: usize = 65_536;

#[derive(Default)]
pub struct PendingSaves {
    /// `None` removes the save.
    saves: HashMap<(Name, Slot), Option<Save>>,
    last_daily: HashMap<Name, DailyGame>,
}

impl PendingSaves {
    pub fn is_empty(&self) -> bool {
        self.saves.is_empty() && self.last_daily.is_empty()
    }

    pub fn set_save(&mut self, player: Name, slot: Slot, save: Option<Save>) {
        insert_bounded(&mut self.saves, (player, slot), save);
    }

    pub fn set_last_daily(&mut self, player: Name, game: DailyGame) {
        insert_bounded(&mut self.last_daily, player, game);
    }

    pub fn forget(&mut self, player: &Name) {
        self.last_daily.remove(player);
        for &slot in Slot::VARIANTS {
            self.saves.remove(&(player.clone(), slot));
        }
    }

    pub fn write(&self, db: &Connection) -> Result<()> {
        for ((player, slot), save) in &self.saves {
            match save {
                Some(save) => saves::put(db, player, save)?,
                None => saves::remove(db, player, *slot)?,
            }
        }
        self.last_daily.iter().try_for_each(|(who, game)| daily::put_last_finished(db, who, *game))
    }

    pub fn progress(&mut self, db: &Connection, player: &Name) -> Result<Progress> {
        let last_daily =
            self.last_daily.get(player).copied().max(daily::last_finished(db, player)?);
        let mut progress = Progress { last_daily, ..Progress::default() };
        for &slot in Slot::VARIANTS {
            if let Some(waiting) = self.saves.get(&(player.clone(), slot)) {
                progress.saves.extend(waiting.clone());
                continue;
            }
            match saves::find(db, player, slot)? {
                Stored::Nothing => {}
                Stored::Playable(save) => progress.saves.push(save),
                Stored::Unreadable => {
                    warn!(%player, slot = slot.word(), "dropping a save that cannot be read");
                    self.set_save(player.clone(), slot, None);
                    progress.unreadable.push(slot);
                }
            }
        }
        Ok(progress)
    }
}

fn insert_bounded<K: Hash + Eq, V>(map: &mut HashMap<K, V>, key: K, value: V) {
    if map.len() < MAX_ENTRIES || map.contains_key(&key) {
        map.insert(key, value);
    }
}
