//! Words the review of a lair, and the lesson of the turn that killed the wizard.

use super::Count;
use super::odds::{BATS_DROP, Percent, chances};
use crate::game::lair::{
    Action, Choice, FatalTurn, Gamble, Judged, Odds, PitClue, Prospect, Review, Step, Verdict,
};
use crate::model::play::Ending;
use crate::view::page::{Medium, Page, Table, Tone};

/// Writes a review. The lessons come last in line mode, which scrolls, and first elsewhere.
pub fn write(page: &mut impl Page, review: &Review, ending: &Ending, turns: u16) {
    let is_scrolling = page.medium() == Medium::Lines;
    let length = Count(turns, "turn");
    if !is_scrolling {
        lessons(page, review, ending, turns);
    }
    page.line(Tone::Title, format_args!("Review of a lair {} in {length}", ending.cause.outcome()));
    if !review.turns.is_empty() {
        page.table(Table {
            headings: vec!["Turn", "Chose", "Pit", "Bats", "Risk", "By the notes at the time"],
            word_columns: 6,
            rows: review.turns.iter().map(row).collect(),
            own: None,
        });
    }
    if is_scrolling {
        lessons(page, review, ending, turns);
    }
}

fn row(judged: &Judged) -> Vec<String> {
    let turn = judged.turn().to_string();
    match judged {
        Judged::Step(Step { taken, safest, .. }) => vec![
            turn,
            taken.route.to.to_string(),
            Percent(taken.dangers.pit).to_string(),
            Percent(taken.dangers.bats).to_string(),
            Percent(taken.risk).to_string(),
            verdict_cell(judged, taken.risk, &format!("room {}", safest.route.to)),
        ],
        Judged::Choice(Choice { taken, safest, .. }) => vec![
            turn,
            doing(taken).into(),
            "-".into(),
            "-".into(),
            Percent(taken.risk).to_string(),
            verdict_cell(judged, taken.risk, doing(safest)),
        ],
    }
}

fn verdict_cell(judged: &Judged, risk: Odds, safer: &str) -> String {
    if risk.is_zero() {
        return "proved safe".into();
    }
    match judged.verdict() {
        Verdict::Needless => format!("needless: {safer} was safer"),
        Verdict::Advised => "a gamble that a hint would advise".into(),
        Verdict::Safest => "a gamble, but none was safer".into(),
    }
}

fn lessons(page: &mut impl Page, review: &Review, ending: &Ending, turns: u16) {
    let needless = review.last_needless_risk();
    let has_died_by_aiming =
        ending.fatal_turn.is_some_and(|fatal| matches!(fatal.action, Action::Aim(_)));
    match needless {
        Some(Judged::Step(step)) => page.line(Tone::Warning, lesson_of_step(step)),
        Some(Judged::Choice(choice)) => {
            page.line(
                Tone::Warning,
                format_args!("At turn {}, {}.", choice.turn, compared(choice)),
            );
        }
        None if has_died_by_aiming => {}
        None if review.turns.is_empty() => {
            page.line(Tone::Plain, "No step was taken into an unexplored room.");
        }
        None => page.line(Tone::Good, "No step took a needless risk."),
    }
    let Some(fatal) = &ending.fatal_turn else { return };
    if needless.is_none_or(|judged| judged.turn() != turns) {
        fatal_turn(page, fatal);
    }
    if let Some(pit) = fatal.dropped_in {
        let words = format_args!("You met bats, and they dropped you into the pit in room {pit}.");
        page.line(Tone::Plain, words);
    }
}

/// Says in one line whether the wizard died of a mistake or of bad luck.
pub fn fatal_turn(page: &mut impl Page, fatal: &FatalTurn) {
    let Some(judged) = fatal.judge() else {
        let words = "A spell sent at the dragon kills you half the time, and the gold can be \
                     won without one.";
        return page.line(Tone::Warning, words);
    };
    let line = match (&judged, judged.verdict()) {
        (Judged::Choice(choice), Verdict::Needless) => {
            format!("A needless risk: {}.", compared(choice))
        }
        (Judged::Choice(Choice { taken, .. }), _) => {
            format!(
                "Bad luck: {} had a {} risk, and no choice was safer.",
                doing(taken),
                Percent(taken.risk)
            )
        }
        (Judged::Step(Step { taken, safest, .. }), verdict) => {
            let risk = format!("room {} had {}", taken.route.to, chances(&taken.dangers));
            match verdict {
                Verdict::Needless => {
                    format!("A needless risk: {risk}, and room {}.", better(safest))
                }
                Verdict::Advised => format!("Bad luck: {risk}, and a hint would have advised it."),
                Verdict::Safest => format!("Bad luck: {risk}, and no room within reach was safer."),
            }
        }
    };
    page.line(Tone::Warning, line);
}

fn doing(gamble: &Gamble) -> &'static str {
    match gamble.action {
        Action::Run | Action::Move(_) => "running",
        Action::Cast | Action::Aim(_) => "casting",
        Action::Hide => "hiding",
    }
}

/// Returns a clause such as "hiding had a 50% risk, and running was safe".
fn compared(Choice { taken, safest, .. }: &Choice) -> String {
    let less = if safest.risk.is_zero() {
        "was safe".into()
    } else {
        format!("had only {}", Percent(safest.risk))
    };
    format!("{} had a {} risk, and {} {less}", doing(taken), Percent(taken.risk), doing(safest))
}

/// Returns what follows the word "room", as in "13 was safe" or "13 had only a 10% chance of bats".
fn better(Prospect { dangers, risk, .. }: &Prospect) -> String {
    match dangers.room {
        room if risk.is_zero() => format!("{room} was safe"),
        room if *risk == dangers.risk() => format!("{room} had only {}", chances(dangers)),
        room => format!("{room} had only a {} risk, with the way there", Percent(*risk)),
    }
}

fn lesson_of_step(step @ Step { turn, why_safest, .. }: &Step) -> String {
    let taken = step.taken.dangers;
    let safest = step.safest.dangers;
    let risky = taken.room;
    let safer = safest.room;
    if taken.pit.cases <= safest.pit.cases {
        let bats = Percent(taken.bats);
        let better = better(&step.safest);
        return format!(
            "At turn {turn}, room {risky} had a {bats} chance of bats, {BATS_DROP}. Room {better}."
        );
    }
    let instead = match why_safest {
        PitClue::NoDraft(calm) => {
            format!("Room {safer} could not: it is next to room {calm}, which had no draft")
        }
        PitClue::OldRoost => format!("Room {safer} could not: bats had roosted in it"),
        PitClue::StoodIn | PitClue::PitsElsewhere(_) => {
            format!("The drafts ruled out a pit in room {safer}")
        }
        PitClue::Possible => {
            format!("The drafts left only a {} chance in room {safer}", Percent(safest.pit))
        }
    };
    format!(
        "At turn {turn}, a draft next to room {risky} meant that it could hold a pit. {instead}. \
         Explored rooms on the way hold no pit."
    )
}
