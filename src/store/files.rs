//! Notices when the database's files are deleted or replaced. SQLite would go on writing to them,
//! and all of it would be gone at the next start.

use std::path::{Path, PathBuf};

/// The database, its log and that log's index.
const EXTENSIONS: [&str; 3] = ["db", "db-wal", "db-shm"];

/// Whether a path leads to one of the files that make up a database.
pub fn is_part_of(database: &Path, path: &Path) -> bool {
    let both = database.canonicalize().ok().zip(path.canonicalize().ok());
    both.is_some_and(|(database, path)| {
        EXTENSIONS.iter().any(|it| database.with_extension(it) == path)
    })
}

pub struct DatabaseFiles(Vec<(PathBuf, Option<u64>)>);

impl DatabaseFiles {
    /// Call it while the database is open.
    pub fn of(database: &Path) -> Self {
        let paths = EXTENSIONS.map(|extension| database.with_extension(extension));
        Self(paths.into_iter().map(|path| (path.clone(), inode(&path))).collect())
    }

    /// The first that is no longer the file that was opened.
    pub fn missing(&self) -> Option<&Path> {
        self.0.iter().find(|(path, opened)| inode(path) != *opened).map(|(path, _)| path.as_path())
    }
}

/// Without opening the file, since closing it again would release SQLite's locks.
#[cfg(unix)]
fn inode(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|metadata| std::os::unix::fs::MetadataExt::ino(&metadata))
}

/// Windows lets nobody delete a file that SQLite has open.
#[cfg(not(unix))]
fn inode(_: &Path) -> Option<u64> {
    None
}
