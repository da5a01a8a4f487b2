//! Saves and results that are not on disk yet.
//!
//! They normally wait here only until the next commit. While writes fail they stay, and logins
//! read through them, so that no win is lost and dropping the link never undoes a move.

use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::sync::Arc;

use strum::VariantArray;

use super::Waiter;
use crate::model::{Finished, Name, Recorded, Save, SeriesGame, Slot};

/// Far more than one commit holds, so it is reached only while commits fail. Games already begun
/// may still add to it; no new one starts.
const MAX_ENTRIES: usize = 65_536;

/// What one commit writes.
#[derive(Clone, Default)]
pub struct Changes {
    /// `None` removes the save.
    pub saves: HashMap<(Name, Slot), Option<Arc<Save>>>,
    /// Oldest first.
    pub results: Vec<Arc<Finished>>,
}

#[derive(Default)]
pub struct PendingWrites {
    changes: Changes,
    /// One for each result, until its player has been answered.
    recorders: Vec<Option<Waiter<Recorded>>>,
    /// Each waits for one player's slot to reach the disk.
    savers: HashMap<(Name, Slot), Waiter<()>>,
}

impl Changes {
    pub fn len(&self) -> usize {
        self.saves.len() + self.results.len()
    }
}

impl PendingWrites {
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn is_full(&self) -> bool {
        self.changes.len() >= MAX_ENTRIES
    }

    pub fn set_save(&mut self, player: Name, slot: Slot, save: Option<Save>) {
        self.changes.saves.insert((player, slot), save.map(Arc::new));
    }

    /// Answers at once if nothing is waiting for that slot.
    pub fn answer_when_saved(&mut self, player: Name, slot: Slot, answer: Waiter<()>) {
        let key = (player, slot);
        if self.changes.saves.contains_key(&key) {
            self.savers.insert(key, answer);
        } else {
            let _ = answer.send(());
        }
    }

    /// The game's save goes in the same commit.
    pub fn add_result(&mut self, finished: Finished, answer: Waiter<Recorded>) {
        if finished.was_saved {
            self.set_save(finished.player.clone(), finished.game.slot(), None);
        }
        self.changes.results.push(Arc::new(finished));
        self.recorders.push(Some(answer));
    }

    /// Lets go of what a commit has written, and answers those who wait for it. `written` is an
    /// earlier copy of [`changes`](Self::changes), and `recorded` has an entry for each result.
    pub fn mark_written(&mut self, written: &Changes, recorded: Vec<Recorded>) {
        for (key, save) in &written.saves {
            // A newer save may have come during the commit.
            if self.changes.saves.get(key) == Some(save) {
                self.changes.saves.remove(key);
                let _ = self.savers.remove(key).map(|saver| saver.send(()));
            }
        }
        self.changes.results.drain(..recorded.len());
        for (recorder, recorded) in self.recorders.drain(..recorded.len()).zip(recorded) {
            // This fails only if the player has stopped waiting.
            let _ = recorder.map(|recorder| recorder.send(recorded));
        }
    }

    /// Tells all who wait that their write has failed for now. The changes stay.
    pub fn release_waiters(&mut self) {
        self.savers.clear();
        self.recorders.fill_with(|| None);
    }

    /// `None` if the database has the newest word on that slot.
    pub fn save_of(&self, player: &Name, slot: Slot) -> Option<Option<Save>> {
        self.changes.saves.get(&(player.clone(), slot)).map(|save| save.as_deref().cloned())
    }

    /// The name as it is spelled here, if anything of that player's is waiting.
    pub fn find_player(&self, name: &Name) -> Option<Name> {
        let saved = |&slot| self.changes.saves.get_key_value(&(name.clone(), slot));
        let saver = Slot::VARIANTS.iter().find_map(saved).map(|((player, _), _)| player);
        let mut finishers = self.changes.results.iter().map(|result| &result.player);
        saver.or_else(|| finishers.find(|&player| player == name)).cloned()
    }

    pub fn series_games_of(&self, player: &Name) -> Vec<SeriesGame> {
        let own = self.changes.results.iter().filter(|result| result.player == *player);
        own.filter_map(|result| result.game.mode.series_game()).collect()
    }

    pub fn has_results_of_contest(&self, id: i64) -> bool {
        self.changes.results.iter().any(|result| result.game.mode.contest() == Some(id))
    }

    pub fn players(&self) -> BTreeSet<Name> {
        let savers = self.changes.saves.keys().map(|(player, _)| player);
        savers.chain(self.changes.results.iter().map(|result| &result.player)).cloned().collect()
    }

    /// Only for the writer, between two commits.
    pub fn forget(&mut self, is_gone: impl Fn(&Name) -> bool) {
        self.changes.saves.retain(|(player, _), _| !is_gone(player));
        self.savers.retain(|(player, _), _| !is_gone(player));
        self.drop_results(|result| is_gone(&result.player));
    }

    /// Only for the writer, between two commits.
    pub fn drop_results(&mut self, is_gone: impl Fn(&Finished) -> bool) {
        let results = mem::take(&mut self.changes.results).into_iter();
        (self.changes.results, self.recorders) = results
            .zip(mem::take(&mut self.recorders))
            .filter(|(result, _)| !is_gone(result))
            .unzip();
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;
    use tokio::sync::oneshot::error::TryRecvError;

    use super::*;
    use crate::store::tests::{loss, name, save};

    #[test]
    fn a_save_that_comes_during_a_commit_waits_for_the_next() {
        let (mut pending, (answer, mut answered)) = (PendingWrites::default(), oneshot::channel());
        pending.set_save(name("ann"), Slot::Lair, Some(save(1)));
        let first = pending.changes().clone();
        pending.set_save(name("ann"), Slot::Lair, Some(save(2)));
        pending.answer_when_saved(name("ann"), Slot::Lair, answer);
        pending.mark_written(&first, Vec::new());
        assert_eq!(pending.save_of(&name("ann"), Slot::Lair), Some(Some(save(2))));
        assert_eq!(answered.try_recv(), Err(TryRecvError::Empty));
        pending.mark_written(&pending.changes().clone(), Vec::new());
        assert_eq!((answered.try_recv(), pending.changes().len()), (Ok(()), 0));
    }

    #[test]
    fn a_failure_answers_the_player_and_keeps_the_result_in_place_of_the_save() {
        let (mut pending, (answer, mut answered)) = (PendingWrites::default(), oneshot::channel());
        pending.set_save(name("ann"), Slot::Lair, Some(save(1)));
        pending.add_result(Finished { was_saved: true, ..loss("ann") }, answer);
        pending.release_waiters();
        assert_eq!(answered.try_recv().err(), Some(TryRecvError::Closed));
        assert_eq!(pending.save_of(&name("ann"), Slot::Lair), Some(None));
        assert_eq!(pending.changes().results.len(), 1);
        pending.forget(|player| *player == name("ANN"));
        assert_eq!(pending.changes().len(), 0);
    }

    #[test]
    fn at_its_cap_it_says_so_and_still_drops_nothing() {
        let mut pending = PendingWrites::default();
        for number in 0..=MAX_ENTRIES {
            assert_eq!(pending.is_full(), number == MAX_ENTRIES);
            let key = number.to_string();
            pending.set_save(Name::stored(&key, &key), Slot::Lair, None);
        }
        assert_eq!(pending.changes().len(), MAX_ENTRIES + 1);
    }
}
