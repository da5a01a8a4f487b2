//! Who may enter a contest by themselves, and whose name a contest ties to its device.

use std::collections::BTreeSet;

use super::state::{Roster, State};
use crate::model::contests::Contest;
use crate::model::names::{Group, Name};

impl State {
    /// A contest for a group takes its members only, and no contest takes a player who has begun a
    /// game in the same dungeons. The host can admit anybody.
    pub fn invites(&self, contest: &Contest, name: &Name, group: Option<&Group>) -> bool {
        if contest.group.is_some() && contest.group.as_ref() != group {
            return false;
        }
        let mut others =
            self.on_dungeons_of(contest).filter(|other| other.contest.id != contest.id);
        !others.any(|other| other.entrants.has_begun(name))
    }

    /// Returns everybody who has begun a game in this contest's dungeons, in it or in another.
    pub fn who_has_seen(&self, contest: &Contest) -> BTreeSet<Name> {
        let mut seen = BTreeSet::new();
        for Roster { entrants, .. } in self.on_dungeons_of(contest) {
            seen.extend(entrants.names().into_iter().filter(|name| entrants.has_begun(name)));
        }
        seen
    }

    /// Returns every contest that has the same dungeons as this one, which includes itself.
    fn on_dungeons_of(&self, contest: &Contest) -> impl Iterator<Item = &Roster> {
        self.contests.values().filter(|other| other.contest.series.secret == contest.series.secret)
    }

    /// Returns what the open or running contest means for a login with this name.
    pub fn hold_on(&self, name: &Name) -> Hold {
        let Some(contest) = self.current() else { return Hold::None };
        let Some(member) = self.entrants(contest.id).and_then(|entrants| entrants.get(name)) else {
            return Hold::None;
        };
        let has_games_left = member.entry.tally.games < contest.series.plan.games().into();
        if member.entry.is_admitted {
            Hold::Admitted
        } else if has_games_left && !contest.rules.is_drop_in {
            Hold::OwnDevice
        } else {
            Hold::None
        }
    }
}

/// What a contest means for a login from a device that is not the name's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    None,
    /// The name has games left, so no other device may take it.
    OwnDevice,
    /// The host lets one login from another device through.
    Admitted,
}
