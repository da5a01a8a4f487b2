//! The sheet that has a row for each stored result.

use std::collections::HashMap;

use anyhow::Result;

use super::Format;
use super::column::Column;
use crate::store::{AllResults, Snapshot};
use crate::view::json::WireSummary;

pub fn sheet(snapshot: &Snapshot, format: Format) -> Result<Vec<u8>> {
    let columns =
        Column::of_fields("id name game mode league outcome cause turns finished contest");
    format.check_room(&columns, snapshot.count_results()?)?;
    let AllResults { results, contests } = snapshot.results()?;
    let contest_names: HashMap<i64, &str> =
        contests.iter().map(|stored| (stored.contest.id, &*stored.contest.name)).collect();
    let rows = results.iter().map(|result| {
        let contest_name = result.mode.contest().and_then(|id| contest_names.get(&id).copied());
        let mut row = WireSummary::from(result);
        row.contest = Some(contest_name);
        row
    });
    format.encode(&columns, rows)
}
