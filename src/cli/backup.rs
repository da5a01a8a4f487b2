//! `yore backup` and `yore restore`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use tempfile::NamedTempFile;
use tokio_util::sync::CancellationToken;

use super::signals::stop_signal;
use crate::store::{self, Restored, Snapshot, database_in};

#[derive(clap::Args)]
pub struct Options {
    /// The file to write, or a folder for a file that is named by the date and time
    file: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(Options { file, force }: &Options, folder: &Path) -> Result<()> {
    if file.as_os_str() == "-" {
        bail!("A backup cannot go to standard output; give a file's name, such as friday.db.");
    }
    let snapshot = Snapshot::open(&database_in(folder))?;
    let is_folder = file.is_dir() || file.to_string_lossy().ends_with(std::path::is_separator);
    let file = &if is_folder { file.join(dated_name()) } else { file.clone() };
    let name = file.display();
    if snapshot.is_made_of(file) {
        bail!("{name} is the database itself; choose another file.");
    }
    if file.symlink_metadata().is_ok() && !force {
        bail!("{name} already exists; choose another file, or pass --force to replace it.");
    }
    let source = snapshot.contents.clone();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(copy(snapshot, file, *force))
        .map_err(|cause| anyhow!("Cannot write {name}: {cause}"))?;
    writeln!(
        io::stdout(),
        "Backed up {source}.\nWrote {name}, which `yore restore` can put back."
    )?;
    Ok(())
}

fn dated_name() -> String {
    jiff::ZonedDateTime::now().strftime("yore-%Y-%m-%d-%H%M%S.db").to_string()
}

pub fn restore(backup: &Path, folder: &Path) -> Result<()> {
    let Restored { contents, set_aside } = store::restore(backup, folder)?;
    writeln!(io::stdout(), "Restored {}. The database is now {contents}.", backup.display())?;
    if let Some(copy) = set_aside {
        writeln!(io::stdout(), "What was there is set aside as {}", copy.display())?;
    }
    Ok(())
}

/// Writes the backup on a thread of its own, so that Ctrl-C can end it and leave nothing behind.
async fn copy(snapshot: Snapshot, file: &Path, replace: bool) -> Result<()> {
    let stop_signal = stop_signal()?;
    let stopping = CancellationToken::new();
    let cancel = stopping.clone();
    let file = std::path::absolute(file)?;
    let Some(folder) = file.parent().filter(|folder| folder.is_dir()) else {
        bail!("its folder does not exist.");
    };
    let partial = NamedTempFile::new_in(folder)?;
    let mut copying =
        tokio::task::spawn_blocking(move || snapshot.back_up(partial, &file, replace, &cancel));
    tokio::select! {
        biased;
        () = stop_signal => {
            stopping.cancel();
            copying.await?.map_err(|_| anyhow!("the backup was interrupted."))
        }
        copied = &mut copying => copied?,
    }
}
