//! The requests that change who is in a contest, and what is noted about each entrant.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::ContestError;
use super::entrants::Member;
use super::state::{Changed, Roster, State};
use crate::model::accounts::{Device, Visit};
use crate::model::contests::{Entry, EntryId};
use crate::model::names::{Group, Name};
use crate::model::play::Slot;
use crate::model::scores::League;
use crate::store::Write;

impl State {
    /// Enters a player at their own request, which is allowed only while entry is open.
    pub fn enter(
        &mut self,
        id: i64,
        name: &Name,
        league: League,
        group: Option<&Group>,
    ) -> Changed<EntryId> {
        let now = self.now.steady;
        let is_invited = self.get(id).is_some_and(|contest| self.invites(contest, name, group));
        let Roster { contest, entrants } = self.live(id)?;
        if let Some(member) = entrants.get(name) {
            return Ok(member.id);
        }
        if !contest.is_entry_open(contest.phase(now)) {
            return Err(ContestError::Started);
        }
        if !is_invited {
            return Err(ContestError::NotInvited(name.clone()));
        }
        self.add(id, name, league)
    }

    /// Enters a player for the host. They count as a person until they play in JSON mode.
    /// Returns false if they had entered already.
    pub fn admit(&mut self, id: i64, name: &Name) -> Changed<bool> {
        let entrants = &mut self.live(id)?.entrants;
        if entrants.get(name).is_some() {
            return Ok(false);
        }
        self.effects.has_news = true;
        self.add(id, name, League::People)?;
        Ok(true)
    }

    /// Stores the device of a player who has just been entered. Call it in the same request, so
    /// that no crash can leave an entry whose name any device could take.
    pub fn note_device(&mut self, name: &Name, device: Device) {
        self.effects.writes.push(Write::Visit(name.clone(), Visit::LoggedIn(device)));
    }

    /// Sets whether the host lets an entrant of the current contest log in from another device.
    pub fn set_admitted(&mut self, name: &Name, is_admitted: bool) {
        let Some(id) = self.current().map(|contest| contest.id) else { return };
        self.change_entry(id, name, |entry| entry.is_admitted = is_admitted);
    }

    fn add(&mut self, id: i64, name: &Name, league: League) -> Changed<EntryId> {
        // An entry must not reach the disk before its contest, whose write may have been put off.
        if self.written == Timestamp::MIN {
            self.write_contest(id);
        }
        let entrants = &mut self.live(id)?.entrants;
        let &Member { id: entry_id, entry, .. } = entrants.add(name.clone(), league);
        self.effects.writes.push(Write::Entry(id, name.clone(), entry));
        Ok(entry_id)
    }

    /// A player may withdraw until they have begun a game.
    pub fn check_may_leave(&mut self, id: i64, name: &Name) -> Changed {
        let entrants = &mut self.live(id)?.entrants;
        match entrants.get(name) {
            None => Err(ContestError::NotEntered(name.clone())),
            Some(member) if member.has_begun() => Err(ContestError::Begun(name.clone())),
            Some(_) => Ok(()),
        }
    }

    /// Withdraws a player at their own request.
    pub fn leave(&mut self, id: i64, name: &Name) -> Changed {
        self.check_may_leave(id, name)?;
        self.take_out(id, name)?;
        self.end_if_due(id);
        Ok(())
    }

    /// Removes an entrant and their games for the host, even from a contest that is over.
    pub fn remove(&mut self, id: i64, name: &Name) -> Changed {
        self.take_out(id, name)?;
        self.effects.has_news = true;
        self.end_if_due(id);
        Ok(())
    }

    /// Takes players out of every contest, in memory only. The store has deleted their rows.
    pub fn forget(&mut self, gone: &BTreeSet<Name>) {
        for Roster { entrants, .. } in self.contests.values_mut() {
            for name in entrants.among(gone) {
                entrants.remove(&name);
            }
        }
        self.effects.has_news = true;
        if let Some(id) = self.current().map(|contest| contest.id) {
            self.end_if_due(id);
        }
    }

    /// Changes a name in memory only. The store renames its rows itself.
    pub fn rename(&mut self, old: &Name, new: &Name) {
        for Roster { entrants, .. } in self.contests.values_mut() {
            entrants.rename(old, new);
        }
    }

    pub(super) fn take_out(&mut self, id: i64, name: &Name) -> Changed {
        let Roster { contest, entrants } =
            self.contests.get_mut(&id).ok_or(ContestError::NoContest)?;
        let member = entrants.remove(name).ok_or_else(|| ContestError::NotEntered(name.clone()))?;
        // After the end, the player's slot may hold a game of the next contest.
        if member.game.is_some() && contest.ended.is_none() {
            self.effects.writes.push(Write::Save(name.clone(), Slot::Contest, None));
        }
        self.effects.writes.push(Write::RemoveEntry(id, name.clone()));
        Ok(())
    }

    /// Notes whether an entrant has been shown the final standing.
    pub fn note_told(&mut self, id: i64, name: &Name, is_told: bool) {
        self.change_entry(id, name, |entry| entry.is_told = is_told);
    }

    fn change_entry(&mut self, id: i64, name: &Name, change: impl FnOnce(&mut Entry)) {
        let Some(Roster { entrants, .. }) = self.contests.get_mut(&id) else { return };
        let Some(member) = entrants.get_mut(name) else { return };
        change(&mut member.entry);
        self.effects.writes.push(Write::Entry(id, name.clone(), member.entry));
    }
}
