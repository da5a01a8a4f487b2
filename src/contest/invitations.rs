//! Who may enter a contest by themselves, and whose name a contest ties to its device.

use super::State;
use crate::model::{Contest, Group, Name};

impl State {
    /// A contest for a group takes its members only, and no contest takes a player who has begun a
    /// game in the same dungeons. The host can admit anybody.
    pub(super) fn invites(&self, contest: &Contest, name: &Name, group: Option<&Group>) -> bool {
        let same_dungeons = self
            .all()
            .filter(|it| it.id != contest.id && it.series.secret == contest.series.secret);
        let mut entries = same_dungeons.filter_map(|it| self.entrants(it.id)?.get(name));
        contest.group.as_ref().is_none_or(|only| Some(only) == group)
            && !entries.any(|member| member.has_begun())
    }

    /// Whether a player has games left in an open or running contest that is not a drop-in.
    pub fn awaits(&self, name: &Name) -> bool {
        let live = self.all().next_back().filter(|it| it.ended.is_none() && !it.rules.is_drop_in);
        live.is_some_and(|contest| {
            let member = self.entrants(contest.id).and_then(|entrants| entrants.get(name));
            member.is_some_and(|it| it.entry.tally.games < contest.series.plan.games().into())
        })
    }
}
