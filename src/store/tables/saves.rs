//! Unfinished games.

use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use crate::game::Game;
use crate::model::{Name, Save, Slot};

pub enum Stored {
    Nothing,
    Playable(Save),
    Unreadable,
}

pub fn find(db: &Connection, player: &Name, slot: Slot) -> Result<Stored> {
    let playable = |save: &Save| {
        save.slot() == slot
            && Game::replay(&save.record).is_some_and(|game| game.ending().is_none())
    };
    let found = db
        .prepare_cached("SELECT * FROM saves WHERE player = ? AND slot = ?")?
        .query_row([player.key(), slot.word()], |row| Ok(save(row).ok().filter(playable)))
        .optional()?;
    Ok(found.map_or(Stored::Nothing, |save| save.map_or(Stored::Unreadable, Stored::Playable)))
}

pub fn put(db: &Connection, player: &Name, save: &Save) -> Result<()> {
    super::players::add(db, player)?;
    let (day, number, of) = super::daily_columns(save.mode);
    let (slot, league, record) = (save.slot().word(), save.league.word(), save.record.to_bytes());
    db.prepare_cached("REPLACE INTO saves VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(params![
        player.key(),
        slot,
        league,
        record,
        day,
        number,
        of
    ])?;
    Ok(())
}

pub fn remove(db: &Connection, player: &Name, slot: Slot) -> Result<()> {
    db.prepare_cached("DELETE FROM saves WHERE player = ? AND slot = ?")?
        .execute([player.key(), slot.word()])?;
    Ok(())
}

fn save(row: &Row) -> Result<Save> {
    Ok(Save { record: super::record(row)?, mode: super::mode(row)?, league: super::league(row)? })
}
