//! Stores the host's bans and mutes.

use rusqlite::{Connection, Result, Row};

use super::{damaged, parsed, text};
use crate::model::moderation::Sanction;
use crate::model::names::Name;

pub fn all(db: &Connection) -> Result<Vec<Sanction>> {
    db.prepare("SELECT * FROM sanctions")?.query_map([], sanction)?.collect()
}

pub fn set(db: &Connection, sanction: &Sanction, in_force: bool) -> Result<()> {
    let (kind, target, shown) = match sanction {
        Sanction::BannedName(name) => ("banned_name", name.key().into(), name.to_string()),
        Sanction::BannedAddress(ip) => ("banned_address", ip.to_string(), ip.to_string()),
        Sanction::Muted(name) => ("muted", name.key().into(), name.to_string()),
    };
    if in_force {
        db.execute("REPLACE INTO sanctions VALUES (?, ?, ?)", [kind, &target, &shown])?;
    } else {
        db.execute("DELETE FROM sanctions WHERE kind = ? AND target = ?", [kind, &target])?;
    }
    Ok(())
}

fn sanction(row: &Row) -> Result<Sanction> {
    let name = Name::stored(text(row, "shown")?, text(row, "target")?);
    match text(row, "kind")? {
        "banned_name" => Ok(Sanction::BannedName(name)),
        "banned_address" => Ok(Sanction::BannedAddress(parsed(row, "target")?)),
        "muted" => Ok(Sanction::Muted(name)),
        _ => Err(damaged()),
    }
}
