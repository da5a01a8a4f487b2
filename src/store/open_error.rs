//! Why a database cannot be used at all.

use std::io;
use std::path::{Path, PathBuf};

use rusqlite::ErrorCode;

/// Why a database cannot be opened or restored. The host reads these messages at the command line.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(
        "Cannot write to the data folder {}: {cause}; choose another with --data.",
        .folder.display()
    )]
    Folder { folder: PathBuf, cause: io::Error },
    #[error(
        "Another Yore server is using the data folder {}; stop it, or choose another with \
         --data.",
        .0.display()
    )]
    InUse(PathBuf),
    #[error("There is no database at {}; give the server's data folder with --data.", .0.display())]
    Missing(PathBuf),
    #[error("{} is a file; --data takes the folder that holds yore.db.", .0.display())]
    NotAFolder(PathBuf),
    #[error(
        "{} is of an older format; start this version of Yore on it once to upgrade it.",
        .0.display()
    )]
    Older(PathBuf),
    #[error(
        "{} is damaged or is not a Yore database ({cause}); restore a backup, or move it away to \
         start afresh.",
        .file.display()
    )]
    Damaged { file: PathBuf, cause: String },
    #[error(
        "{} was written by a newer version of Yore (format {format}); upgrade Yore to open it.",
        .file.display()
    )]
    Newer { file: PathBuf, format: u32 },
    #[error(
        "Cannot use {} ({cause}); check the disk's free space and the file's permissions.",
        .file.display()
    )]
    Unusable { file: PathBuf, cause: String },
    #[error(
        "Cannot keep a copy of {} ({cause}), so nothing was changed; check the disk's free \
         space.",
        .file.display()
    )]
    NoCopy { file: PathBuf, cause: String },
    #[error("{} cannot be restored: {}. Nothing was changed.", .0.display(), .1)]
    NoBackup(PathBuf, String),
}

impl OpenError {
    pub(super) fn from_sqlite(file: &Path, cause: &rusqlite::Error) -> Self {
        use ErrorCode::{DatabaseCorrupt, NotADatabase, Unknown};
        let file = file.to_owned();
        let code = cause.sqlite_error_code();
        let cause = cause.to_string();
        match code {
            None | Some(DatabaseCorrupt | NotADatabase | Unknown) => Self::Damaged { file, cause },
            Some(_) => Self::Unusable { file, cause },
        }
    }
}
