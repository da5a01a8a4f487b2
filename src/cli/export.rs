//! `yore export`: the boards, the stored results or a contest, as CSV or JSON.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::spreadsheet::text_cell;
use crate::admin::{ContestRequest, Request, Response};
use crate::contest::Entrants;
use crate::model::{BoardId, Entrant, Group, Row, StoredContest};
use crate::store::{GroupMember, Outcomes, Snapshot, database_in};
use crate::view::json::WireSummary;

const GAME_COLUMNS: [&str; 10] =
    ["id", "name", "game", "mode", "league", "outcome", "cause", "turns", "finished", "contest"];
const ENTRANT_COLUMNS: [&str; 5] = ["league", "rank", "name", "wins", "played"];
/// These columns come after those of the contest's games.
const TIE_COLUMNS: [&str; 3] = ["place", "win_turns", "reached_secs"];
const MEMBER_COLUMNS: [&str; 6] = ["name", "games", "wins", "bot_games", "bot_wins", "daily_days"];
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
    /// A row for each member of this group, in place of the boards
    #[arg(long, conflicts_with_all = ["games", "contest"])]
    group: Option<String>,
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
    /// This has each game's outcome, or `None` for a game with no stored result.
    games: Vec<Option<&'static str>>,
    place: Option<usize>,
    win_turns: u32,
    reached_secs: Option<u32>,
}

#[derive(Serialize)]
struct MemberRow<'a> {
    name: Cow<'a, str>,
    games: u32,
    wins: u32,
    bot_games: u32,
    bot_wins: u32,
    daily_days: u32,
    contests: Vec<MemberInContest<'a>>,
}

/// Both figures are `None` for a member who did not enter.
#[derive(Serialize)]
struct MemberInContest<'a> {
    /// In a CSV, the contest's name is in the columns' headings.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    wins: Option<u32>,
    place: Option<usize>,
}

pub fn run(options: &Options, folder: &Path) -> anyhow::Result<()> {
    // The database is closed before anything is printed, so a slow reader holds up no server.
    let bytes = export(options, folder)?;
    Ok(io::stdout().write_all(&bytes)?)
}

fn export(
    Options { format, games, contest, group }: &Options,
    folder: &Path,
) -> anyhow::Result<Vec<u8>> {
    let (snapshot, format) = (Snapshot::open(&database_in(folder))?, *format);
    writeln!(io::stderr(), "Exporting from {}.", snapshot.contents)?;
    if let Some(name) = contest {
        let is_final = !warn_of_waiting_results(name, folder)?;
        let Some((stored, outcomes)) = snapshot.contest(name)? else {
            anyhow::bail!("No contest is called {name}; see `yore admin contest list`.");
        };
        return export_contest(stored, &outcomes, is_final, format);
    }
    if let Some(group) = group {
        return export_group(&Group::new(group), &snapshot, folder, format);
    }
    if *games {
        let (results, contests) = snapshot.results()?;
        let contests: HashMap<_, _> =
            contests.iter().map(|it| (it.contest.id, cell(&it.contest.name, format))).collect();
        let names: Vec<_> = results.iter().map(|it| cell(it.player.as_str(), format)).collect();
        let rows = results.iter().zip(&names).map(|(result, name)| {
            let contest = result.mode.contest().and_then(|id| contests.get(&id));
            let mut row = WireSummary::from(result);
            (row.name, row.contest) = (name, Some(contest.map(Cow::as_ref)));
            row
        });
        return encode(&GAME_COLUMNS, rows, format);
    }
    let boards = snapshot.boards()?;
    let rows = boards.iter().flat_map(|it| it.rows.iter().map(|row| board_row(it.id, row, format)));
    encode(&BOARD_COLUMNS, rows, format)
}

/// Asks the running server whether any of the contest's results have yet to reach the disk. If so,
/// it prints a warning and returns true. The server answers only after the writes in progress have
/// finished, so read the database after this call.
fn warn_of_waiting_results(name: &str, folder: &Path) -> io::Result<bool> {
    match super::admin::call(
        folder,
        &Request::Contest(ContestRequest::CheckWritten { name: name.into() }),
    ) {
        Ok(Response::Done(warning)) if !warning.is_empty() => {
            writeln!(io::stderr(), "{warning}").map(|()| true)
        }
        _ => Ok(false),
    }
}

fn export_contest(
    stored: StoredContest,
    outcomes: &Outcomes,
    is_final: bool,
    format: Format,
) -> anyhow::Result<Vec<u8>> {
    let games = stored.contest.series.plan.games();
    let entrants: Vec<_> =
        Entrants::new(&stored.contest, stored.entries).rows(usize::MAX).collect();
    let outcome = |name, number: u16| Some(outcomes.get(name)?.get(&number)?.cause.outcome());
    let rows = entrants.iter().map(|entrant @ Entrant { row, .. }| EntrantRow {
        league: entrant.league.word(),
        rank: row.rank,
        name: cell(row.name.as_str(), format),
        wins: row.tally.wins,
        played: row.tally.games,
        games: (1..=games).map(|number| outcome(&row.name, number)).collect(),
        // Places are left out while the disk lacks some results, because they may be wrong.
        place: entrant.place.filter(|_| is_final),
        win_turns: row.tally.win_turns,
        reached_secs: entrant.reached_secs,
    });
    let mut columns = ENTRANT_COLUMNS.map(String::from).to_vec();
    columns.extend((1..=games).map(|number| format!("game_{number}")));
    columns.extend(TIE_COLUMNS.map(String::from));
    encode(&columns, rows, format)
}

fn export_group(
    group: &Group,
    snapshot: &Snapshot,
    folder: &Path,
    format: Format,
) -> anyhow::Result<Vec<u8>> {
    let (members, stored) = snapshot.group(group)?;
    anyhow::ensure!(
        !members.is_empty(),
        "No group is called {group}; see `yore admin group list`."
    );
    let (mut columns, mut contests) = (MEMBER_COLUMNS.map(String::from).to_vec(), Vec::new());
    for StoredContest { contest, entries, .. } in stored {
        columns.extend(
            ["wins", "place"]
                .map(|figure| text_cell(&format!("{} {figure}", contest.name)).into_owned()),
        );
        let is_final = !warn_of_waiting_results(&contest.name, folder)?;
        contests.push((Entrants::new(&contest, entries), contest.name, is_final));
    }
    let rows = members.iter().map(|GroupMember { name, people, bots, daily_days }| {
        let contests = contests.iter().map(|(entrants, contest, is_final)| {
            let entrant = entrants.entrant(name);
            let (wins, place) =
                (entrant.as_ref().map(|it| it.row.tally.wins), entrant.and_then(|it| it.place));
            MemberInContest {
                name: (format == Format::Json).then_some(contest),
                wins,
                place: place.filter(|_| *is_final),
            }
        });
        MemberRow {
            name: cell(name.as_str(), format),
            games: people.games,
            wins: people.wins,
            bot_games: bots.games,
            bot_wins: bots.wins,
            daily_days: *daily_days,
            contests: contests.collect(),
        }
    });
    encode(&columns, rows, format)
}

fn encode(
    columns: &[impl AsRef<[u8]>],
    rows: impl Iterator<Item = impl Serialize>,
    format: Format,
) -> anyhow::Result<Vec<u8>> {
    Ok(match format {
        Format::Json => [serde_json::to_vec(&rows.collect::<Vec<_>>())?, b"\n".into()].concat(),
        Format::Csv => {
            // Without the byte-order mark, Excel reads the file in a legacy code page.
            let marked = Vec::from("\u{feff}");
            let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(marked);
            csv.write_record(columns)?;
            rows.into_iter().try_for_each(|row| csv.serialize(row))?;
            csv.into_inner()?
        }
    })
}

fn cell(text: &str, format: Format) -> Cow<'_, str> {
    if format == Format::Csv { text_cell(text) } else { text.into() }
}

fn board_row(id: BoardId, Row { rank, name, tally }: &Row, format: Format) -> BoardRow<'_> {
    BoardRow {
        board: id.word(),
        league: id.league().word(),
        day: id.day().map(|day| day.to_string()),
        rank: *rank,
        name: cell(name.as_str(), format),
        wins: tally.wins,
        games: tally.games,
        best_streak: tally.best_streak,
        best_turns: tally.best_turns,
        win_turns: tally.win_turns,
    }
}
