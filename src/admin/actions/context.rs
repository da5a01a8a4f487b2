//! What every action works with.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tokio::sync::MutexGuard;

use crate::admin::Admin;
use crate::admin::answer::{NotDone, refusal, refusal_with_hint};
use crate::admin::consent::Consent;
use crate::hub::LoginPause;
use crate::model::accounts::{Device, Visit};
use crate::model::names::{Group, Name};
use crate::services::Services;
use crate::store::StoreError;
use crate::tools::Line;

pub const MAX_LABEL_CHARS: usize = 40;

/// The server's parts, together with what the host has agreed to for one request. Every action
/// receives it as `cx`.
pub struct Context<'a> {
    pub admin: &'a Admin,
    pub services: &'a Arc<Services>,
    pub consent: Consent<'a>,
}

/// A group that has members, with its name spelled as it is stored.
pub struct ExistingGroup {
    pub group: Group,
    pub members: Vec<Name>,
}

impl Context<'_> {
    /// Waits until no other change of the host's is under way, and keeps them out until the
    /// returned guard is dropped.
    pub async fn lock_changes(&self) -> Result<MutexGuard<'_, ()>, NotDone> {
        self.unless_stopping(self.admin.changes.lock()).await
    }

    /// Gives up on slow work when the server stops. Use it only before anything has been changed.
    pub async fn unless_stopping<T>(&self, work: impl Future<Output = T>) -> Result<T, NotDone> {
        tokio::select! {
            biased;
            () = self.services.stopping.cancelled() => {
                Err(refusal("Yore is stopping, so nothing was changed."))
            }
            done = work => Ok(done),
        }
    }

    /// Returns the name of a player who is stored or online, as they spell it.
    pub async fn existing_player(&self, typed: &str) -> Result<Name, NotDone> {
        let spelled = respelled(typed);
        let name: Name = spelled.parse()?;
        let found = self.services.find_player(&name).await?;
        let why = format!("Nobody has the name {spelled}.");
        found.ok_or_else(|| refusal_with_hint(why, "See `yore admin players`."))
    }

    /// Returns a name that need not be anybody's yet. If it has a space, it must be somebody's.
    pub async fn any_name(&self, typed: &str) -> Result<Name, NotDone> {
        match typed.parse() {
            Ok(name) => Ok(name),
            Err(_) => self.existing_player(typed).await,
        }
    }

    pub fn why_database_failed(&self) -> String {
        match self.services.store.trouble() {
            Some(trouble) => trouble.to_string(),
            None => StoreError.to_string(),
        }
    }

    /// Identifies these names' accounts for a question. A name with nothing stored passes to the
    /// next person who gives it, and only the device tells the two apart.
    pub async fn holders(
        &self,
        names: &BTreeSet<Name>,
    ) -> Result<BTreeMap<String, Option<Device>>, NotDone> {
        let stored = self.services.store.devices(names.clone()).await?;
        let mut holders = BTreeMap::new();
        for name in names {
            let device = match stored.get(name) {
                Some(&device) => device,
                None => self.services.hub.find(name).map(|presence| presence.handle.device()),
            };
            holders.insert(name.key().to_owned(), device);
        }
        Ok(holders)
    }

    /// Disconnects these players and keeps them out until the pause is dropped. It refuses if the
    /// disk is failing, so that nobody is disconnected for a change that cannot be stored.
    pub async fn check_disk_and_vacate(
        &self,
        names: &BTreeSet<Name>,
    ) -> Result<LoginPause, NotDone> {
        self.services.store.check_disk().await?;
        Ok(self.services.vacate(names).await)
    }

    /// Frees the slips that no longer open any account. If the database cannot be read, they wait
    /// for the next call.
    pub async fn drop_old_slips(&self) {
        if let Ok(in_use) = self.services.store.temporary_hashes().await {
            self.admin.slips.keep_only(&in_use);
        }
    }

    /// Returns the group with this name, or refuses if there is none.
    pub fn existing_group(&self, typed: &str) -> Result<ExistingGroup, NotDone> {
        let found = self.services.store.groups().remove_entry(&Group::new(typed));
        let Some((group, members)) = found else {
            let why = "There is no such group, or it has just been dissolved.";
            return Err(refusal_with_hint(why, "See `yore admin group list`."));
        };
        Ok(ExistingGroup { group, members })
    }

    /// Makes sure that these players have rows in the database, even those who are online and have
    /// stored nothing. Such a row has their device, so that the name stays theirs.
    pub async fn store_players<'n>(
        &self,
        names: impl IntoIterator<Item = &'n Name>,
    ) -> Result<(), NotDone> {
        for name in names {
            if let Some(presence) = self.services.hub.find(name) {
                self.services.store.note_visit(name, Visit::LoggedIn(presence.handle.device()));
            }
        }
        self.services.store.flush().await?;
        Ok(())
    }
}

/// Writes `Max Thomas` as `Max-Thomas`.
pub fn respelled(typed: &str) -> String {
    typed.split_whitespace().collect::<Vec<_>>().join("-")
}

/// Cleans the name of a new contest or group. `whose` is "contest" or "group", for the refusal.
pub fn label(typed: &str, whose: &str) -> Result<String, NotDone> {
    let label = Line::clean(typed.as_bytes()).as_str().trim().to_owned();
    if !(1..=MAX_LABEL_CHARS).contains(&label.chars().count()) {
        return Err(refusal(format!("A {whose}'s name has 1 to {MAX_LABEL_CHARS} characters.")));
    }
    Ok(label)
}

/// Turns a name or a pattern into a glob over the players' keys. Only a name is respelled.
pub fn glob(pattern: Option<&str>) -> String {
    match pattern {
        None => "*".into(),
        Some(pattern) if pattern.contains(['*', '?', '[']) => Name::fold(pattern.trim()),
        Some(name) => Name::fold(&respelled(name)),
    }
}
