//! `yore export`: the boards, the stored results or a contest, as CSV or JSON.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::model::{BoardId, Entrant, Name, Outcome, Row};
use crate::store::{ContestStanding, Snapshot};
use crate::view::WireSummary;

const GAME_COLUMNS: [&str; 9] =
    ["id", "name", "game", "mode", "league", "outcome", "cause", "turns", "finished"];
const ENTRANT_COLUMNS: [&str; 5] = ["league", "rank", "name", "wins", "played"];
const BOARD_COLUMNS: [&str; 10] = [
    "board",
    "league",
    "day",
    "rank",
    "name",
    "wins",
    "games",
    "best_streak",
    "best_turns",
    "win_turns",
];

/// Words that spreadsheets read as true or false, in the larger European languages.
const BOOLEANS: [&str; 12] = [
    "true",
    "false",
    "wahr",
    "falsch",
    "vrai",
    "faux",
    "verdadero",
    "verdadeiro",
    "vero",
    "falso",
    "waar",
    "onwaar",
];
/// The months in the same languages.
const MONTHS: &str = "\
    january february march april may june july august september october november december \
    januar februar märz mrz mai juni juli oktober dezember \
    janvier février mars avril juin juillet août septembre octobre novembre décembre \
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre \
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre \
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro \
    januari februari maart mrt mei augustus";

#[derive(clap::Args)]
pub struct Options {
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Csv)]
    format: Format,
    /// A row for each stored result, in place of the boards
    #[arg(long)]
    games: bool,
    /// A row for each entrant of this contest, in place of the boards
    #[arg(long, value_name = "NAME", conflicts_with = "games")]
    contest: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Csv,
    Json,
}

#[derive(Serialize)]
struct BoardRow<'a> {
    board: &'static str,
    league: &'static str,
    day: Option<String>,
    rank: usize,
    name: Cow<'a, str>,
    wins: u32,
    games: u32,
    best_streak: u32,
    best_turns: u16,
    win_turns: u32,
}

#[derive(Serialize)]
struct EntrantRow<'a> {
    league: &'static str,
    rank: usize,
    name: Cow<'a, str>,
    wins: u32,
    played: u32,
    /// `None` for a game that was not begun.
    games: Vec<Option<&'static str>>,
}

pub fn run(Options { format, games, contest }: &Options, folder: &Path) -> anyhow::Result<()> {
    let (snapshot, format) = (Snapshot::open(folder)?, *format);
    if let Some(name) = contest {
        let Some(standing) = snapshot.contest(name)? else {
            anyhow::bail!("No contest is called {name}; see `yore admin contest list`.");
        };
        return print_contest(&standing, format);
    }
    if *games {
        let results = snapshot.results()?;
        let names: Vec<_> = results.iter().map(|it| name_cell(&it.player, format)).collect();
        let rows = results.iter().zip(&names).map(|(result, name)| {
            let mut row = WireSummary::from(result);
            row.name = name;
            row
        });
        return print(&GAME_COLUMNS, rows, format);
    }
    let boards = snapshot.boards()?;
    let rows = boards.iter().flat_map(|it| it.rows.iter().map(|row| board_row(it.id, row, format)));
    print(&BOARD_COLUMNS, rows, format)
}

fn print_contest(standing: &ContestStanding, format: Format) -> anyhow::Result<()> {
    let games = usize::from(standing.contest.series.plan.games());
    let entrants: Vec<_> = standing.rows(usize::MAX, games).collect();
    let rows = entrants.iter().map(|Entrant { league, row, outcomes }| EntrantRow {
        league: league.word(),
        rank: row.rank,
        name: name_cell(&row.name, format),
        wins: row.tally.wins,
        played: row.tally.games,
        games: (0..games)
            .map(|index| outcomes.get(index).map(|it: &Outcome| it.cause.outcome()))
            .collect(),
    });
    let of_games = (1..=games).map(|number| format!("game_{number}"));
    let columns: Vec<_> = ENTRANT_COLUMNS.map(String::from).into_iter().chain(of_games).collect();
    print(&columns, rows, format)
}

fn print(
    columns: &[impl AsRef<[u8]>],
    rows: impl Iterator<Item = impl Serialize>,
    format: Format,
) -> anyhow::Result<()> {
    let bytes = match format {
        Format::Json => [serde_json::to_vec(&rows.collect::<Vec<_>>())?, b"\n".into()].concat(),
        Format::Csv => {
            // Without the byte-order mark, Excel reads the file in a legacy code page.
            let marked = Vec::from("\u{feff}");
            let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(marked);
            csv.write_record(columns)?;
            rows.into_iter().try_for_each(|row| csv.serialize(row))?;
            csv.into_inner()?
        }
    };
    Ok(io::stdout().write_all(&bytes)?)
}

fn name_cell(name: &Name, format: Format) -> Cow<'_, str> {
    if format == Format::Csv { text_cell(name) } else { name.as_str().into() }
}

fn board_row(id: BoardId, Row { rank, name, tally }: &Row, format: Format) -> BoardRow<'_> {
    BoardRow {
        board: id.word(),
        league: id.league().word(),
        day: id.day().map(|day| day.to_string()),
        rank: *rank,
        name: name_cell(name, format),
        wins: tally.wins,
        games: tally.games,
        best_streak: tally.best_streak,
        best_turns: tally.best_turns,
        win_turns: tally.win_turns,
    }
}

/// A name starts with a letter, so it is never a number or a formula. But `TRUE` would become a
/// boolean and `May-5` a date, unless written as a formula that gives the text.
fn text_cell(name: &Name) -> Cow<'_, str> {
    let key = name.key();
    let word = key.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    let is_month = word.chars().count() >= 3 && MONTHS.split(' ').any(|it| it.starts_with(word));
    let is_dated = is_month && key.ends_with(|c: char| c.is_ascii_digit());
    if is_dated || BOOLEANS.contains(&key) {
        format!("=\"{name}\"").into()
    } else {
        name.as_str().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_month_with_a_number_is_guarded_as_a_date() {
        let is_guarded = |name: &str| text_cell(&name.parse().unwrap()).starts_with('=');
        assert!(["May-5", "Mar64", "Sept2", "juin-3-24"].into_iter().all(is_guarded));
        assert!(!["Mario64", "Decker1", "May", "Ma1", "may_5"].into_iter().any(is_guarded));
    }
}
