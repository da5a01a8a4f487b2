//! Hints and reviews: what the notes prove, in sentences that teach how.

use std::fmt;

use super::{Count, listed};
use crate::game::lair::{Action, Hint, Odds, Prospect, Reason, Step};
use crate::game::{self, Cause};
use crate::view::page::{Medium, Page, Table, Tone};
use crate::view::spelling::typed;

/// Rounded, but never to a certainty.
struct Percent(Odds);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(odds) = self;
        let rounded = (odds.per_million() + 5000) / 10_000;
        let is_certain = odds.is_zero() || odds.pairs == odds.of;
        write!(f, "{}%", if is_certain { rounded } else { rounded.clamp(1, 99) })
    }
}

/// The advice comes first where words are read from the top, and last where they scroll by.
pub fn hint(page: &mut impl Page, hint: &Hint) {
    if page.medium() == Medium::Lines {
        odds(page, &hint.odds);
        advice(page, hint);
    } else {
        advice(page, hint);
        odds(page, &hint.odds);
    }
}

fn odds(page: &mut impl Page, odds: &[Prospect]) {
    let row = |it: &Prospect| {
        let (pit, bats) = (Percent(it.pit), Percent(it.bats));
        vec![it.room.to_string(), pit.to_string(), bats.to_string(), it.distance.to_string()]
    };
    page.line(Tone::Title, "Unexplored rooms within reach, by your notes alone");
    page.table(Table {
        headings: vec!["Room", "Pit", "Bats", "Steps away"],
        word_columns: 1,
        rows: odds.iter().map(row).collect(),
        own: None,
    });
}

fn advice(page: &mut impl Page, Hint { action, reason, .. }: &Hint) {
    page.line(Tone::Good, why(reason, *action));
    let command = typed(game::Action::Lair(*action));
    page.hint(&match reason.goal() {
        Some(goal) if goal.distance > 1 => {
            format!("The way to room {} starts with `{command}`.", goal.room)
        }
        _ => format!("Type `{command}`."),
    });
}

fn why(reason: &Reason, action: Action) -> String {
    match reason {
        Reason::NoDraft { goal, beside } => {
            format!(
                "Room {} has no pit: you felt no draft in room {beside}, next to it.",
                goal.room
            )
        }
        Reason::PitsElsewhere { goal, drafts } => format!(
            "Room {} has no pit: there are only two, and the drafts in rooms {} need both of them \
             elsewhere.",
            goal.room,
            listed(&drafts.iter().map(ToString::to_string).collect::<Vec<_>>())
        ),
        Reason::LeastRisk { goal } => format!(
            "A draft next to room {} leaves a {} chance of a pit there. With bats and distance \
             counted, no room is a better bet.",
            goal.room,
            Percent(goal.pit)
        ),
        Reason::DragonWasThere { goal } => format!(
            "Room {} has no pit, since you have stood in it, and the dragon may have been lying on \
             the gold there.",
            goal.room
        ),
        Reason::Dragon { running } => format!(
            "Running has a {} chance of ending in a pit. Casting or hiding kills you half the time{}.",
            Percent(*running),
            if action == Action::Cast { ", but a spell that hits ends the dragon" } else { "" }
        ),
    }
}

/// One line after a death in a pit. There is no step if bats or a blind run chose the room.
pub fn fatal_step(page: &mut impl Page, step: Option<&Step>) {
    let line = match step {
        Some(step @ Step { taken, safest, .. }) if step.was_needless_risk() => format!(
            "A needless risk: the odds of a pit were {} there, and {} in room {}.",
            Percent(taken.pit),
            Percent(safest.pit),
            safest.room
        ),
        Some(Step { taken, .. }) => format!(
            "Bad luck: the odds of a pit were {}, and no room within reach was safer.",
            Percent(taken.pit)
        ),
        None => "Bad luck: chance picked that room, so no safer one could be chosen.".into(),
    };
    page.line(Tone::Warning, line);
}

pub fn review(page: &mut impl Page, steps: &[Step], cause: Cause, turns: u16) {
    let (outcome, length) = (cause.outcome(), Count(turns, "turn"));
    page.line(Tone::Title, format_args!("Review of a lair {outcome} in {length}"));
    if steps.is_empty() {
        return page.line(Tone::Plain, "No step was taken into an unexplored room.");
    }
    let row = |step @ Step { turn, taken, safest, .. }: &Step| {
        let verdict = match taken.pit.is_zero() {
            true => "proved free of pits".into(),
            false if step.was_needless_risk() => {
                format!("needless: room {} was {}", safest.room, Percent(safest.pit))
            }
            false => "a gamble, but none was safer".into(),
        };
        vec![turn.to_string(), taken.room.to_string(), Percent(taken.pit).to_string(), verdict]
    };
    page.table(Table {
        headings: vec!["Turn", "New room", "Pit odds", "By the notes at the time"],
        word_columns: 4,
        rows: steps.iter().map(row).collect(),
        own: None,
    });
    match steps.iter().rfind(|step| step.was_needless_risk()) {
        Some(step) => page.line(Tone::Warning, lesson(step)),
        None => page.line(Tone::Good, "No step took a needless risk of a pit."),
    }
    let last = steps.last().filter(|step| step.turn == turns);
    match cause {
        Cause::Pit if last.is_some_and(Step::was_needless_risk) => {}
        Cause::Pit => page.line(Tone::Plain, "The fall itself was bad luck."),
        Cause::Dragon => page.line(
            Tone::Plain,
            "Casting and hiding each kill half the time. Where there is no draft, running never \
             leads straight into a pit.",
        ),
        _ => {}
    }
}

fn lesson(Step { turn, taken, safest, proof }: &Step) -> String {
    let (risky, safer) = (taken.room, safest.room);
    let instead = match proof {
        Some(calm) => {
            format!("Room {safer} could not: it is next to room {calm}, which had no draft")
        }
        None => format!("The drafts left only a {} chance in room {safer}", Percent(safest.pit)),
    };
    format!(
        "At turn {turn}, a draft next to room {risky} meant that it could hold a pit. {instead}. \
         Walking back through explored rooms risks no pit."
    )
}
