//! Stores unfinished games, at most one for each player and slot.

use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use crate::game::Record;
use crate::model::accounts::StoredSave;
use crate::model::names::Name;
use crate::model::play::{Save, Slot};

pub fn find(db: &Connection, player: &Name, slot: Slot) -> Result<Option<StoredSave>> {
    let read = |row: &Row| {
        if row.get_ref("record")?.as_blob().is_ok_and(Record::is_from_newer_version) {
            return Ok(StoredSave::Newer);
        }
        let save = save(row).ok().filter(|save| save.slot() == slot);
        Ok(save.map_or(StoredSave::Damaged, StoredSave::Readable))
    };
    db.prepare_cached("SELECT * FROM saves WHERE player = ? AND slot = ?")?
        .query_row([player.key(), slot.word()], read)
        .optional()
}

/// Returns the saves of contest games, skipping any that cannot be read.
pub fn of_contests(db: &Connection) -> Result<Vec<(Name, Save)>> {
    let mut query =
        db.prepare("SELECT * FROM saves JOIN players ON key = player WHERE slot = ?")?;
    let mut rows = query.query([Slot::Contest.word()])?;
    let mut saves = Vec::new();
    while let Some(row) = rows.next()? {
        if let Ok(name) = super::name(row)
            && let Ok(save) = save(row)
        {
            saves.push((name, save));
        }
    }
    Ok(saves)
}

pub fn put(db: &Connection, player: &Name, save: &Save) -> Result<()> {
    super::players::add(db, player)?;
    let series = super::series_columns(save.mode);
    db.prepare_cached("REPLACE INTO saves VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(params![
        player.key(),
        save.slot().word(),
        save.league.word(),
        save.record.to_bytes(),
        series.key,
        series.number,
        series.length,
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
