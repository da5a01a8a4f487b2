//! `yore export`: prints a sheet, or writes it to a file.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;

use crate::admin::export::{Format, Sheet};
use crate::admin::{ContestRequest, Request, Response};
use crate::store::{Snapshot, database_in};

#[derive(clap::Args)]
pub struct Options {
    /// How to write it [default: as the file's name ends, or else csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write this file, and not standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    sheet: Sheet,
}

pub fn run(Options { format, output, sheet }: &Options, folder: &Path) -> Result<()> {
    let output = output.as_deref().filter(|file| file.as_os_str() != "-");
    let format = choose_format(*format, output)?;
    let snapshot = Snapshot::open(&database_in(folder))?;
    ensure!(
        !output.is_some_and(|file| snapshot.is_made_of(file)),
        "That is the database itself; choose another file."
    );
    writeln!(io::stderr(), "Exporting from {}.", snapshot.contents)?;
    let bytes = sheet.make(&snapshot, format, &|contest| is_final(contest, folder))?;
    drop(snapshot);
    let Some(file) = output else { return Ok(io::stdout().write_all(&bytes)?) };
    std::fs::write(file, bytes)
        .map_err(|cause| anyhow!("Cannot write {}: {cause}.", file.display()))?;
    Ok(writeln!(io::stdout(), "Wrote {}.", file.display())?)
}

fn choose_format(asked: Option<Format>, output: Option<&Path>) -> Result<Format> {
    let Some(file) = output else {
        let is_shown = asked == Some(Format::Xlsx) && io::stdout().is_terminal();
        ensure!(
            !is_shown,
            "A workbook cannot be shown here. Name a file, as in --output scores.xlsx."
        );
        return Ok(asked.unwrap_or(Format::Csv));
    };
    let ending = file.extension().and_then(|it| Format::from_str(&it.to_string_lossy(), true).ok());
    ensure!(
        asked.is_none() || ending.is_none() || asked == ending,
        "--format and the ending of {} differ; give only one.",
        file.display()
    );
    asked
        .or(ending)
        .ok_or_else(|| anyhow!("End the file's name in .xlsx, .csv or .json, or give --format."))
}

/// Asks the running server, if there is one, and passes on its warning.
fn is_final(contest: &str, folder: &Path) -> bool {
    let request = Request::Contest(ContestRequest::CheckWritten { name: contest.into() });
    match super::admin::call(folder, &request) {
        Ok(Response::Done(warning)) if !warning.is_empty() => {
            let _ = writeln!(io::stderr(), "{warning}");
            false
        }
        _ => true,
    }
}
