//! The sheet that has a row for each member of a group.

use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::column::Column;
use super::{Format, IsFinal, NoSheet};
use crate::contest::Entrants;
use crate::model::contests::StoredContest;
use crate::model::names::{Group, Name};
use crate::store::{GroupMember, Snapshot, StoredGroup};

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

/// A contest that has columns in the group's sheet.
struct GroupContest {
    name: Arc<str>,
    entrants: Entrants,
    is_final: bool,
}

pub fn sheet(
    group: &Group,
    snapshot: &Snapshot,
    format: Format,
    is_final: IsFinal,
) -> Result<Vec<u8>> {
    let finals = final_contests(group, snapshot, is_final)?;
    let StoredGroup { members, contests: stored } = snapshot.group(group)?;
    ensure!(!members.is_empty(), NoSheet::NoGroup(group.clone()));
    let mut contests = Vec::new();
    for StoredContest { contest, entries, .. } in stored {
        let entrants = Entrants::new(&contest, entries);
        let is_final = finals.contains(&contest.name);
        contests.push(GroupContest { name: contest.name, entrants, is_final });
    }
    let columns = columns(&contests);
    format.check_room(&columns, members.len())?;
    let rows = members.iter().map(|member| member_row(member, &contests));
    format.encode(&columns, rows)
}

/// Names the group's contests that have all their results on disk. This takes a reading of its own,
/// since `is_final` must be asked before the results are read.
fn final_contests(group: &Group, snapshot: &Snapshot, is_final: IsFinal) -> Result<Vec<Arc<str>>> {
    let contests = snapshot.group(group)?.contests;
    let names = contests.into_iter().map(|stored| stored.contest.name);
    Ok(names.filter(|name| is_final(name)).collect())
}

fn columns(contests: &[GroupContest]) -> Vec<Column> {
    let mut columns = Column::of_fields("name games wins bot_games bot_wins daily_days");
    for (index, contest) in contests.iter().enumerate() {
        for figure in ["wins", "place"] {
            columns.push(Column {
                heading: format!("{} {figure}", contest.name),
                pointer: format!("/contests/{index}/{figure}"),
            });
        }
    }
    columns
}

fn member_row<'a>(member: &'a GroupMember, contests: &'a [GroupContest]) -> MemberRow<'a> {
    let GroupMember { name, people, bots, daily_days } = member;
    MemberRow {
        name: name.as_str(),
        games: people.games,
        wins: people.wins,
        bot_games: bots.games,
        bot_wins: bots.wins,
        daily_days: *daily_days,
        contests: contests.iter().map(|contest| member_in_contest(name, contest)).collect(),
    }
}

fn member_in_contest<'a>(member: &Name, contest: &'a GroupContest) -> MemberInContest<'a> {
    let name = &contest.name;
    let Some(entrant) = contest.entrants.entrant(member) else {
        return MemberInContest { name, wins: None, place: None };
    };
    let place = if contest.is_final { entrant.place } else { None };
    MemberInContest { name, wins: Some(entrant.row.tally.wins), place }
}
