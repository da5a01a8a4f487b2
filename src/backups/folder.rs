//! The daily backups' files. Nothing here touches a file that does not have this database's id.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::civil::Date;
use sha2::{Digest, Sha256};
use tokio_util::sync::CancellationToken;

use crate::store::Snapshot;

/// The folder that the host has named for backups. Its methods block.
#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    /// This marks the database, so that a fresh one never displaces a lost one's backups.
    id: String,
}

impl Folder {
    pub fn new(path: &Path, host_key_seed: &[u8]) -> Self {
        let digest = Sha256::digest(host_key_seed);
        Self {
            path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()),
            id: base16ct::lower::encode_string(&digest[..4]),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file_of(&self, day: Date) -> PathBuf {
        self.path.join(format!("yore-{day}-{}.db", self.id))
    }

    /// Lists this database's backups, newest first.
    pub fn list(&self) -> io::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            if entry.file_type()?.is_file() && self.is_own(&entry.path()) {
                files.push(entry.path());
            }
        }
        files.sort();
        files.reverse();
        Ok(files)
    }

    fn is_own(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let day = name.get("yore-".len().."yore-YYYY-MM-DD".len());
        day.and_then(|day| day.parse().ok()).is_some_and(|day| self.file_of(day) == file)
    }

    /// Writes the day's backup, unless it is there. Returns whether it wrote one.
    pub fn back_up(&self, database: &Path, day: Date, cancel: CancellationToken) -> Result<bool> {
        // The name is always the same, so what a kill has left goes at the next attempt.
        let partial_name = format!(".yore-{}.partial", self.id);
        for ending in ["", "-journal"] {
            let _ = fs::remove_file(self.path.join(format!("{partial_name}{ending}")));
        }
        let file = self.file_of(day);
        let is_there = self.list().context("the folder cannot be read")?.contains(&file);
        // Another program may have cut the day's file short, and then it is replaced.
        if is_there && Snapshot::open(&file).is_ok_and(|old| old.contents.counts.is_some()) {
            return Ok(false);
        }
        let partial =
            tempfile::Builder::new().prefix(&partial_name).rand_bytes(0).tempfile_in(&self.path)?;
        Snapshot::open(database)?.back_up(partial, &file, is_there, &cancel)?;
        Ok(true)
    }

    /// Keeps the day's backup and the newest others, `keep` in all.
    pub fn prune(&self, day: Date, keep: usize) -> io::Result<()> {
        let mut others = self.list()?;
        others.retain(|file| *file != self.file_of(day));
        for file in others.iter().skip(keep.saturating_sub(1)) {
            fs::remove_file(file)?;
        }
        Ok(())
    }
}
