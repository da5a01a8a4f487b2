//! The changes that are not on disk yet.
//!
//! They normally wait here only until the next commit. While writes fail they stay, and logins
//! read through them, so that no win is lost and disconnecting never undoes a move.

use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::sync::Arc;

use strum::VariantArray;
use tokio::sync::oneshot;

use super::Write;
use crate::model::accounts::Visit;
use crate::model::names::Name;
use crate::model::play::{Finished, RecordStatus, Save, Slot};
use crate::model::series::SeriesGame;

/// Once this many writes are waiting, new ranked games are refused, though games in play can still
/// add more. It is far more than one commit holds, so it is reached only while commits fail.
const MAX_ENTRIES: usize = 65_536;

/// Tells a waiting player what became of their result. It is dropped unanswered if the disk fails.
pub type Recorder = oneshot::Sender<RecordStatus>;

/// The changes that wait for the next commit. `Store` adds to them, and the writer thread copies
/// them as a `Batch` and removes them once they are on disk.
#[derive(Default)]
pub struct PendingWrites {
    /// Every write that is not a save, oldest first.
    queue: Vec<Queued>,
    /// Only the newest save of each slot is worth writing. `None` removes the save.
    saves: HashMap<(Name, Slot), Option<Save>>,
    /// This goes up with each change, so that a caller can wait for all earlier changes.
    serial: u64,
    /// Somebody wants to know whether the disk works, even if there is nothing to write.
    wants_check: bool,
}

struct Queued {
    write: Arc<Write>,
    /// This is set while a player waits for the write.
    recorder: Option<Recorder>,
}

/// A copy of what is pending, which one commit writes.
pub struct Batch {
    /// The queue comes first, and then the saves.
    pub writes: Vec<Arc<Write>>,
    pub serial: u64,
    pub wants_check: bool,
}

impl PendingWrites {
    pub fn len(&self) -> usize {
        self.queue.len() + self.saves.len()
    }

    pub fn is_full(&self) -> bool {
        self.len() >= MAX_ENTRIES
    }

    pub fn push(&mut self, write: Write, recorder: Option<Recorder>) {
        self.serial += 1;
        // A finished game's save goes in the same commit as its result.
        if let Some(Finished { player, game, was_saved: true, .. }) = write.result() {
            self.saves.insert((player.clone(), game.slot()), None);
        }
        if let Write::Save(player, slot, save) = write {
            self.saves.insert((player, slot), save);
        } else {
            self.queue.push(Queued { write: Arc::new(write), recorder });
        }
    }

    /// Returns a serial number that the next batch will reach and no earlier batch has reached.
    pub fn next_serial(&mut self, wants_check: bool) -> u64 {
        self.wants_check |= wants_check;
        self.serial += 1;
        self.serial
    }

    pub fn batch(&mut self) -> Batch {
        let queued = self.queue.iter().map(|queued| queued.write.clone());
        let saves = self.saves.iter().map(|((player, slot), save)| {
            Arc::new(Write::Save(player.clone(), *slot, save.clone()))
        });
        let wants_check = mem::take(&mut self.wants_check);
        Batch { writes: queued.chain(saves).collect(), serial: self.serial, wants_check }
    }

    /// Lets go of a batch that is on disk, and answers the players who wait for its results.
    /// `statuses` has an entry for each of its writes.
    pub fn mark_written(&mut self, batch: &Batch, statuses: Vec<RecordStatus>) {
        let mut from_queue = 0;
        for write in &batch.writes {
            let Write::Save(player, slot, save) = &**write else {
                from_queue += 1;
                continue;
            };
            // A newer save may have come during the commit.
            let key = (player.clone(), *slot);
            if self.saves.get(&key) == Some(save) {
                self.saves.remove(&key);
            }
        }
        for (queued, status) in self.queue.drain(..from_queue).zip(statuses) {
            if let Some(recorder) = queued.recorder {
                // This fails only if the player has stopped waiting.
                let _ = recorder.send(status);
            }
        }
    }

    /// Tells the players who wait that their results are not recorded yet. The results stay.
    pub fn release_recorders(&mut self) {
        for queued in &mut self.queue {
            queued.recorder = None;
        }
    }

    /// Returns the pending change to a slot: `Some(None)` if its save is to be removed, and `None`
    /// if nothing is pending and the database is up to date.
    pub fn save_of(&self, player: &Name, slot: Slot) -> Option<Option<Save>> {
        self.saves.get(&(player.clone(), slot)).cloned()
    }

    /// Returns the name as a pending write spells it, if the player has any write pending.
    pub fn find_player(&self, name: &Name) -> Option<Name> {
        for &slot in Slot::VARIANTS {
            if let Some(((player, _), _)) = self.saves.get_key_value(&(name.clone(), slot)) {
                return Some(player.clone());
            }
        }
        self.queued_players().find(|&player| player == name).cloned()
    }

    pub fn players(&self) -> BTreeSet<Name> {
        let with_saves = self.saves.keys().map(|(player, _)| player);
        with_saves.chain(self.queued_players()).cloned().collect()
    }

    pub fn daily_games_of(&self, player: &Name) -> Vec<SeriesGame> {
        let own = self.results().filter(|result| result.player == *player);
        let daily = own.filter(|result| result.game.slot() == Slot::Daily);
        daily.filter_map(|result| result.game.mode.series_game()).collect()
    }

    pub fn visits_of(&self, name: &Name) -> Vec<Visit> {
        let mut visits = Vec::new();
        for queued in &self.queue {
            if let Write::Visit(player, visit) = &*queued.write
                && player == name
            {
                visits.push(*visit);
            }
        }
        visits
    }

    /// Only the writer may call this, between two commits, when no batch shares the writes.
    pub fn rename(&mut self, old: &Name, new: &Name) {
        for &slot in Slot::VARIANTS {
            if let Some(save) = self.saves.remove(&(old.clone(), slot)) {
                self.saves.insert((new.clone(), slot), save);
            }
        }
        for queued in &mut self.queue {
            if let Some(player) = Arc::get_mut(&mut queued.write).and_then(Write::player_mut)
                && player == old
            {
                *player = new.clone();
            }
        }
    }

    pub fn results(&self) -> impl Iterator<Item = &Finished> {
        self.queue.iter().filter_map(|queued| queued.write.result())
    }

    /// Drops these players' pending writes. Only the writer may call this, between two commits.
    pub fn forget(&mut self, gone: &BTreeSet<Name>) {
        self.saves.retain(|(player, _), _| !gone.contains(player));
        self.queue
            .retain(|queued| queued.write.player().is_none_or(|player| !gone.contains(player)));
    }

    fn queued_players(&self) -> impl Iterator<Item = &Name> {
        self.queue.iter().filter_map(|queued| queued.write.player())
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot::error::TryRecvError;

    use super::*;
    use crate::store::tests::{loss, name, save};

    fn save_of_ann(seed: u64) -> Write {
        Write::Save(name("ann"), Slot::Lair, Some(save(seed)))
    }

    #[test]
    fn a_save_that_comes_during_a_commit_waits_for_the_next() {
        let mut pending = PendingWrites::default();
        pending.push(save_of_ann(1), None);
        let first = pending.batch();
        pending.push(save_of_ann(2), None);
        let awaited = pending.next_serial(false);
        pending.mark_written(&first, Vec::new());
        assert_eq!(pending.save_of(&name("ann"), Slot::Lair), Some(Some(save(2))));
        let second = pending.batch();
        pending.mark_written(&second, Vec::new());
        assert!(first.serial < awaited && awaited <= second.serial && pending.len() == 0);
    }

    #[test]
    fn a_failure_answers_the_player_and_keeps_the_result_in_place_of_the_save() {
        let (mut pending, (answer, mut answered)) = (PendingWrites::default(), oneshot::channel());
        pending.push(save_of_ann(1), None);
        pending.push(Write::Result(Finished { was_saved: true, ..loss("ann") }), Some(answer));
        pending.release_recorders();
        assert_eq!(answered.try_recv().err(), Some(TryRecvError::Closed));
        assert_eq!(pending.save_of(&name("ann"), Slot::Lair), Some(None));
        assert_eq!(pending.results().count(), 1);
        pending.forget(&[name("ANN")].into());
        assert_eq!(pending.len(), 0);
    }

    #[test]
    fn at_its_cap_it_says_so_and_still_drops_nothing() {
        let mut pending = PendingWrites::default();
        for number in 0..=MAX_ENTRIES {
            assert_eq!(pending.is_full(), number == MAX_ENTRIES);
            let key = number.to_string();
            pending.push(Write::Save(Name::stored(&key, &key), Slot::Lair, None), None);
        }
        assert_eq!(pending.len(), MAX_ENTRIES + 1);
    }
}
