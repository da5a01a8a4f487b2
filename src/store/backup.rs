//! Writes one checked backup. `yore backup` and the daily backups both use this.

use std::path::Path;

use anyhow::{Result, ensure};
use tempfile::NamedTempFile;
use tokio_util::sync::CancellationToken;

use super::copies::sync_folder_of;
use super::{Snapshot, open};

impl Snapshot {
    /// Fills `partial`, and gives it the name `file` only once it is whole and on disk. After a
    /// failure, or once `cancel` is cancelled, `partial` is deleted.
    pub fn back_up(
        mut self,
        partial: NamedTempFile,
        file: &Path,
        replace: bool,
        cancel: &CancellationToken,
    ) -> Result<()> {
        self.give_up_on(cancel.clone())?;
        self.check_indexes()?;
        self.copy_into(partial.path())?;
        partial.as_file().sync_all()?;
        let copy = open::reader(partial.path())?;
        let is_sound = open::passes(&copy, "quick_check")?;
        // Windows cannot rename a file that SQLite has open.
        drop(copy);
        ensure!(is_sound, "the copy does not read back whole");
        ensure!(!cancel.is_cancelled(), "the backup was interrupted");
        let named = if replace { partial.persist(file) } else { partial.persist_noclobber(file) };
        named.map_err(|failed| failed.error)?;
        // Some network drives cannot sync a folder, and the backup is good all the same.
        let _ = sync_folder_of(file);
        Ok(())
    }
}
