//! The hashes of the pages' resume tokens.

use jiff::Timestamp;
use rusqlite::{Connection, Result, Row, params};

use crate::model::StoredToken;

/// A damaged row is left out: its player only has to log in by hand.
pub fn all(db: &Connection) -> Result<Vec<StoredToken>> {
    let mut query = db.prepare("SELECT player AS key, name, hash, last_used FROM resume_tokens")?;
    query.query_map([], |row| Ok(token(row).ok()))?.filter_map(Result::transpose).collect()
}

pub fn replace_all(db: &Connection, tokens: &[StoredToken]) -> Result<()> {
    db.execute("DELETE FROM resume_tokens", [])?;
    let mut insert = db.prepare_cached("INSERT INTO resume_tokens VALUES (?, ?, ?, ?)")?;
    for StoredToken { player, hash, last_used } in tokens {
        insert.execute(params![player.key(), player.as_str(), hash, last_used.as_second()])?;
    }
    Ok(())
}

fn token(row: &Row) -> Result<StoredToken> {
    let last_used = Timestamp::from_second(row.get("last_used")?).map_err(|_| super::damaged())?;
    Ok(StoredToken { player: super::name(row)?, hash: row.get("hash")?, last_used })
}
