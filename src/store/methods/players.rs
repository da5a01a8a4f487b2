//! The store's methods for players' accounts, devices and groups.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::time::Instant;

use rusqlite::Connection;
use tokio_util::sync::CancellationToken;

use super::writes::WRITE_TIMEOUT;
use crate::model::accounts::{Account, Device, PasswordHash, PlayerRow, Visit};
use crate::model::names::{Group, Name};
use crate::store::tables::{players, series};
use crate::store::writer_thread::{WriteError, Writer};
use crate::store::{Store, StoreError, Write};

impl Store {
    /// Looks up a player's account. Returns `None` if nothing is stored or pending under that name.
    pub async fn account(&self, name: Name) -> Result<Option<Account>, StoreError> {
        let (unwritten, visits) = {
            let pending = self.shared.pending.lock();
            (pending.find_player(&name), pending.visits_of(&name))
        };
        let stored = self.query(move |db| players::find(db, &name)).await?;
        let Some(mut account) = stored.or(unwritten.map(Account::unguarded)) else {
            return Ok(None);
        };
        for visit in visits {
            account.note(visit);
        }
        Ok(Some(account))
    }

    /// Returns the device of each of these players who is stored. One with a password has none.
    pub async fn devices(
        &self,
        names: BTreeSet<Name>,
    ) -> Result<BTreeMap<Name, Option<Device>>, StoreError> {
        self.flush().await?;
        self.query(move |db| {
            let mut devices = BTreeMap::new();
            for name in names {
                if let Some(account) = players::find(db, &name)? {
                    devices.insert(name, account.device);
                }
            }
            Ok(devices)
        })
        .await
    }

    /// Queues a visit, which logins see at once. It shares the next commit, and is not worth one of
    /// its own. A queue that is full keeps its room for games.
    pub fn note_visit(&self, name: &Name, visit: Visit) {
        let mut pending = self.shared.pending.lock();
        if !pending.is_full() {
            pending.push(Write::Visit(name.clone(), visit), None);
        }
    }

    /// Whether another name, which has a password, looks like this one.
    pub fn has_guarded_look_alike(&self, name: &Name) -> bool {
        self.shared.guarded.lock().has_other_like(name)
    }

    /// Counts a player's ranked, daily and contest games.
    pub async fn count_games(&self, name: Name) -> Result<u32, StoreError> {
        let ranked = self.ranked_games(&name);
        let in_series = self.query(move |db| series::count_games(db, &name)).await?;
        Ok(ranked.saturating_add(in_series))
    }

    fn ranked_games(&self, name: &Name) -> u32 {
        let rows = self.shared.boards.all_time_rows(name);
        rows.iter().map(|(_, row)| row.tally.games).fold(0, u32::saturating_add)
    }

    /// The stored players whose keys match a glob, in order of name.
    pub async fn players(&self, glob: String) -> Result<Vec<PlayerRow>, StoreError> {
        let _ = self.flush().await;
        let read = move |db: &Connection| {
            let mut rows = Vec::new();
            for account in players::all(db, &glob)? {
                let games = series::count_games(db, &account.name)?;
                rows.push(PlayerRow { account, games, group: None });
            }
            Ok(rows)
        };
        let mut rows = self.query(read).await?;
        // Ranked games and groups come from memory.
        for row in &mut rows {
            row.games = row.games.saturating_add(self.ranked_games(&row.account.name));
            row.group = self.group_of(&row.account.name);
        }
        Ok(rows)
    }

    /// Returns the names that match a glob, among the known players and `others`, each with its
    /// number of stored results.
    pub async fn matching(
        &self,
        glob: String,
        others: Vec<Name>,
    ) -> Result<BTreeMap<Name, u32>, StoreError> {
        let unwritten = self.shared.pending.lock().players();
        self.query(move |db| players::matching(db, &glob, unwritten.into_iter().chain(others)))
            .await
    }

    /// Stores a password that the player has chosen.
    pub async fn set_password(&self, name: Name, hash: PasswordHash) -> Result<(), StoreError> {
        let stored = name.clone();
        self.change(move |db| players::set_password(db, &stored, &hash, false)).await?;
        self.shared.guarded.lock().insert(&name);
        Ok(())
    }

    /// Stores another hash of the same password, unless the password has been changed meanwhile.
    pub async fn replace_hash(
        &self,
        name: Name,
        old: PasswordHash,
        new: PasswordHash,
    ) -> Result<(), StoreError> {
        self.change(move |db| players::replace_hash(db, &name, &old, &new)).await
    }

    pub fn group_of(&self, name: &Name) -> Option<Group> {
        self.shared.groups.lock().get(name).cloned()
    }

    /// Returns a group's member whose name has these [bare letters](Name::bare_letters).
    pub fn member_spelled_like(&self, bare_letters: &str) -> Option<Name> {
        self.shared.members_by_letters.lock().get(bare_letters).cloned()
    }

    /// Every group with its members, both in order of name.
    pub fn groups(&self) -> BTreeMap<Group, Vec<Name>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (name, group) in self.shared.groups.lock().iter() {
            groups.entry(group.clone()).or_default().push(name.clone());
        }
        groups
    }

    /// Puts stored players in a group, or in none.
    pub async fn set_group(
        &self,
        names: Vec<Name>,
        group: Option<Group>,
    ) -> Result<(), StoreError> {
        let set = move |db: &Connection| {
            for name in &names {
                players::set_group(db, name, group.as_ref())?;
            }
            Ok(())
        };
        self.change_players(set, |_| ()).await
    }

    /// Gives each name its temporary password, and puts `members` in their group, all or none.
    pub async fn set_temporary_passwords(
        &self,
        hashes: Vec<(Name, PasswordHash)>,
        members: Option<(Group, Vec<Name>)>,
    ) -> Result<(), StoreError> {
        let set = move |db: &Connection| {
            for (name, hash) in &hashes {
                players::set_password(db, name, hash, true)?;
            }
            let Some((group, names)) = &members else { return Ok(()) };
            for name in names {
                players::set_group(db, name, Some(group))?;
            }
            Ok(())
        };
        self.change_players(set, |_| ()).await
    }

    pub async fn temporary_hashes(&self) -> Result<HashSet<String>, StoreError> {
        self.query(players::temporary_hashes).await
    }

    /// Renames a player who is not online. `then` must rename them in the contests.
    /// It runs after the commit and before the next, so no write is left with the old name.
    pub async fn rename(
        &self,
        old: Name,
        new: Name,
        then: impl FnOnce() + Send + 'static,
    ) -> Result<(), StoreError> {
        let on_disk = {
            let old = old.clone();
            let new = new.clone();
            move |db: &Connection| players::rename(db, &old, &new)
        };
        let in_memory = move |writer: &Writer| {
            then();
            writer.shared.pending.lock().rename(&old, &new);
            writer.shared.boards.rename(&old, &new);
        };
        self.change_players(on_disk, in_memory).await
    }

    /// Deletes these players in one transaction, which a stop undoes. `then` must take them out of
    /// the contests. It runs after the commit and before the next, so no write brings them back.
    pub async fn forget(
        &self,
        gone: BTreeSet<Name>,
        stopping: CancellationToken,
        then: impl FnOnce(&BTreeSet<Name>) + Send + 'static,
    ) -> Result<(), StoreError> {
        let deadline = Instant::now() + WRITE_TIMEOUT;
        let forget = move |writer: &mut Writer| -> Result<(), WriteError> {
            let delete =
                |writer: &mut Writer| writer.write(deadline, |db| players::remove(db, &gone));
            writer.unless_stopping(stopping, delete)?;
            then(&gone);
            writer.shared.pending.lock().forget(&gone);
            for name in &gone {
                writer.shared.boards.forget(name);
            }
            if let Err(cause) = writer.load() {
                writer.shared.log_failure("read", &cause);
            }
            Ok(())
        };
        self.log_if_refused(self.task(forget).await?)
    }

    /// Overwrites whatever the database's files still hold of deleted players. A stop cuts it
    /// short.
    pub async fn erase_traces(&self, stopping: CancellationToken) -> Result<(), StoreError> {
        let erased = self.task(|writer| writer.erase_traces(stopping)).await?;
        if let Err(cause) = &erased {
            self.shared.log_failure("erase traces in", cause);
        }
        Ok(erased?)
    }

    /// Commits a change to players, runs `then`, and reloads what memory holds about players.
    async fn change_players(
        &self,
        change: impl FnOnce(&Connection) -> rusqlite::Result<()> + Send + 'static,
        then: impl FnOnce(&Writer) + Send + 'static,
    ) -> Result<(), StoreError> {
        let deadline = Instant::now() + WRITE_TIMEOUT;
        let task = move |writer: &mut Writer| -> Result<(), WriteError> {
            writer.write(deadline, change)?;
            then(writer);
            if let Err(cause) = writer.load() {
                writer.shared.log_failure("read", &cause);
                return Err(cause.into());
            }
            Ok(())
        };
        self.log_if_refused(self.task(task).await?)
    }
}
