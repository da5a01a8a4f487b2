//! The files that make up a database: where they are, who owns them, and whether they are still
//! there.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// The file name endings of the database, its write-ahead log and that log's index.
const ENDINGS: [&str; 3] = ["", "-wal", "-shm"];

/// Resolves symbolic links in a database's path. SQLite keeps its log beside the real file.
pub fn behind_links(database: &Path) -> PathBuf {
    // On Windows, a canonical path has a prefix that people and SQLite's URIs do not expect.
    if cfg!(unix)
        && let Ok(real) = database.canonicalize()
    {
        return real;
    }
    std::path::absolute(database).unwrap_or_else(|_| database.to_owned())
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
    let Ok(path) = path.canonicalize() else { return false };
    let is_same = |own: PathBuf| own.canonicalize().is_ok_and(|own| own == path);
    ENDINGS.iter().any(|ending| is_same(beside(database, ending)))
}

/// Notices when the open database's files are deleted or replaced. SQLite would go on writing to
/// them, and all of it would be gone at the next start. The writer checks before each commit.
pub struct DatabaseFiles {
    files: [OpenedFile; ENDINGS.len()],
}

struct OpenedFile {
    path: PathBuf,
    inode: Option<u64>,
}

impl DatabaseFiles {
    /// Notes which files the database has now. Call it while the database is open.
    pub fn of(database: &Path) -> Self {
        let files = ENDINGS.map(|ending| {
            let path = beside(database, ending);
            OpenedFile { inode: inode(&path), path }
        });
        Self { files }
    }

    /// Returns the first file that has been deleted or replaced since the database was opened.
    pub fn missing(&self) -> Option<&Path> {
        let changed = self.files.iter().find(|file| inode(&file.path) != file.inode)?;
        Some(&changed.path)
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

/// Creates a file that only its owner can read, since the folder may be open to others. SQLite
/// gives its side files the same mode.
pub fn create_private(file: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(file)
}
