//! The copies of the database that a migration or a restore leaves in the data folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::files::{create_private, give_to_folders_owner};
use super::open_error::OpenError;

const FOLDER: &str = "copies";

/// The copies in a data folder, in order of their names.
pub fn copies_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder.join(FOLDER)) else { return Vec::new() };
    let paths = entries.flatten().map(|entry| entry.path());
    let mut copies: Vec<_> = paths.filter_map(|path| std::path::absolute(path).ok()).collect();
    copies.sort();
    copies
}

/// Makes a copy of `database` under a new name, such as `copies/format-3-2030-06-01-1.db`.
/// `fill` writes it into the empty file that it is given.
pub fn keep(
    database: &Path,
    label: &str,
    fill: impl FnOnce(&Path) -> anyhow::Result<()>,
) -> Result<PathBuf, OpenError> {
    let make = || -> anyhow::Result<_> {
        let folder = std::path::absolute(database.with_file_name(FOLDER))?;
        let today = jiff::ZonedDateTime::now().date();
        let mut names =
            (1..u32::MAX).map(|number| folder.join(format!("{label}-{today}-{number}.db")));
        let copy = names.find(|name| !name.exists()).unwrap_or_default();
        fs::create_dir_all(&folder)?;
        give_to_folders_owner(&folder);
        put_in_place(database, &copy, fill)?;
        Ok(copy)
    };
    make()
        .map_err(|cause| OpenError::NoCopy { file: database.to_owned(), cause: cause.to_string() })
}

/// Writes a file beside the database, and gives it its name only once it is whole and on disk.
pub fn put_in_place(
    database: &Path,
    name: &Path,
    fill: impl FnOnce(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    remove_partial(database);
    let partial = partial(database);
    let write = || {
        let file = create_private(&partial)?;
        fill(&partial)?;
        give_to_folders_owner(&partial);
        file.sync_all()?;
        fs::rename(&partial, name)?;
        sync_folder_of(name)?;
        Ok(())
    };
    let written = write();
    if written.is_err() {
        remove_partial(database);
    }
    written
}

/// Makes an empty file for a copy that is not to stay. If a kill leaves it, the next start removes
/// it.
pub fn temporary_copy(database: &Path) -> io::Result<NamedTempFile> {
    remove_partial(database);
    let partial = partial(database);
    let folder = partial.with_file_name("");
    let name = partial.file_name().unwrap_or_default();
    tempfile::Builder::new().prefix(name).rand_bytes(0).tempfile_in(folder)
}

/// Removes any half-written copy that a killed process left. It could hold the data of players whom
/// the host later erases.
pub fn remove_partial(database: &Path) {
    for file in [partial(database), database.with_extension("partial-journal")] {
        let _ = fs::remove_file(file);
    }
}

fn partial(database: &Path) -> PathBuf {
    database.with_extension("partial")
}

/// Syncs a file's folder, so that a new file name survives a power cut. Windows cannot do this.
pub fn sync_folder_of(file: &Path) -> io::Result<()> {
    match std::path::absolute(file)?.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_temporary_copy_that_a_kill_left_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let database = folder.path().join("yore.db");
        let (_, left) = temporary_copy(&database).unwrap().keep().unwrap();
        assert!(left.exists());
        remove_partial(&database);
        assert!(!left.exists());
    }
}
