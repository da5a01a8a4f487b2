//! Words the daily run: how far a player is, their record, and the line to share.

use super::Count;
use crate::messages::{DailyGames, Menu};
use crate::model::series::{DailyCard, DailyRecord, Outcome};
use crate::view::page::{Page, Tone};

pub fn offer(menu: &Menu) -> String {
    match menu.daily {
        DailyGames { finished: 0, .. } => {
            "Today's run: the same dungeons for everyone, one try.".into()
        }
        DailyGames { finished, of } if finished < of => {
            format!("Today's run: {} left.", Count(of - finished, "game"))
        }
        _ => "Today's run is done. A new one opens tomorrow.".into(),
    }
}

/// Returns the record in one sentence, or `None` if the player has never finished a daily game.
pub fn record(&DailyRecord { days, streak, best_streak, .. }: &DailyRecord) -> Option<String> {
    if days == 0 {
        return None;
    }
    let played = Count(days, "day");
    Some(format!("Daily runs: {played} played, {streak} in a row, best {best_streak}."))
}

/// Writes the record, and today's line to share if there is one.
pub fn record_and_card(page: &mut impl Page, daily: &DailyRecord) {
    if let Some(record) = record(daily) {
        page.line(Tone::Plain, record);
    }
    if let Some(card) = &daily.card {
        share(page, card);
    }
}

pub fn share(page: &mut impl Page, done: &DailyCard) {
    page.line(Tone::Plain, "To share (W won, L lost, each with its turns):");
    page.line(Tone::Good, card(done));
}

/// Returns a line to share, as in "Yore 2026-12-25: 3/4 W12 L3 W9 W101".
pub fn card(DailyCard { day, outcomes }: &DailyCard) -> String {
    let mark = |outcome: &Outcome| {
        let letter = if outcome.cause.is_win() { 'W' } else { 'L' };
        format!(" {letter}{}", outcome.turns)
    };
    let wins = outcomes.iter().filter(|outcome| outcome.cause.is_win()).count();
    let marks: String = outcomes.iter().map(mark).collect();
    format!("Yore {day}: {wins}/{}{marks}", outcomes.len())
}
