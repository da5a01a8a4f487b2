//! Makes a sheet of the boards, the stored results, a contest or a group.

mod column;
mod formats;
mod spreadsheet;
mod workbook;

pub use formats::{Format, TooLarge};

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::contest::Entrants;
use crate::model::contests::{Entrant, StoredContest};
use crate::model::names::Group;
use crate::model::scores::{BoardId, Row};
use crate::store::{GroupMember, Snapshot};
use crate::view::json::WireSummary;
use column::Column;

/// Says which sheet is wanted. With nothing set, it is that of the boards.
#[derive(Deserialize)]
pub struct Sheet {
    #[serde(default)]
    pub games: bool,
    pub contest: Option<String>,
    pub group: Option<String>,
}

/// Why there is no sheet, although the database could be read.
#[derive(Debug, thiserror::Error)]
pub enum NoSheet {
    #[error("No contest is called {0}.")]
    NoContest(String),
    #[error("No group is called {0}.")]
    NoGroup(Group),
}

/// Tells whether all of a contest's results are on disk. Until they are, its places may be wrong
/// and are left out.
pub type IsFinal<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Serialize)]
struct BoardRow<'a> {
    board: &'static str,
    league: &'static str,
    day: Option<String>,
    rank: usize,
    name: &'a str,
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
    name: &'a str,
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
    name: &'a str,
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
    name: &'a str,
    wins: Option<u32>,
    place: Option<usize>,
}

impl Sheet {
    /// Returns the whole file, so that the database can be closed before a slow reader gets any.
    pub fn make(&self, snapshot: &Snapshot, format: Format, is_final: IsFinal) -> Result<Vec<u8>> {
        match self {
            Self { contest: Some(name), .. } => contest(name, snapshot, format, is_final),
            Self { group: Some(name), .. } => group(&Group::new(name), snapshot, format, is_final),
            Self { games: true, .. } => games(snapshot, format),
            Self { games: false, .. } => boards(snapshot, format),
        }
    }
}

fn boards(snapshot: &Snapshot, format: Format) -> Result<Vec<u8>> {
    let columns =
        Column::of_fields("board league day rank name wins games best_streak best_turns win_turns");
    format.check_room(&columns, snapshot.count_board_rows()?)?;
    let boards = snapshot.boards()?;
    let rows = boards.iter().flat_map(|it| it.rows.iter().map(|row| board_row(it.id, row)));
    format.encode(&columns, rows)
}

fn board_row(id: BoardId, Row { rank, name, tally }: &Row) -> BoardRow<'_> {
    BoardRow {
        board: id.word(),
        league: id.league().word(),
        day: id.day().map(|day| day.to_string()),
        rank: *rank,
        name: name.as_str(),
        wins: tally.wins,
        games: tally.games,
        best_streak: tally.best_streak,
        best_turns: tally.best_turns,
        win_turns: tally.win_turns,
    }
}

fn games(snapshot: &Snapshot, format: Format) -> Result<Vec<u8>> {
    let columns =
        Column::of_fields("id name game mode league outcome cause turns finished contest");
    format.check_room(&columns, snapshot.count_results()?)?;
    let (results, contests) = snapshot.results()?;
    let contests: HashMap<_, _> =
        contests.iter().map(|it| (it.contest.id, &*it.contest.name)).collect();
    let rows = results.iter().map(|result| {
        let mut row = WireSummary::from(result);
        row.contest = Some(result.mode.contest().and_then(|id| contests.get(&id).copied()));
        row
    });
    format.encode(&columns, rows)
}

fn contest(name: &str, snapshot: &Snapshot, format: Format, is_final: IsFinal) -> Result<Vec<u8>> {
    // The answer comes only after the writes in progress have finished, so ask before reading.
    let is_final = is_final(name);
    let Some((stored, outcomes)) = snapshot.contest(name)? else {
        bail!(NoSheet::NoContest(name.into()));
    };
    let games = stored.contest.series.plan.games();
    let entrants: Vec<_> =
        Entrants::new(&stored.contest, stored.entries).rows(usize::MAX).collect();
    let outcome = |name, number: u16| Some(outcomes.get(name)?.get(&number)?.cause.outcome());
    let rows = entrants.iter().map(|entrant @ Entrant { row, .. }| EntrantRow {
        league: entrant.league.word(),
        rank: row.rank,
        name: row.name.as_str(),
        wins: row.tally.wins,
        played: row.tally.games,
        games: (1..=games).map(|number| outcome(&row.name, number)).collect(),
        place: entrant.place.filter(|_| is_final),
        win_turns: row.tally.win_turns,
        reached_secs: entrant.reached_secs,
    });
    let game = |index| Column {
        heading: format!("game_{}", index + 1),
        pointer: format!("/games/{index}"),
    };
    let mut columns = Column::of_fields("league rank name wins played");
    columns.extend((0..games).map(game));
    columns.extend(Column::of_fields("place win_turns reached_secs"));
    format.check_room(&columns, entrants.len())?;
    format.encode(&columns, rows)
}

fn group(group: &Group, snapshot: &Snapshot, format: Format, is_final: IsFinal) -> Result<Vec<u8>> {
    // The first reading only finds the contests, since `is_final` must be asked before they are read.
    let names = snapshot.group(group)?.1.into_iter().map(|it| it.contest.name);
    let finals: Vec<_> = names.filter(|name| is_final(name)).collect();
    let (members, stored) = snapshot.group(group)?;
    ensure!(!members.is_empty(), NoSheet::NoGroup(group.clone()));
    let mut columns = Column::of_fields("name games wins bot_games bot_wins daily_days");
    let mut contests = Vec::new();
    for (index, StoredContest { contest, entries, .. }) in stored.into_iter().enumerate() {
        columns.extend(["wins", "place"].map(|figure| Column {
            heading: format!("{} {figure}", contest.name),
            pointer: format!("/contests/{index}/{figure}"),
        }));
        contests.push((
            Entrants::new(&contest, entries),
            finals.contains(&contest.name),
            contest.name,
        ));
    }
    format.check_room(&columns, members.len())?;
    let rows = members.iter().map(|GroupMember { name, people, bots, daily_days }| {
        let contests = contests.iter().map(|(entrants, is_final, contest)| {
            let entrant = entrants.entrant(name);
            MemberInContest {
                name: contest,
                wins: entrant.as_ref().map(|it| it.row.tally.wins),
                place: entrant.and_then(|it| it.place).filter(|_| *is_final),
            }
        });
        MemberRow {
            name: name.as_str(),
            games: people.games,
            wins: people.wins,
            bot_games: bots.games,
            bot_wins: bots.wins,
            daily_days: *daily_days,
            contests: contests.collect(),
        }
    });
    format.encode(&columns, rows)
}
