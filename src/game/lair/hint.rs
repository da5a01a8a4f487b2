//! Recommends the next action in a lair, from the player's view alone.

use super::deduce::{Dangers, Deduction, Odds, Prospect};
use super::{Action, Chart, Room, View};

/// This is added to a room's risk, in millionths, for each tunnel on the way there. Each tunnel is
/// another chance to meet the dragon.
const COST_OF_TUNNEL: u32 = 2000;
/// This is added for a room where the dragon was met, since he may still be near, and for one where
/// bats roosted, since it has no gold. Safe new rooms then come before both.
const COST_OF_GOING_BACK: u32 = 30_000;

/// The action that `hint` recommends in a practice lair, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub action: Action,
    /// The chance that the action loses the game on that turn.
    pub risk: Odds,
    pub advice: Advice,
    /// The unexplored rooms within reach, safest first.
    pub odds: Vec<Prospect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The wizard should head for `goal`. The way there starts with the room of `first_step`.
    Walk { goal: Prospect, why: PitClue, first_step: Dangers },
    /// The wizard faces the dragon, and a run would have this risk.
    Dragon { running: Odds },
}

/// What the wizard knows about a pit in some room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PitClue {
    /// It has none, as he has stood in it.
    StoodIn,
    /// It has none, as bats seized him there.
    OldRoost,
    /// It has none, as there was no draft in this room beside it.
    NoDraft(Room),
    /// It has none, as the drafts in these rooms need both pits elsewhere.
    PitsElsewhere(Vec<Room>),
    /// It may have one.
    Possible,
}

impl PitClue {
    pub(super) fn of(Dangers { room, pit, .. }: Dangers, chart: &Chart) -> Self {
        let calm = chart.notes().find(|note| !note.signs.draft && note.exits.contains(&room));
        match calm {
            _ if chart.old_roosts.contains(room) => Self::OldRoost,
            _ if chart.is_explored(room) => Self::StoodIn,
            Some(beside) => Self::NoDraft(beside.room),
            None if pit.is_zero() => {
                let drafts = chart.notes().filter(|note| note.signs.draft);
                Self::PitsElsewhere(drafts.map(|note| note.room).collect())
            }
            None => Self::Possible,
        }
    }
}

impl Hint {
    /// Returns `None` only for a view that no real game can produce.
    pub fn of(view: &View) -> Option<Self> {
        let known = Deduction::of(&view.chart);
        let mut odds = known.within_reach(view.room);
        odds.sort_by_key(cost);
        if view.dragon_here {
            let safest = known.safest_gamble(view);
            let advice = Advice::Dragon { running: known.risk_of_running(view.exits) };
            return Some(Self { action: safest.action, risk: safest.risk, advice, odds });
        }
        let goal = best_goal(&known, view)?;
        let first_step = known.dangers(goal.route.first_step);
        let advice = Advice::Walk { goal, why: PitClue::of(goal.dangers, &view.chart), first_step };
        Some(Self { action: Action::Move(first_step.room), risk: first_step.risk(), advice, odds })
    }

    /// The room that the hint heads for.
    pub fn goal(&self) -> Option<&Prospect> {
        if let Advice::Walk { goal, .. } = &self.advice { Some(goal) } else { None }
    }
}

fn cost(prospect: &Prospect) -> u32 {
    prospect.risk.per_million() + COST_OF_TUNNEL * prospect.route.distance
}

/// A room is worth a walk if it may hold the gold, or is unexplored and so may lead further.
fn best_goal(known: &Deduction, view: &View) -> Option<Prospect> {
    let may_hold_gold = |goal: &Prospect| view.chart.may_hold_gold(goal.route.to);
    let is_new = |goal: &Prospect| !view.chart.is_explored(goal.route.to);
    let full_cost = |goal: &Prospect| {
        if may_hold_gold(goal) && is_new(goal) {
            cost(goal)
        } else {
            cost(goal) + COST_OF_GOING_BACK
        }
    };
    let rooms = known.reachable(view.room).into_iter();
    rooms.filter(|goal| may_hold_gold(goal) || is_new(goal)).min_by_key(full_cost)
}
