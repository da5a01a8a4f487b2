//! Words hints and reviews, which teach the player what their notes prove.

use std::fmt;

use super::{Count, listed};
use crate::game::lair::{Action, Hint, Odds, Prospect, Reason, Step, Verdict};
use crate::game::{self, Cause};
use crate::view::page::{Medium, Page, Table, Tone};
use crate::view::spelling::typed;

/// Shows odds as a whole percentage, but never rounds an uncertain chance to 0% or 100%.
pub struct Percent(pub Odds);

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(odds) = self;
        let rounded = (odds.per_million() + 5000) / 10_000;
        let is_certain = odds.is_zero() || odds.pairs == odds.of;
        write!(f, "{}%", if is_certain { rounded } else { rounded.clamp(1, 99) })
    }
}

/// Writes a hint. The advice comes last in line mode, which scrolls, and first elsewhere.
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
    let way = reason.goal().filter(|goal| goal.distance > 1).map(|goal| goal.room);
    match (page.medium(), way, action) {
        (Medium::Browser, Some(goal), Action::Move(first)) => {
            page.line(
                Tone::Plain,
                format_args!("The way to room {goal} starts with room {first}."),
            );
        }
        (Medium::Browser, ..) => {
            page.line(Tone::Plain, format_args!("The best choice: {command}."))
        }
        (_, Some(goal), _) => {
            page.hint(&format!("The way to room {goal} starts with `{command}`."))
        }
        (_, None, _) => page.hint(&format!("Type `{command}`.")),
    }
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

/// Words a room's risks, as in "a 35% chance of a pit and 10% of bats".
fn chances(&Prospect { pit, bats, .. }: &Prospect) -> String {
    match (pit.is_zero(), bats.is_zero()) {
        (false, false) => {
            format!("a {} chance of a pit and {} of bats", Percent(pit), Percent(bats))
        }
        (false, true) => format!("a {} chance of a pit", Percent(pit)),
        (true, false) => format!("a {} chance of bats", Percent(bats)),
        (true, true) => "no pit and no bats".into(),
    }
}

/// Returns what follows the word "room", as in "13 was safe" or "13 had only a 10% chance of bats".
fn better(safest: &Prospect) -> String {
    match safest.pit.is_zero() && safest.bats.is_zero() {
        true => format!("{} was safe", safest.room),
        false => format!("{} had only {}", safest.room, chances(safest)),
    }
}

/// Explains a death in a pit in one line. There is no step if a blind run chose the room.
pub fn fatal_step(page: &mut impl Page, step: Option<&Step>) {
    let Some(step @ Step { taken, safest, .. }) = step else {
        return page
            .line(Tone::Warning, "A blind run takes any tunnel, and this one ended in a fall.");
    };
    let risk = format!("room {} had {}", taken.room, chances(taken));
    let line = match step.verdict() {
        Verdict::Needless => format!("A needless risk: {risk}, and room {}.", better(safest)),
        Verdict::OnTheWay => {
            format!("The way to room {}, the safest, had a risk: {risk}.", safest.room)
        }
        Verdict::Safest => format!("Bad luck: {risk}, and no room within reach was safer."),
    };
    page.line(Tone::Warning, line);
}

/// Writes a review. The lesson comes last in line mode, which scrolls, and first elsewhere.
pub fn review(page: &mut impl Page, steps: &[Step], cause: Cause, turns: u16) {
    let (is_scrolling, length) = (page.medium() == Medium::Lines, Count(turns, "turn"));
    if !is_scrolling {
        lessons(page, steps, cause, turns);
    }
    page.line(Tone::Title, format_args!("Review of a lair {} in {length}", cause.outcome()));
    let row = |step @ Step { turn, taken, safest, .. }: &Step| {
        let verdict = match step.verdict() {
            _ if taken.pit.is_zero() && taken.bats.is_zero() => "proved safe".into(),
            Verdict::Needless => format!("needless: room {} was safer", safest.room),
            Verdict::OnTheWay => format!("on the way to room {}", safest.room),
            Verdict::Safest => "a gamble, but none was safer".into(),
        };
        let [pit, bats] = [taken.pit, taken.bats].map(|odds| Percent(odds).to_string());
        vec![turn.to_string(), taken.room.to_string(), pit, bats, verdict]
    };
    if !steps.is_empty() {
        page.table(Table {
            headings: vec!["Turn", "Room", "Pit", "Bats", "By the notes at the time"],
            word_columns: 5,
            rows: steps.iter().map(row).collect(),
            own: None,
        });
    }
    if is_scrolling {
        lessons(page, steps, cause, turns);
    }
}

fn lessons(page: &mut impl Page, steps: &[Step], cause: Cause, turns: u16) {
    match steps.iter().rfind(|step| step.was_needless_risk()) {
        Some(step) => page.line(Tone::Warning, lesson(step)),
        None if steps.is_empty() => {
            page.line(Tone::Plain, "No step was taken into an unexplored room.")
        }
        None => page.line(Tone::Good, "No step took a needless risk."),
    }
    match (cause, steps.last().filter(|step| step.turn == turns)) {
        (Cause::Pit, Some(last)) if last.was_needless_risk() => {}
        (Cause::Pit, last) => fatal_step(page, last),
        (Cause::Dragon, _) => page.line(
            Tone::Plain,
            "Casting and hiding each kill half the time. Where there is no draft, running never \
             leads straight into a pit.",
        ),
        _ => {}
    }
}

fn lesson(Step { turn, taken, safest, proof }: &Step) -> String {
    let (risky, safer) = (taken.room, safest.room);
    if taken.pit.pairs <= safest.pit.pairs {
        return format!(
            "At turn {turn}, wings next to room {risky} meant that it could hold bats, who drop you \
             in a pit about one time in eight. Room {}.",
            better(safest)
        );
    }
    let instead = match proof {
        Some(calm) => {
            format!("Room {safer} could not: it is next to room {calm}, which had no draft")
        }
        None if safest.pit.is_zero() => format!("The drafts ruled out a pit in room {safer}"),
        None => format!("The drafts left only a {} chance in room {safer}", Percent(safest.pit)),
    };
    format!(
        "At turn {turn}, a draft next to room {risky} meant that it could hold a pit. {instead}. \
         Walking back through explored rooms risks no pit."
    )
}
