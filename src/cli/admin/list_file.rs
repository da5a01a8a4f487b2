//! Reads the list of names for `yore admin group add`.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};

/// Five hundred names fit many times over.
const MAX_LIST_BYTES: u64 = 128 * 1024;

/// Reads a file, or else standard input. A byte-order mark says that it is UTF-16 and not UTF-8.
pub fn read(file: Option<&Path>) -> Result<String> {
    let source: Box<dyn Read> = match file.filter(|file| file.as_os_str() != "-") {
        Some(file) => Box::new(
            File::open(file)
                .map_err(|cause| anyhow!("Cannot read {}: {cause}.", file.display()))?,
        ),
        None => {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                writeln!(io::stderr(), "Paste the names, one to a line, and then press {end}.")?;
            }
            Box::new(io::stdin())
        }
    };
    let mut bytes = Vec::new();
    source.take(MAX_LIST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MAX_LIST_BYTES,
        "That list is over the limit of {} KiB.",
        MAX_LIST_BYTES / 1024
    );
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !is_malformed,
        "That list is not Unicode text. In the spreadsheet, save it as \"CSV UTF-8\"."
    );
    Ok(text.into_owned())
}
