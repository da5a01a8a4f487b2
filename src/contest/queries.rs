//! What can be asked of the contests' state. Nothing here changes it.

use std::collections::BTreeSet;

use jiff::Timestamp;

use super::State;
use super::entrants::{Entrants, Member};
use super::state::Roster;
use crate::model::contests::{Contest, ContestStatus, EntryId, Phase};
use crate::model::names::{Group, Name};
use crate::model::play::Save;

impl State {
    /// Returns the steady time, by which contests run.
    pub fn now(&self) -> Timestamp {
        self.now.steady
    }

    pub fn phase(&self, contest: &Contest) -> Phase {
        contest.phase(self.now.steady)
    }

    /// Returns all contests, oldest first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Contest> {
        self.contests.values().map(|roster| &roster.contest)
    }

    /// Returns the newest contest, even if it is over.
    pub(super) fn latest(&self) -> Option<&Contest> {
        self.all().next_back()
    }

    /// Returns the contest that is open or running, if there is one.
    pub fn current(&self) -> Option<&Contest> {
        self.latest().filter(|contest| contest.ended.is_none())
    }

    pub(super) fn is_name_used(&self, name: &str) -> bool {
        self.all().any(|contest| contest.is_called(name))
    }

    pub fn get(&self, id: i64) -> Option<&Contest> {
        self.contests.get(&id).map(|roster| &roster.contest)
    }

    pub fn entrants(&self, id: i64) -> Option<&Entrants> {
        self.contests.get(&id).map(|roster| &roster.entrants)
    }

    /// Names the finished contests in which others would move up if these players were gone.
    pub fn reordered_without(&self, gone: &BTreeSet<Name>) -> Vec<String> {
        let mut names = Vec::new();
        for Roster { contest, entrants } in self.contests.values() {
            if contest.ended.is_some() && entrants.would_move_up_without(gone) {
                names.push(contest.name.to_string());
            }
        }
        names
    }

    /// Returns the game that an entry lost when its contest ended.
    pub fn lost_on_time(&self, entry: EntryId, name: &Name) -> Option<Save> {
        let Roster { contest, entrants } = self.contests.get(&entry.contest)?;
        let member = entrants.get(name)?;
        if member.id != entry || contest.ended.is_none() {
            return None;
        }
        member.game.as_deref().cloned()
    }

    /// Returns the player's oldest contest whose ending they have not been shown.
    pub fn untold(&self, name: &Name) -> Option<i64> {
        self.entries_of(name).find(|member| !member.entry.is_told).map(|member| member.id.contest)
    }

    fn entries_of(&self, name: &Name) -> impl Iterator<Item = &Member> {
        self.contests.values().filter_map(move |roster| roster.entrants.get(name))
    }

    /// Returns a contest's status. The caller must fill in `has_waiting_results`, which only the
    /// store knows.
    pub fn status(&self, id: i64, asker: Option<(&Name, Option<&Group>)>) -> Option<ContestStatus> {
        let Roster { contest, entrants } = self.contests.get(&id)?;
        Some(ContestStatus {
            contest: contest.clone(),
            phase: self.phase(contest),
            seconds_left: contest.seconds_left(self.now.steady),
            entrants: entrants.len(),
            own: asker.and_then(|(name, _)| entrants.entrant(name)),
            is_invited: asker.is_none_or(|(name, group)| self.invites(contest, name, group)),
            has_waiting_results: false,
        })
    }
}
