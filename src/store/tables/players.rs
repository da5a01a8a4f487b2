//! Stores players and their passwords. A player gets a row only once something is stored for them.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use crate::model::accounts::{Account, Device, PasswordHash, Visit};
use crate::model::names::{Group, Name};

const SELECT: &str =
    "SELECT *, key IN (SELECT player FROM temporary_passwords) AS is_temporary FROM players";

/// The tables whose `player` column holds a player's key.
const TABLES: [&str; 8] = [
    "results",
    "set_aside",
    "totals",
    "saves",
    "weekly_totals",
    "series_games",
    "entrants",
    "temporary_passwords",
];

pub fn find(db: &Connection, name: &Name) -> Result<Option<Account>> {
    db.prepare_cached(&format!("{SELECT} WHERE key = ?"))?
        .query_row([name.key()], account)
        .optional()
}

/// The players whose keys match a glob, in order of name.
pub fn all(db: &Connection, glob: &str) -> Result<Vec<Account>> {
    db.prepare(&format!("{SELECT} WHERE key GLOB ? ORDER BY key"))?
        .query_map([glob], account)?
        .collect()
}

fn account(row: &Row) -> Result<Account> {
    let password: Option<String> = row.get("password")?;
    let address: Option<String> = row.get("address")?;
    let last_played: Option<String> = row.get("last_played")?;
    let secret = row.get("secret")?;
    let address = address.and_then(|text| text.parse().ok());
    Ok(Account {
        name: super::name(row)?,
        is_temporary: password.is_some() && row.get("is_temporary")?,
        password: password.map(PasswordHash),
        device: address.map(|address| Device { address, secret }),
        is_logged_out: row.get("is_logged_out")?,
        last_played: last_played.and_then(|text| text.parse().ok()),
    })
}

pub fn note(db: &Connection, name: &Name, visit: Visit) -> Result<()> {
    add(db, name)?;
    let Some(mut account) = find(db, name)? else { return Ok(()) };
    account.note(visit);
    let sql = "UPDATE players SET (address, secret, last_played, is_logged_out) = (?, ?, ?, ?)
               WHERE key = ?";
    db.prepare_cached(sql)?.execute(params![
        account.device.map(|device| device.address.to_string()),
        account.device.and_then(|device| device.secret),
        account.last_played.map(|day| day.to_string()),
        account.is_logged_out,
        name.key()
    ])?;
    Ok(())
}

/// Each player who is in a group, with that group.
pub fn groups(db: &Connection) -> Result<BTreeMap<Name, Group>> {
    db.prepare("SELECT key, name, group_name FROM players WHERE group_name IS NOT NULL")?
        .query_map([], |row| Ok((super::name(row)?, Group::new(super::text(row, "group_name")?))))?
        .collect()
}

pub fn set_group(db: &Connection, name: &Name, group: Option<&Group>) -> Result<()> {
    db.prepare_cached("UPDATE players SET group_name = ? WHERE key = ?")?
        .execute(params![group.map(Group::as_str), name.key()])?;
    Ok(())
}

/// Gives all that is stored of a player to a new name, with any ban or mute.
pub fn rename(db: &Connection, old: &Name, new: &Name) -> Result<()> {
    let keys = [old.key(), new.key()];
    let keys_and_name = [old.key(), new.key(), new.as_str()];
    db.execute("UPDATE players SET key = ?2, name = ?3 WHERE key = ?1", keys_and_name)?;
    // A mute may be left from a forgotten player who had the new name.
    db.execute("DELETE FROM sanctions WHERE kind = 'muted' AND target = ?2 AND ?1 != ?2", keys)?;
    let sql = "UPDATE OR REPLACE sanctions SET target = ?2, shown = ?3
               WHERE target = ?1 AND kind != 'banned_address'";
    db.execute(sql, keys_and_name)?;
    for table in TABLES {
        db.execute(&format!("UPDATE {table} SET player = ?2 WHERE player = ?1"), keys)?;
    }
    Ok(())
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
    let sql = "UPDATE players SET password = ?, address = NULL, secret = NULL, is_logged_out = 0
               WHERE key = ?";
    db.execute(sql, [hash.0.as_str(), name.key()])?;
    Ok(())
}

pub fn temporary_hashes(db: &Connection) -> Result<HashSet<String>> {
    let sql = "SELECT password FROM temporary_passwords JOIN players ON key = player
               WHERE password IS NOT NULL";
    db.prepare(sql)?.query_map([], |row| row.get(0))?.collect()
}

pub fn replace_hash(
    db: &Connection,
    name: &Name,
    old: &PasswordHash,
    new: &PasswordHash,
) -> Result<()> {
    let sql = "UPDATE players SET password = ? WHERE key = ? AND password = ?";
    db.execute(sql, [&new.0, name.key(), &old.0])?;
    Ok(())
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
    for table in TABLES {
        db.execute(&format!("DELETE FROM {table} WHERE player {among_them}"), [&keys])?;
    }
    db.execute(&format!("DELETE FROM players WHERE key {among_them}"), [&keys])?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::metrics::Metrics;
    use crate::store::{Store, database_in};

    #[test]
    fn rename_and_forget_know_every_table_that_names_a_player() {
        let folder = tempfile::tempdir().unwrap();
        let _store = Store::open(folder.path(), 1, Metrics::new().into()).unwrap();
        let db = Connection::open(database_in(folder.path())).unwrap();
        let sql = "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND c.name = 'player'";
        let mut query = db.prepare(sql).unwrap();
        let found: Result<BTreeSet<String>> =
            query.query_map([], |row| row.get(0)).unwrap().collect();
        assert_eq!(found.unwrap(), TABLES.map(String::from).into());
    }
}
