//! Writes a contest's standing, with the figures that break its ties.

use super::time::TimeLeft;
use super::{Count, listed};
use crate::model::contests::{Entrant, ListedContest, Phase, Standing, Tiebreak};
use crate::model::names::Name;
use crate::model::scores::League;
use crate::view::page::{Page, Table, Tone};

pub const RESULTS_WAITING: &str =
    "Some results are waiting for the server's disk, so the standing is not final.";

pub fn order(tiebreak: Tiebreak) -> &'static str {
    match tiebreak {
        Tiebreak::Time => "by wins, then who got there first",
        Tiebreak::Turns => "by wins, then fewer turns in them",
    }
}

pub fn tie_heading(tiebreak: Tiebreak) -> &'static str {
    match tiebreak {
        Tiebreak::Time => "Reached",
        Tiebreak::Turns => "Turns",
    }
}

pub fn tie_cell(tiebreak: Tiebreak, entrant: &Entrant) -> String {
    match (tiebreak, entrant.reached_secs) {
        (Tiebreak::Time, _) if entrant.is_just_after => "just after".into(),
        (Tiebreak::Time, Some(seconds)) => TimeLeft(seconds).to_string(),
        (Tiebreak::Turns, _) if entrant.place.is_some() => entrant.row.tally.win_turns.to_string(),
        _ => "-".into(),
    }
}

pub fn place_cell(entrant: &Entrant) -> String {
    entrant.place.map_or("-".into(), |place| place.to_string())
}

/// Words an entrant's place, as in "place 2 with 3 wins".
pub fn own_place(Entrant { place, row, .. }: &Entrant) -> String {
    match place {
        None => "no win yet".into(),
        Some(place) => format!("place {place} with {}", Count(row.tally.wins, "win")),
    }
}

/// Announces the winners. Returns `None` until the standing is final, or if nobody won a game.
pub fn winners(Standing { status, rows, .. }: &Standing) -> Option<String> {
    if status.phase != Phase::Over || status.has_waiting_results {
        return None;
    }
    let in_first_place = rows.iter().filter(|entrant| entrant.place == Some(1));
    let names: Vec<_> = in_first_place.map(|entrant| entrant.row.name.to_string()).collect();
    match &names[..] {
        [] => None,
        [winner] => Some(format!("The winner is {winner}!")),
        winners @ ([_, _] | [_, _, _]) => Some(format!("{} share first place!", listed(winners))),
        [first, second, ..] => Some(format!("{first}, {second} and others share first place!")),
    }
}

pub fn show(page: &mut impl Page, standing: &Standing, me: Option<&Name>) {
    let Standing { status, league, rows } = standing;
    let name = &status.contest.name;
    let tiebreak = status.contest.rules.tiebreak;
    let whose = if *league == League::Bots { "bots' " } else { "" };
    if let Some(winners) = winners(standing) {
        page.line(Tone::Good, winners);
    }
    page.line(Tone::Title, format_args!("The {whose}contest board of {name}, {}", order(tiebreak)));
    let cells = |entrant: &Entrant| {
        vec![
            place_cell(entrant),
            entrant.row.name.to_string(),
            entrant.row.tally.wins.to_string(),
            entrant.row.tally.games.to_string(),
            tie_cell(tiebreak, entrant),
        ]
    };
    if rows.is_empty() {
        page.line(Tone::Plain, "Nobody is on it yet.");
    } else {
        page.table(Table {
            headings: vec!["Place", "Name", "Wins", "Games", tie_heading(tiebreak)],
            word_columns: 2,
            rows: rows.iter().map(cells).collect(),
            own: rows.iter().position(|entrant| Some(&entrant.row.name) == me),
        });
    }
    if status.has_waiting_results {
        page.line(Tone::Warning, RESULTS_WAITING);
    }
}

pub fn list(page: &mut impl Page, contests: &[ListedContest]) {
    if contests.is_empty() {
        return page.line(Tone::Plain, "There has been no contest yet.");
    }
    let mut rows = Vec::new();
    let mut commands = Vec::new();
    for ListedContest { status, first } in contests {
        let name = &status.contest.name;
        let first = match &first[..] {
            [] => "-".into(),
            [one] => one.to_string(),
            [one, others @ ..] => format!("{one} +{}", others.len()),
        };
        let own_place = status.own.as_ref().map_or("-".into(), place_cell);
        let phase = status.phase.word().into();
        rows.push(vec![name.to_string(), phase, first, status.entrants.to_string(), own_place]);
        commands.push(vec![format!("top contest \"{name}\"")]);
    }
    page.line(Tone::Title, "The latest contests");
    let headings = vec!["Contest", "State", "First", "Entrants", "You"];
    page.table_with_commands(Table { headings, word_columns: 3, rows, own: None }, commands);
    page.typing_hint("`top contest NAME` shows a contest's standing.");
}
