//! The seed of the SSH host key. It is kept here so that a backup has it.

use rusqlite::{Connection, OptionalExtension, Result};

pub fn get_or_make(db: &Connection) -> Result<[u8; 32]> {
    let stored = db.query_row("SELECT seed FROM host_key", [], |row| row.get(0)).optional()?;
    if let Some(seed) = stored {
        return Ok(seed);
    }
    let seed: [u8; 32] = rand::random();
    db.execute("INSERT INTO host_key VALUES (?)", [seed])?;
    Ok(seed)
}
