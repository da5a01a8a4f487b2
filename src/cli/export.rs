//! `yore export`: prints a sheet, or writes it to a file.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::admin::export::{Format, NoSheet, Sheet, TooLarge};
use crate::admin::{Answer, Call, ContestRequest, Request, Which};
use crate::store::{Snapshot, database_in};

#[derive(clap::Args)]
pub struct Options {
    /// How to write it [default: as the file's name ends, or else csv]
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Option<Format>,
    /// Write this file, and not standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A row for each stored result, in place of the boards
    #[arg(long)]
    games: bool,
    /// A row for each entrant of this contest, in place of the boards
    #[arg(long, value_name = "NAME", conflicts_with = "games")]
    contest: Option<String>,
    /// A row for each member of this group, in place of the boards
    #[arg(long, conflicts_with_all = ["games", "contest"])]
    group: Option<String>,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::VARIANTS)
        .try_map(|word| word.parse().or(Err("unknown format")))
}

pub fn run(options: Options, folder: &Path) -> Result<()> {
    let Options { format, output, games, contest, group } = options;
    let sheet = Sheet { games, contest, group };
    let output = output.as_deref().filter(|file| file.as_os_str() != "-");
    let format = choose_format(format, output)?;
    let snapshot = Snapshot::open(&database_in(folder))?;
    ensure!(
        !output.is_some_and(|file| snapshot.is_made_of(file)),
        "That is the database itself; choose another file."
    );
    writeln!(io::stderr(), "Exporting from {}.", snapshot.contents)?;
    let made = sheet.make(&snapshot, format, &|contest| is_final(contest, folder));
    let bytes = made.map_err(with_hint)?;
    drop(snapshot);
    match output {
        Some(file) => {
            std::fs::write(file, bytes)
                .map_err(|cause| anyhow!("Cannot write {}: {cause}.", file.display()))?;
            writeln!(io::stdout(), "Wrote {}.", file.display())?;
        }
        None => io::stdout().write_all(&bytes)?,
    }
    Ok(())
}

fn with_hint(failure: anyhow::Error) -> anyhow::Error {
    let hint = match failure.downcast_ref() {
        Some(NoSheet::NoContest(_)) => "See `yore admin contest list`.",
        Some(NoSheet::NoGroup(_)) => "See `yore admin group list`.",
        None if failure.is::<TooLarge>() => "A file whose name ends in .csv has no such limit.",
        None => return failure,
    };
    anyhow!("{failure} {hint}")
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
    let ending = file.extension().and_then(|ending| ending.to_str()?.parse().ok());
    ensure!(
        asked.is_none() || ending.is_none() || asked == ending,
        "--format and the ending of {} differ; give only one.",
        file.display()
    );
    asked
        .or(ending)
        .ok_or_else(|| anyhow!("End the file's name in .xlsx, .csv or .json, or give --format."))
}

/// Asks the running server, if there is one, whether all of a contest's results are on disk. If
/// they are not, this prints the server's warning.
fn is_final(contest: &str, folder: &Path) -> bool {
    let request = ContestRequest::CheckWritten { contest: Which::Named(contest.into()) };
    let typed = Some("yore export".into());
    let call = Call { request: Request::Contest(request), agreed: None, typed };
    match super::admin::send(&call, folder) {
        Ok(Ok(Answer::Said { text: warning, .. })) if !warning.is_empty() => {
            let _ = writeln!(io::stderr(), "{warning}");
            false
        }
        _ => true,
    }
}
