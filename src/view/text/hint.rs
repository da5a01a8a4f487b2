//! Words a hint, which teaches the player what their notes prove.

use super::listed;
use super::odds::{self, BATS_DROP, Percent};
use crate::game;
use crate::game::lair::{Action, Advice, Dangers, Hint, PitClue, Prospect};
use crate::view::page::{Medium, Page, Table, Tone};
use crate::view::spelling::typed;

/// Writes a hint. The advice comes last in line mode, which scrolls, and first elsewhere.
pub fn write(page: &mut impl Page, hint: &Hint) {
    if page.medium() == Medium::Lines {
        table(page, &hint.odds);
        advice(page, hint);
    } else {
        advice(page, hint);
        table(page, &hint.odds);
    }
}

fn table(page: &mut impl Page, rooms: &[Prospect]) {
    let row = |Prospect { dangers, route, risk }: &Prospect| {
        vec![
            route.to.to_string(),
            Percent(dangers.pit).to_string(),
            Percent(dangers.bats).to_string(),
            Percent(*risk).to_string(),
            route.distance.to_string(),
        ]
    };
    page.line(Tone::Title, "Unexplored rooms within reach, by your notes alone");
    page.table(Table {
        headings: vec!["Room", "Pit", "Bats", "Risk", "Steps away"],
        word_columns: 1,
        rows: rooms.iter().map(row).collect(),
        own: None,
    });
}

fn advice(page: &mut impl Page, Hint { action, advice, .. }: &Hint) {
    let command = typed(game::Action::Lair(*action));
    let is_browser = page.medium() == Medium::Browser;
    match advice {
        Advice::Walk { goal, why, .. } => page.line(Tone::Good, why_there(&goal.dangers, why)),
        Advice::Dragon { running } => {
            let gain = if *action == Action::Cast {
                ", but a spell that hits ends the dragon"
            } else {
                ""
            };
            let running = odds::of_running(*running);
            let words = format_args!("{running} Casting or hiding kills you half the time{gain}.");
            page.line(Tone::Good, words);
        }
    }
    match advice {
        Advice::Walk { goal, first_step: Dangers { room, bats, .. }, .. }
            if goal.route.to != *room =>
        {
            let start = if is_browser { format!("room {room}") } else { format!("`{command}`") };
            let warning = if bats.is_zero() {
                String::new()
            } else {
                format!(" There is a {} chance that bats have moved in there.", Percent(*bats))
            };
            page.hint(&format!("The way to room {} starts with {start}.{warning}", goal.route.to));
        }
        _ if is_browser => page.line(Tone::Plain, format_args!("The best choice: {command}.")),
        _ => page.hint(&format!("Type `{command}`.")),
    }
}

fn why_there(goal @ Dangers { room, pit, bats }: &Dangers, why: &PitClue) -> String {
    let mut words = match why {
        PitClue::NoDraft(beside) => {
            format!("Room {room} has no pit: you felt no draft in room {beside}, next to it.")
        }
        PitClue::PitsElsewhere(drafts) => {
            let drafts: Vec<_> = drafts.iter().map(ToString::to_string).collect();
            format!(
                "Room {room} has no pit: there are only two, and the drafts in rooms {} need both \
                 of them elsewhere.",
                listed(&drafts)
            )
        }
        PitClue::Possible => {
            format!("A draft next to room {room} leaves a {} chance of a pit there.", Percent(*pit))
        }
        PitClue::StoodIn => format!(
            "Room {room} has no pit, since you have stood in it, and the dragon may have been \
             lying on the gold there."
        ),
        PitClue::OldRoost => format!(
            "Bats seized you in room {room}, so it has no pit and no gold, but its tunnels may \
             lead further."
        ),
    };
    if !bats.is_zero() {
        words += &format!(" It has a {} chance of bats, {BATS_DROP}.", Percent(*bats));
    }
    if !goal.risk().is_zero() {
        words += " With distance counted, no room is a better bet.";
    }
    words
}
