//! Replaces the database with a backup. If the process is killed at any moment, either the old
//! database or the new one is left intact.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::contents::Contents;
use super::open;
use super::open_error::OpenError;
use super::{Snapshot, copies, files, folder_lock};
use crate::auth::Tokens;

/// What a restore has done.
pub struct Restored {
    /// The database now holds this.
    pub contents: Contents,
    /// The database from before the restore has been copied to this file, if there was one.
    pub set_aside: Option<PathBuf>,
}

pub fn restore(backup: &Path, folder: &Path) -> Result<Restored, OpenError> {
    let file = open::database_in(folder);
    let refuse = |why: &str| OpenError::NoBackup(backup.to_owned(), why.into());
    if !backup.is_file() {
        return Err(refuse("there is no such file"));
    }
    if files::is_part_of(&file, backup) {
        return Err(refuse("it is the database itself"));
    }
    let mut source = open_checked(backup).map_err(|refusal| {
        let OpenError::Damaged { cause, .. } = refusal else { return refusal };
        refuse(&format!("it is damaged or is not a Yore database ({cause})"))
    })?;
    let counts = source.contents.counts;
    if counts.is_none() {
        return Err(refuse("it is empty"));
    }
    // A backup that lies in the data folder shares that folder's lock, which has to be taken next.
    source.lock = None;
    let _lock = match folder_lock::take(folder) {
        Err(OpenError::InUse(_)) => return Err(refuse("the server is running, so stop it first")),
        locked => locked?,
    };

    let set_aside = set_aside(&file)?;
    let fill = |partial: &Path| {
        source.copy_into(partial)?;
        // The tokens were issued for the old database's accounts.
        Tokens::delete_all(folder)?;
        // SQLite would apply a log that belongs to the old database to the new one.
        remove_side_files(&file)?;
        Ok(())
    };
    let real = files::behind_links(&file);
    if let Err(cause) = copies::put_in_place(&real, &real, fill) {
        let mut cause = cause.to_string();
        if let Some(copy) = &set_aside {
            cause += &format!("; a copy of it from before the restore stays in {}", copy.display());
        }
        return Err(OpenError::Unusable { file, cause });
    }
    let contents = Contents { file: std::path::absolute(&file).unwrap_or(file), counts };
    Ok(Restored { contents, set_aside })
}

fn open_checked(backup: &Path) -> Result<Snapshot, OpenError> {
    let snapshot = Snapshot::open(backup)?;
    snapshot.check_indexes()?;
    Ok(snapshot)
}

/// Copies the present database byte for byte, since it may be too damaged for SQLite to read.
fn set_aside(file: &Path) -> Result<Option<PathBuf>, OpenError> {
    fold_log(file)?;
    let log = files::beside(file, "-wal");
    if !file.exists() {
        if !log.exists() {
            return Ok(None);
        }
        return keep_bytes(&log, "log-without-database").map(Some);
    }
    let copy = keep_bytes(file, "before-restore")?;
    // A log is left only if its database is damaged, and then it may hold the last results.
    if log.exists() {
        let copied = fs::copy(&log, files::beside(&copy, "-wal"));
        copied.map_err(|cause| OpenError::NoCopy { file: log, cause: cause.to_string() })?;
    }
    Ok(Some(copy))
}

fn keep_bytes(file: &Path, label: &str) -> Result<PathBuf, OpenError> {
    copies::keep(file, label, |copy| {
        fs::copy(file, copy)?;
        Ok(())
    })
}

/// Moves the log that a kill has left into the database, so that the one file holds everything.
fn fold_log(file: &Path) -> Result<(), OpenError> {
    if !file.exists() {
        return Ok(());
    }
    let fold = || {
        let db = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        db.execute_batch("PRAGMA journal_mode = DELETE")
    };
    let Err(cause) = fold() else { return Ok(()) };
    if cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) {
        return Err(OpenError::Unusable {
            file: file.to_owned(),
            cause: "another program has it open".into(),
        });
    }
    let refusal = OpenError::from_sqlite(file, &cause);
    if let OpenError::Damaged { .. } = refusal { Ok(()) } else { Err(refusal) }
}

/// Removes any log, index or journal file that is beside the database.
fn remove_side_files(file: &Path) -> io::Result<()> {
    for ending in ["-wal", "-shm", "-journal"] {
        let side_file = files::beside(file, ending);
        if side_file.exists() {
            fs::remove_file(side_file)?;
        }
    }
    Ok(())
}
