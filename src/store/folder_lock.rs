//! The lock that lets only one server use a data folder.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use super::{OpenError, files};

pub const FILE_NAME: &str = "yore.lock";

/// Creates the data folder if need be, and locks it against other servers until the returned file
/// is dropped.
pub fn take(folder: &Path) -> Result<File, OpenError> {
    let unwritable = |cause| OpenError::Folder { folder: folder.to_owned(), cause };
    if folder.is_file() {
        return Err(OpenError::NotAFolder(folder.to_owned()));
    }
    let mut builder = fs::DirBuilder::new();
    // The folder is private because it holds password hashes and the seeds of games in play.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).map_err(unwritable)?;
    let path = folder.join(FILE_NAME);
    let file = File::create(&path).map_err(unwritable)?;
    files::give_to_folders_owner(&path);
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(unwritable(cause)),
            Err(TryLockError::WouldBlock) => {}
        }
        // A backup or an export only shares the lock, and is worth waiting for.
        file.try_lock_shared().map_err(|_| OpenError::InUse(folder.to_owned()))?;
        file.unlock().map_err(unwritable)?;
        thread::sleep(Duration::from_millis(50));
    }
}

/// Whether a server holds the folder's lock.
pub fn is_served(folder: &Path) -> bool {
    File::open(folder.join(FILE_NAME)).is_ok_and(|lock| lock.try_lock_shared().is_err())
}

pub fn wait_for_server_to_stop(folder: &Path) -> io::Result<()> {
    File::open(folder.join(FILE_NAME))?.lock_shared()
}
