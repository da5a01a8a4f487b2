//! Words the lobby's menu, which a scene calls the door. It says what each button leads to, and how
//! the player ranks.

use crate::command::Command;
use crate::game::Kind;
use crate::messages::{Menu, NextStep};
use crate::model::contests::ContestStatus;
use crate::model::scores::Stats;
use crate::view::text::{self, Count};

/// Returns the lines above the buttons: the player's ranks and daily runs, and how to get into a
/// contest that has begun without them.
pub fn standing(menu: &Menu, contest: Option<&ContestStatus>) -> Vec<String> {
    let Stats { rows, daily, .. } = &menu.standing;
    let mut lines = Vec::new();
    for (board, row) in rows {
        let board = text::board_name(*board);
        let wins = Count(row.tally.wins, "win");
        let games = Count(row.tally.games, "game");
        lines.push(format!("Rank {} on the {board}: {wins} in {games}", row.rank));
    }
    lines.extend(text::daily_record(daily));
    if let Some(card) = &daily.card {
        lines.push(format!("To share: {}", text::daily_card(card)));
    }
    if lines.is_empty() {
        lines.push("You have no ranked games yet.".into());
    }
    lines.extend(contest.and_then(text::missed_entry));
    lines
}

/// Returns the line that goes under a button's label.
pub fn about(command: &Command, menu: &Menu, contest: Option<&ContestStatus>) -> Option<String> {
    for paused in &menu.paused {
        if command_of(NextStep::resuming(paused.slot)) == *command {
            return Some(format!("Paused after {}.", Count(paused.turns, "turn")));
        }
    }
    Some(match command {
        Command::Ranked(Kind::Lair) => "Find the gold in the dark.".into(),
        Command::Ranked(Kind::Quest) => "Slay six monsters.".into(),
        Command::Practice(..) => "Learn the lair, with hints.".into(),
        Command::Daily if menu.daily.finished == 0 => "Everybody's dungeons today; one try.".into(),
        Command::Daily => text::daily_offer(menu),
        Command::Contest => text::contest_offer(contest?)?,
        _ => return None,
    })
}

pub fn command_of(step: NextStep) -> Command {
    match step {
        NextStep::Practice => Command::Practice(Kind::Lair, None),
        NextStep::Ranked(kind) => Command::Ranked(kind),
        NextStep::Daily => Command::Daily,
        NextStep::Contest => Command::Contest,
        NextStep::Review => Command::Review(None),
        NextStep::Again => Command::Again,
    }
}
