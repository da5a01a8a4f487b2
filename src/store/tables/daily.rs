//! Each day's secret, and how far each player has come.

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::game::Seed;
use crate::model::{DailyGame, DailyPlan, DailyRun, Name};

pub fn find_run(db: &Connection, day: Date) -> Result<Option<DailyRun>> {
    db.prepare_cached("SELECT * FROM daily_runs WHERE day = ?")?
        .query_row([day.to_string()], |row| {
            let plan = DailyPlan { lairs: row.get("lairs")?, quests: row.get("quests")? };
            Ok(DailyRun {
                day,
                plan,
                secret: Seed(row.get("secret")?),
                has_fair_lairs: row.get("has_fair_lairs")?,
            })
        })
        .optional()
}

pub fn insert_run(db: &Connection, run: &DailyRun) -> Result<()> {
    let DailyRun { day, plan, secret, has_fair_lairs } = run;
    let values = params![day.to_string(), secret.0, plan.lairs, plan.quests, has_fair_lairs];
    db.execute("INSERT INTO daily_runs VALUES (?, ?, ?, ?, ?)", values)?;
    Ok(())
}

/// The last game that the player finished on each of their latest days. More than one day is
/// needed only if the clock has been wrong.
pub fn last_finished(db: &Connection, player: &Name) -> Result<Vec<DailyGame>> {
    let sql = "SELECT * FROM daily_progress WHERE player = ? ORDER BY daily_day DESC LIMIT 32";
    db.prepare_cached(sql)?
        .query_map([player.key()], |row| super::mode(row)?.daily().ok_or_else(super::damaged))?
        .collect()
}

pub fn put_finished(db: &Connection, player: &Name, game: DailyGame) -> Result<()> {
    db.prepare_cached("REPLACE INTO daily_progress VALUES (?, ?, ?, ?)")?.execute(params![
        player.key(),
        game.day.to_string(),
        game.number,
        game.of
    ])?;
    Ok(())
}
