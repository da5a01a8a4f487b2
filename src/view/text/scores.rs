//! Writes boards, totals and recent results.

use jiff::Timestamp;
use jiff::civil::Date;

use super::Count;
use crate::game::Kind;
use crate::model::names::Name;
use crate::model::play::{Mode, Summary};
use crate::model::scores::{Board, BoardId, League, Row, Stats, Tally};
use crate::view::page::{Page, Table, Tone};

const TALLY_HEADINGS: [&str; 5] = ["Wins", "Games", "Rate", "Streak", "Fewest turns"];

pub fn board_name(id: BoardId) -> String {
    let whose = if id.league() == League::Bots { "bots' " } else { "" };
    let week = if let BoardId::Week(..) = id { " of the week" } else { "" };
    format!("{whose}{} board{week}", id.word())
}

pub fn boards(page: &mut impl Page, boards: &[Board], recipient: Option<&Name>) {
    for board in boards {
        let order = match board.id {
            BoardId::Game(_, League::People) => "by wins, then fewer games".into(),
            BoardId::Game(_, League::Bots) => {
                "by score: the win rate, less what luck could explain".into()
            }
            BoardId::Week(_, monday, League::People) => {
                format!("from {monday}: by wins, then fewer games")
            }
            BoardId::Week(_, monday, League::Bots) => format!("from {monday}: by score"),
            BoardId::Daily(day, _) => format!("for {day}: by wins, then fewer turns in them"),
        };
        page.line(Tone::Title, format_args!("The {}, {order}", board_name(board.id)));
        if board.rows.is_empty() {
            page.line(Tone::Plain, "Nobody is on it yet.");
            if let BoardId::Daily(day, league) = board.id {
                day_before(page, day, league);
            }
        } else {
            page.table(board_table(board, recipient));
        }
    }
    if boards.len() > 1 {
        page.button("Contests", "top contests");
    }
}

/// Offers the day before's board in place of an empty one. Just after midnight, that is the one
/// that most players want.
fn day_before(page: &mut impl Page, day: Date, league: League) {
    let whose = if league == League::Bots { " bots" } else { "" };
    let command = format!("top daily {}{whose}", day.yesterday().unwrap_or(day));
    page.typing_hint(&format!("Each day has a new run. For the day before, type `{command}`."));
    page.button("The day before", &command);
}

fn board_table(board: &Board, recipient: Option<&Name>) -> Table {
    let is_daily = board.id.day().is_some();
    let is_by_score = board.id.is_by_score();
    let mut headings = vec!["Rank", "Name"];
    headings.extend(TALLY_HEADINGS);
    if is_daily {
        headings.push("All turns");
    }
    if is_by_score {
        headings.push("Score");
    }
    let cells = |Row { rank, name, tally }: &Row| {
        let mut cells = Vec::with_capacity(headings.len());
        cells.push(rank.to_string());
        cells.push(name.to_string());
        cells.extend(counts(tally));
        if is_by_score {
            cells.push(format!("{:.1}", 100.0 * tally.score()));
        } else if is_daily {
            cells.push(tally.win_turns.to_string());
        }
        cells
    };
    let rows = board.rows.iter().map(cells).collect();
    Table {
        headings,
        word_columns: 2,
        rows,
        own: board.rows.iter().position(|row| Some(&row.name) == recipient),
    }
}

pub fn stats(page: &mut impl Page, Stats { name, rows, daily }: &Stats) {
    if rows.is_empty() && daily.days == 0 {
        return page.line(Tone::Plain, format_args!("{name} has not finished a ranked game yet."));
    }
    let cells = |(id, row): &(BoardId, Row)| {
        [board_name(*id), row.rank.to_string()].into_iter().chain(counts(&row.tally)).collect()
    };
    page.line(Tone::Title, format_args!("Totals for {name}"));
    if !rows.is_empty() {
        page.table(Table {
            headings: ["Where", "Rank"].into_iter().chain(TALLY_HEADINGS).collect(),
            word_columns: 1,
            rows: rows.iter().map(cells).collect(),
            own: None,
        });
    }
    super::daily::record_and_card(page, daily);
}

pub fn history(page: &mut impl Page, player: &Name, results: &[Summary], now: Timestamp) {
    if results.is_empty() {
        return page.line(Tone::Plain, format_args!("No results of {player} are stored."));
    }
    let cells = |result: &Summary| {
        let game = match result.mode {
            Mode::Ranked => result.kind.word().into(),
            Mode::Practice(_) | Mode::Series(_) => {
                format!("{} {}", result.mode.word(), result.kind.word())
            }
        };
        vec![
            result.id.to_string(),
            game,
            format!("{} ({})", result.cause.outcome(), result.cause.word()),
            age(now.as_second().saturating_sub(result.finished.as_second())),
            result.turns.to_string(),
        ]
    };
    page.line(Tone::Title, format_args!("Recent results of {player}"));
    let table = Table {
        headings: vec!["ID", "Game", "Result", "When", "Turns"],
        word_columns: 4,
        rows: results.iter().map(cells).collect(),
        own: None,
    };
    let commands = |Summary { id, kind, .. }: &Summary| match kind {
        Kind::Lair => vec![format!("replay {id}"), format!("review {id}")],
        Kind::Quest => vec![format!("replay {id}")],
    };
    page.table_with_commands(table, results.iter().map(commands).collect());
    page.typing_hint(
        "In the lobby, `replay ID` shows a game turn by turn, and `review ID` a lair's risks.",
    );
}

fn counts(tally: &Tally) -> [String; 5] {
    [
        tally.wins.to_string(),
        tally.games.to_string(),
        format!("{:.0}%", 100.0 * tally.win_rate()),
        tally.best_streak.to_string(),
        if tally.wins == 0 { "-".into() } else { tally.best_turns.to_string() },
    ]
}

/// Says how long ago something was, in its largest whole unit.
pub fn age(seconds: i64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    match units.into_iter().find(|&(length, _)| seconds >= length) {
        Some((length, unit)) => format!("{} ago", Count(seconds / length, unit)),
        None => "just now".into(),
    }
}
