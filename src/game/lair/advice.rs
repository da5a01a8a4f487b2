//! Hints for the next step, and reviews of past steps. Both use only the wizard's notes.

use super::deduce::{Deduction, Odds, Prospect};
use super::{Action, Note, Room, View};

/// Risks are chances of death, in millionths. Bats drop the wizard in a pit about one time in
/// eight.
const BATS_PER_PIT: u32 = 8;
/// Each tunnel is another chance to meet the dragon.
const RISK_PER_TUNNEL: u32 = 2000;
/// The dragon may still be near a room where he was met, so safe new rooms come first.
const RISK_OF_GOING_BACK: u32 = 30_000;

/// The action that `hint` recommends in a practice lair, with the reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub action: Action,
    pub reason: Reason,
    /// The unexplored rooms within reach, safest first.
    pub odds: Vec<Prospect>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The goal has no pit, as there was no draft in a room beside it.
    NoDraft { goal: Prospect, beside: Room },
    /// The goal has no pit, as the drafts in these rooms need both pits elsewhere.
    PitsElsewhere { goal: Prospect, drafts: Vec<Room> },
    /// The goal may have a pit, but no other room is less risky.
    LeastRisk { goal: Prospect },
    /// The dragon was in the goal, and may have hidden the gold.
    DragonWasThere { goal: Prospect },
    /// The wizard faces the dragon. `running` is the chance that running ends in a pit.
    Dragon { running: Odds },
}

impl Reason {
    /// The room that the hint heads for.
    pub fn goal(&self) -> Option<&Prospect> {
        match self {
            Self::NoDraft { goal, .. }
            | Self::PitsElsewhere { goal, .. }
            | Self::LeastRisk { goal }
            | Self::DragonWasThere { goal } => Some(goal),
            Self::Dragon { .. } => None,
        }
    }
}

/// A step into an unexplored room, as it looked beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The turn's number, counted from 1.
    pub turn: u16,
    pub taken: Prospect,
    /// The least dangerous room within reach. It is the room taken, unless another was safer.
    pub safest: Prospect,
    /// A neighbour of the safest room that had no draft, which proves that it has no pit.
    pub proof: Option<Room>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No room within reach was safer.
    Safest,
    /// The way to the safest room led through this explored one, where bats may have moved.
    OnTheWay,
    Needless,
}

impl Step {
    pub fn verdict(&self) -> Verdict {
        if danger(&self.taken) <= danger(&self.safest) {
            Verdict::Safest
        } else if self.safest.first_step == self.taken.room {
            Verdict::OnTheWay
        } else {
            Verdict::Needless
        }
    }

    pub fn was_needless_risk(&self) -> bool {
        self.verdict() == Verdict::Needless
    }
}

/// Recommends the next action. Returns `None` only for notes that no real game can produce.
pub fn hint(notes: &[Note], view: &View) -> Option<Hint> {
    let known = Deduction::from_notes(notes);
    let mut odds = known.within_reach(view.room);
    odds.sort_by_key(risk);
    let (action, reason) =
        if view.dragon_here { at_dragon(&known, view) } else { way_on(&known, notes, view)? };
    Some(Hint { action, reason, odds })
}

/// Compares a move with the safest one available. Returns `None` if `to` is not within reach.
pub fn judge(notes: &[Note], from: Room, to: Room, turn: u16) -> Option<Step> {
    let known = Deduction::from_notes(notes);
    let taken = known.reachable(from).into_iter().find(|choice| choice.room == to)?;
    let choices = known.within_reach(from).into_iter().chain([taken]);
    let safest = choices.min_by_key(|it| (danger(it), it.room != to, it.distance))?;
    Some(Step { turn, taken, safest, proof: without_draft_beside(safest.room, notes) })
}

/// A move that ended in a pit, with the notes from before it. It is judged only when a screen needs
/// to describe it.
#[derive(Clone, Debug)]
pub struct FatalStep {
    pub(super) notes: Vec<Note>,
    pub(super) from: Room,
    pub(super) to: Room,
    pub(super) turn: u16,
}

impl FatalStep {
    pub fn judge(&self) -> Option<Step> {
        judge(&self.notes, self.from, self.to, self.turn)
    }
}

/// Returns the risk of entering the room, without that of walking there.
fn danger(Prospect { pit, bats, .. }: &Prospect) -> u32 {
    pit.per_million() + bats.per_million() / BATS_PER_PIT
}

/// Returns the risk of walking to the room and entering it.
fn risk(prospect: &Prospect) -> u32 {
    danger(prospect) + RISK_PER_TUNNEL * prospect.distance
}

fn way_on(known: &Deduction, notes: &[Note], view: &View) -> Option<(Action, Reason)> {
    let goals =
        known.reachable(view.room).into_iter().filter_map(|goal| match known.note(goal.room) {
            None => Some((risk(&goal), goal)),
            Some(note) if note.had_dragon => Some((risk(&goal) + RISK_OF_GOING_BACK, goal)),
            Some(_) => None,
        });
    let (_, goal) = goals.min_by_key(|&(risk, _)| risk)?;
    let reason = match without_draft_beside(goal.room, notes) {
        _ if known.note(goal.room).is_some() => Reason::DragonWasThere { goal },
        Some(beside) => Reason::NoDraft { goal, beside },
        None if goal.pit.is_zero() => {
            let drafts = notes.iter().filter(|note| note.signs.draft).map(|note| note.room);
            Reason::PitsElsewhere { goal, drafts: drafts.collect() }
        }
        None => Reason::LeastRisk { goal },
    };
    Some((Action::Move(goal.first_step), reason))
}

/// Casting and hiding each kill half the time, but a spell that hits ends the dragon for good.
fn at_dragon(known: &Deduction, view: &View) -> (Action, Reason) {
    let exits = view.exits.map(|exit| known.pit(exit));
    let running = Odds { pairs: exits.iter().map(|it| it.pairs).sum(), of: 3 * exits[0].of };
    let action = match view.spells {
        _ if 2 * running.pairs < running.of => Action::Run,
        0 => Action::Hide,
        _ => Action::Cast,
    };
    (action, Reason::Dragon { running })
}

fn without_draft_beside(room: Room, notes: &[Note]) -> Option<Room> {
    let proof = notes.iter().find(|note| !note.signs.draft && note.exits.contains(&room));
    proof.map(|note| note.room)
}
