//! Notices when the database's files are deleted or replaced. SQLite would go on writing to them,
//! and all of it would be gone at the next start.

use std::path::{Path, PathBuf};

/// The file name endings of the database, its write-ahead log and that log's index.
const ENDINGS: [&str; 3] = ["", "-wal", "-shm"];

/// Resolves symbolic links in a database's path. SQLite keeps its log beside the real file.
pub fn behind_links(database: &Path) -> PathBuf {
    // On Windows, a canonical path has a prefix that people and SQLite's URIs do not expect.
    let real = database.canonicalize().ok().filter(|_| cfg!(unix));
    real.or_else(|| std::path::absolute(database).ok()).unwrap_or_else(|| database.to_owned())
}

/// The name of one of SQLite's own files, which is the database's with an ending such as `-wal`.
pub fn beside(database: &Path, ending: &str) -> PathBuf {
    let mut name = behind_links(database).into_os_string();
    name.push(ending);
    name.into()
}

/// Gives a new file to the owner of its folder, so that a command run by root leaves nothing that
/// the server cannot use. For anybody else it changes nothing.
pub fn give_to_folders_owner(file: &Path) {
    #[cfg(unix)]
    if let Ok(folder) = file.with_file_name(".").metadata() {
        use std::os::unix::fs::{MetadataExt, lchown};
        let _ = lchown(file, Some(folder.uid()), None);
    }
    #[cfg(not(unix))]
    let _ = file;
}

/// Whether a path leads to one of the files that make up a database.
pub fn is_part_of(database: &Path, path: &Path) -> bool {
    let is_same = |own: PathBuf| {
        own.canonicalize().is_ok_and(|own| path.canonicalize().is_ok_and(|it| it == own))
    };
    ENDINGS.iter().any(|ending| is_same(beside(database, ending)))
}

/// The paths and inodes of the open database's files. The writer checks them before each commit.
pub struct DatabaseFiles(Vec<(PathBuf, Option<u64>)>);

impl DatabaseFiles {
    /// Notes which files the database has now. Call it while the database is open.
    pub fn of(database: &Path) -> Self {
        let paths = ENDINGS.map(|ending| beside(database, ending));
        Self(paths.into_iter().map(|path| (path.clone(), inode(&path))).collect())
    }

    /// Returns the first file that has been deleted or replaced since the database was opened.
    pub fn missing(&self) -> Option<&Path> {
        self.0.iter().find(|(path, opened)| inode(path) != *opened).map(|(path, _)| path.as_path())
    }
}

/// Reads the inode without opening the file, since closing it would release SQLite's locks.
#[cfg(unix)]
fn inode(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|metadata| std::os::unix::fs::MetadataExt::ino(&metadata))
}

/// Windows lets nobody delete a file that SQLite has open.
#[cfg(not(unix))]
fn inode(_: &Path) -> Option<u64> {
    None
}
