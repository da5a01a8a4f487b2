//! The sheet that has a row for each entrant of a contest.

use anyhow::{Result, bail};
use serde::Serialize;

use super::column::Column;
use super::{Format, IsFinal, NoSheet};
use crate::contest::Entrants;
use crate::model::contests::Entrant;
use crate::store::{PlayedContest, Snapshot};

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

pub fn sheet(
    name: &str,
    snapshot: &Snapshot,
    format: Format,
    is_final: IsFinal,
) -> Result<Vec<u8>> {
    // The answer comes only after the writes in progress have finished, so ask before reading.
    let is_final = is_final(name);
    let Some(PlayedContest { stored, outcomes }) = snapshot.contest(name)? else {
        bail!(NoSheet::NoContest(name.into()));
    };
    let games = stored.contest.series.plan.games();
    let entrants: Vec<_> =
        Entrants::new(&stored.contest, stored.entries).rows(usize::MAX).collect();
    let outcome = |name, number: u16| {
        let game = outcomes.get(name)?.get(&number)?;
        Some(game.cause.outcome())
    };
    let rows = entrants.iter().map(|entrant @ Entrant { row, .. }| EntrantRow {
        league: entrant.league.word(),
        rank: row.rank,
        name: row.name.as_str(),
        wins: row.tally.wins,
        played: row.tally.games,
        games: (1..=games).map(|number| outcome(&row.name, number)).collect(),
        place: if is_final { entrant.place } else { None },
        win_turns: row.tally.win_turns,
        reached_secs: entrant.reached_secs,
    });
    let columns = columns(games);
    format.check_room(&columns, entrants.len())?;
    format.encode(&columns, rows)
}

fn columns(games: u16) -> Vec<Column> {
    let mut columns = Column::of_fields("league rank name wins played");
    for index in 0..games {
        columns.push(Column {
            heading: format!("game_{}", index + 1),
            pointer: format!("/games/{index}"),
        });
    }
    columns.extend(Column::of_fields("place win_turns reached_secs"));
    columns
}
