//! Opens the database, and refuses any that Yore could harm.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};
use tokio_util::sync::CancellationToken;

use super::contents::{Contents, format_of};
use super::copies;
use super::files::create_private;
use super::open_error::OpenError;

pub const APPLICATION_ID: i32 = i32::from_be_bytes(*b"Yore");

/// A released migration never changes. Add a new one, and a fixture when its format is released.
const MIGRATIONS: &[M] = &[
    M::up(include_str!("migrations/1.sql")),
    M::up(include_str!("migrations/2.sql")),
    M::up(include_str!("migrations/3.sql")),
    M::up(include_str!("migrations/4.sql")),
    M::up(include_str!("migrations/5.sql")),
];

/// What a server found when it opened its database.
pub struct Opened {
    pub contents: Contents,
    /// The copy that was made before migrating, if the database had an older format.
    pub old_copy: Option<PathBuf>,
}

pub fn database_in(folder: &Path) -> PathBuf {
    folder.join("yore.db")
}

/// Refuses a database that is newer or another program's. This is quick, whatever its size.
pub fn check_layout(db: &Connection, file: &Path) -> Result<(), OpenError> {
    let failed = |cause| OpenError::from_sqlite(file, &cause);
    let sql = "SELECT * FROM pragma_user_version, pragma_page_count";
    let (format, pages): (u32, u32) =
        db.query_row(sql, [], |row| row.try_into()).map_err(failed)?;
    if format as usize > MIGRATIONS.len() {
        return Err(OpenError::Newer { file: file.to_owned(), format });
    }
    // SQLite takes a file of one byte for an empty database.
    let has_stray_bytes = pages == 0 && file.metadata().is_ok_and(|file| file.len() > 0);
    if has_stray_bytes || !has_layout_of(db, format).map_err(failed)? {
        let cause = "it does not hold Yore's tables".into();
        return Err(OpenError::Damaged { file: file.to_owned(), cause });
    }
    Ok(())
}

/// Reads every page, and refuses a database that is damaged.
pub fn check_pages(db: &Connection, file: &Path) -> Result<(), OpenError> {
    if passes(db, "quick_check").map_err(|cause| OpenError::from_sqlite(file, &cause))? {
        return Ok(());
    }
    let cause = "it fails SQLite's integrity check".into();
    Err(OpenError::Damaged { file: file.to_owned(), cause })
}

/// Opens a read-only connection to a database that a server has open.
pub fn reader(file: &Path) -> rusqlite::Result<Connection> {
    let db = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    keep_plans(&db)?;
    Ok(db)
}

/// Stops SQLite from compiling a cached statement again for each value bound to a LIMIT or OFFSET.
fn keep_plans(db: &Connection) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(())
}

/// Has SQLite interrupt this connection's statements once the server is stopping.
pub fn give_up_on(db: &mut Connection, stopping: CancellationToken) -> rusqlite::Result<()> {
    const STEPS_BETWEEN_LOOKS: i32 = 10_000;
    db.progress_handler(STEPS_BETWEEN_LOOKS, Some(move || stopping.is_cancelled()))
}

pub fn is_newest_format(db: &Connection) -> rusqlite::Result<bool> {
    Ok(format_of(db)? as usize == MIGRATIONS.len())
}

/// Whether the database has every table, column and index of that format. Extra ones are allowed,
/// since a host may have added an index or a view.
fn has_layout_of(db: &Connection, format: u32) -> rusqlite::Result<bool> {
    if format == 0 {
        return Ok(!db.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?);
    }
    let mut model = Connection::open_in_memory()?;
    if Migrations::from_slice(MIGRATIONS).to_version(&mut model, format as usize).is_err() {
        return Ok(false);
    }
    let mut names = model.prepare("SELECT name FROM sqlite_schema")?;
    for name in names.query_map([], |row| row.get::<_, String>(0))? {
        let name = name?;
        if !columns_of(&model, &name)?.is_subset(&columns_of(db, &name)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns the names of a table's columns. For an index the set holds only `None`, and for an
/// unknown name it is empty. No other object is inspected, since a host's own view may use what
/// Yore's SQLite lacks.
fn columns_of(db: &Connection, name: &str) -> rusqlite::Result<BTreeSet<Option<String>>> {
    let sql = "SELECT field.name FROM sqlite_schema AS object
               LEFT JOIN pragma_table_info(?1) AS field WHERE object.name = ?1";
    db.prepare(sql)?.query_map([name], |row| row.get(0))?.collect()
}

/// Runs one of SQLite's checks. `quick_check` reads every page, and `integrity_check` also compares
/// each index with its table.
pub fn passes(db: &Connection, check: &str) -> rusqlite::Result<bool> {
    db.query_row(&format!("PRAGMA {check}(1)"), [], |row| Ok(row.get_ref(0)?.as_str()? == "ok"))
}

/// Opens or creates the database, in the newest format. The caller holds the folder's lock.
#[expect(clippy::wildcard_enum_match_arm, reason = "the errors are another crate's")]
pub fn writable(file: &Path) -> Result<(Connection, Opened), OpenError> {
    let unusable = |cause| OpenError::Unusable { file: file.to_owned(), cause };
    let failed = |cause| OpenError::from_sqlite(file, &cause);
    copies::remove_partial(file);
    if let Ok(false) = file.try_exists() {
        create_private(file).map_err(|cause| unusable(cause.to_string()))?;
    }
    // Only a connection that may write can undo a transaction that a kill cut short.
    let mut db =
        Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(failed)?;
    // A database that is refused must stay as it is, so closing it must not move its log into it.
    let keep_log =
        |on| db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, on).map_err(failed);
    keep_log(true)?;
    check_layout(&db, file)?;
    check_pages(&db, file)?;
    keep_log(false)?;
    if db.is_readonly(rusqlite::MAIN_DB).map_err(failed)? {
        return Err(unusable("it is read-only".into()));
    }
    let contents = Contents::of(&db, file).map_err(failed)?;
    let format = format_of(&db).map_err(failed)?;
    let is_older = (1..MIGRATIONS.len()).contains(&(format as usize));
    let mut old_copy = None;
    if is_older {
        let label = format!("format-{format}");
        old_copy = Some(copies::keep(file, &label, |copy| Ok(copy_into(&db, copy)?))?);
    }
    if let Err(cause) = prepare(&mut db) {
        // Nothing was migrated, and a supervisor's restarts must not fill the disk with copies.
        if let Some(copy) = &old_copy {
            let _ = fs::remove_file(copy);
        }
        return Err(match cause {
            rusqlite_migration::Error::RusqliteError { err, .. } => failed(err),
            other => unusable(other.to_string()),
        });
    }
    Ok((db, Opened { contents, old_copy }))
}

/// Writes the database as of one moment into an empty file.
pub fn copy_into(db: &Connection, empty: &Path) -> rusqlite::Result<()> {
    db.execute("VACUUM INTO ?", [empty.to_string_lossy()])?;
    Ok(())
}

fn prepare(db: &mut Connection) -> rusqlite_migration::Result<()> {
    // FULL syncs the log at each commit, so a result that a player has been told of survives a
    // power cut. macOS also needs `fullfsync` for that.
    db.execute_batch(
        "PRAGMA journal_mode = WAL;
         PRAGMA synchronous = FULL;
         PRAGMA fullfsync = ON;
         PRAGMA secure_delete = ON;
         PRAGMA temp_store = MEMORY;
         PRAGMA journal_size_limit = 16777216;",
    )?;
    keep_plans(db)?;
    db.set_prepared_statement_cache_capacity(48);
    // Otherwise SQLite refuses to alter a table while any view of the host's cannot be compiled.
    db.pragma_update(None, "writable_schema", true)?;
    Migrations::from_slice(MIGRATIONS).to_latest(db)?;
    db.pragma_update(None, "writable_schema", false)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use rusqlite::StatementStatus;

    use super::*;

    #[test]
    fn a_statement_is_compiled_once_whatever_is_bound_to_it() {
        let folder = tempfile::tempdir().unwrap();
        let file = database_in(folder.path());
        for db in [writable(&file).unwrap().0, reader(&file).unwrap()] {
            let sql = "SELECT id FROM results WHERE league = ? ORDER BY id LIMIT ?";
            let mut query = db.prepare(sql).unwrap();
            (1..4).for_each(|rows| assert!(!query.exists(("bots", rows)).unwrap()));
            assert_eq!(query.get_status(StatementStatus::RePrepare), 0);
        }
    }
}
