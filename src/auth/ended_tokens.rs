//! An empty file for each resume token that has ended while the database may still list it.
//!
//! The database learns of that up to a second later, or never if it is locked. Without the file, a
//! restart in between would bring the token back.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tracing::warn;

pub struct EndedTokens {
    folder: PathBuf,
}

impl EndedTokens {
    pub fn in_data_folder(data: &Path) -> Self {
        Self { folder: data.join("ended-tokens") }
    }

    pub fn add(&self, hash: &[u8; 32]) {
        if let Err(cause) =
            fs::create_dir_all(&self.folder).and_then(|()| File::create(self.file(hash)))
        {
            warn!(%cause, "a restart within the next second would let a page log in again");
        }
    }

    pub fn has(&self, hash: &[u8; 32]) -> bool {
        self.file(hash).exists()
    }

    /// The files of all that have ended so far.
    pub fn list(&self) -> Vec<PathBuf> {
        fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path()).collect()
    }

    fn file(&self, hash: &[u8; 32]) -> PathBuf {
        self.folder.join(hash.iter().map(|byte| format!("{byte:02x}")).collect::<String>())
    }
}
