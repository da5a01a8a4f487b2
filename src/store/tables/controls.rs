//! What the host has switched for the whole server.

use rusqlite::{Connection, Result, params};

use crate::model::Controls;

pub fn get(db: &Connection) -> Result<Controls> {
    db.query_row("SELECT * FROM controls", [], |row| {
        Ok(Controls { join_code: row.get("join_code")?, is_chat_off: row.get("is_chat_off")? })
    })
}

pub fn set(db: &Connection, Controls { join_code, is_chat_off }: &Controls) -> Result<()> {
    db.execute(
        "UPDATE controls SET join_code = ?, is_chat_off = ?",
        params![join_code, is_chat_off],
    )?;
    Ok(())
}
