//! Reads the list of names for `yore admin group add`.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow};

use crate::admin::MemberList;

/// Reads a file, or else standard input. It stops one byte over the limit, which is enough for the
/// server to refuse the list.
pub fn read(file: Option<&Path>) -> Result<Vec<u8>> {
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
    source.take(MemberList::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
