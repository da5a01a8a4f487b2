//! Stores the host's server-wide settings: the join code, and whether chat is off.

use rusqlite::{Connection, Result, params};

use crate::model::moderation::HostControls;

pub fn get(db: &Connection) -> Result<HostControls> {
    db.query_row("SELECT * FROM controls", [], |row| {
        Ok(HostControls { join_code: row.get("join_code")?, is_chat_off: row.get("is_chat_off")? })
    })
}

pub fn set(db: &Connection, controls: &HostControls) -> Result<()> {
    let HostControls { join_code, is_chat_off } = controls;
    db.execute(
        "UPDATE controls SET join_code = ?, is_chat_off = ?",
        params![join_code, is_chat_off],
    )?;
    Ok(())
}
