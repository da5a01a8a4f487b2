//! Stores players and their passwords. A player gets a row only once something is stored for them.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::{Connection, OptionalExtension, Result};

use crate::model::{Account, Name, PasswordHash};

pub fn find(db: &Connection, name: &Name) -> Result<Option<Account>> {
    let sql = "SELECT key, name, password, key IN (SELECT player FROM temporary_passwords)
               FROM players WHERE key = ?";
    db.prepare_cached(sql)?
        .query_row([name.key()], |row| {
            let password: Option<String> = row.get("password")?;
            let is_temporary = password.is_some() && row.get(3)?;
            Ok(Account {
                name: super::name(row)?,
                password: password.map(PasswordHash),
                is_temporary,
            })
        })
        .optional()
}

pub fn add(db: &Connection, name: &Name) -> Result<()> {
    db.prepare_cached("INSERT OR IGNORE INTO players (key, name) VALUES (?, ?)")?
        .execute([name.key(), name.as_str()])?;
    Ok(())
}

pub fn set_password(
    db: &Connection,
    name: &Name,
    hash: &PasswordHash,
    is_temporary: bool,
) -> Result<()> {
    add(db, name)?;
    db.execute("DELETE FROM temporary_passwords WHERE player = ?", [name.key()])?;
    if is_temporary {
        db.execute("INSERT INTO temporary_passwords VALUES (?)", [name.key()])?;
    }
    db.execute("UPDATE players SET password = ? WHERE key = ?", [hash.0.as_str(), name.key()])?;
    Ok(())
}

pub fn replace_hash(
    db: &Connection,
    name: &Name,
    old: &PasswordHash,
    new: &PasswordHash,
) -> Result<()> {
    let sql = "UPDATE players SET password = ? WHERE key = ? AND password = ?";
    db.execute(sql, [&new.0, name.key(), &old.0]).map(drop)
}

/// Removes a player's password. Returns the name as it is stored, if it had a password.
pub fn remove_password(db: &Connection, name: &Name) -> Result<Option<Name>> {
    let sql = "UPDATE players SET password = NULL WHERE key = ? AND password IS NOT NULL
               RETURNING key, name";
    db.query_row(sql, [name.key()], super::name).optional()
}

/// The names that have a password.
pub fn guarded(db: &Connection) -> Result<Vec<Name>> {
    let sql = "SELECT key, name FROM players WHERE password IS NOT NULL";
    db.prepare(sql)?.query_map([], super::name)?.collect()
}

/// Notes that a player has won. Returns true if it is their first win and they have no password.
pub fn note_win(db: &Connection, name: &Name) -> Result<bool> {
    let sql = "UPDATE players SET has_won = 1 WHERE key = ? AND NOT has_won
               RETURNING password IS NULL";
    let unguarded = db.prepare_cached(sql)?.query_row([name.key()], |row| row.get(0));
    Ok(unguarded.optional()?.unwrap_or(false))
}

/// Returns the names that match a glob, among the stored players and `others`, each with its number
/// of stored results.
pub fn matching(
    db: &Connection,
    glob: &str,
    others: impl IntoIterator<Item = Name>,
) -> Result<BTreeMap<Name, u32>> {
    let sql = "SELECT key, name, (SELECT count(*) FROM results WHERE player = key) AS results
               FROM players WHERE key GLOB ?";
    let mut found: BTreeMap<_, _> = db
        .prepare(sql)?
        .query_map([glob], |row| Ok((super::name(row)?, row.get("results")?)))?
        .collect::<Result<_>>()?;
    let mut is_match = db.prepare("SELECT ? GLOB ?")?;
    for name in others {
        if is_match.query_row([name.key(), glob], |row| row.get(0))? {
            found.entry(name).or_default();
        }
    }
    Ok(found)
}

/// Removes every trace of these players, except sanctions.
pub fn remove(db: &Connection, names: &BTreeSet<Name>) -> Result<()> {
    let keys = serde_json::Value::from_iter(names.iter().map(Name::key)).to_string();
    let among_them = "IN (SELECT value FROM json_each(?))";
    for table in [
        "results",
        "set_aside",
        "totals",
        "saves",
        "weekly_totals",
        "series_games",
        "entrants",
        "temporary_passwords",
    ] {
        db.execute(&format!("DELETE FROM {table} WHERE player {among_them}"), [&keys])?;
    }
    db.execute(&format!("DELETE FROM players WHERE key {among_them}"), [&keys])?;
    Ok(())
}
