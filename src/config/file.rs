//! Reads a settings file, however an editor may have saved it.

use std::path::Path;
use std::{fmt, fs};

use super::Settings;

/// Between double quotes, TOML reads `\t` as a tab and refuses `\U`.
const BACKSLASH: &str = "a backslash between double quotes starts an escape; put the path in \
                         single quotes, as in 'C:\\yore'";

/// Why settings were refused. It names the file, the line and the key where it can.
#[derive(Debug)]
pub struct SettingsError(pub(crate) String);

impl fmt::Display for SettingsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for SettingsError {}

pub fn read(file: &Path) -> Result<Settings, SettingsError> {
    let name = file.display();
    let bytes = fs::read(file).map_err(|cause| {
        SettingsError(format!("Cannot read the settings file {name}: {cause}; check --config."))
    })?;
    let settings = decode(&bytes).and_then(|text| parse(&text));
    settings.map_err(|SettingsError(fault)| SettingsError(format!("{name}, {fault}")))
}

/// Refuses a data folder that starts with `~`, which only a shell would expand, or in which a
/// backslash has become a tab or the like.
pub fn check_data_folder(folder: &Path) -> Result<(), SettingsError> {
    if folder.to_string_lossy().contains(char::is_control) {
        return Err(SettingsError(format!(
            "The data folder reads as {folder:?}, since {BACKSLASH}."
        )));
    }
    if folder.starts_with("~") {
        return Err(SettingsError(format!(
            "The data folder {} starts with ~, which only a shell expands; write the path in full.",
            folder.display()
        )));
    }
    Ok(())
}

pub fn parse(text: &str) -> Result<Settings, SettingsError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    toml::from_str(&text).map_err(|fault| locate(&fault, &text))
}

/// Words a fault in the text, with its line and its key.
fn locate(fault: &toml::de::Error, text: &str) -> SettingsError {
    let start = fault.span().unwrap_or_default().start;
    let before = text.get(..start).unwrap_or_default();
    let index = before.matches('\n').count();
    let line = text.lines().nth(index).unwrap_or_default();
    let key = line.split(['=', '#']).next().unwrap_or_default().trim();
    let is_path = key.ends_with("data") && line.contains('\\');
    let why = if is_path { BACKSLASH } else { fault.message().trim() };
    SettingsError(format!("line {}, at `{key}`: {why}.", index + 1))
}

/// The text is UTF-8, unless a byte-order mark says that it is UTF-16, as Windows tools save it.
fn decode(bytes: &[u8]) -> Result<String, SettingsError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text.into_owned());
    }
    let good_lines = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
    let line = good_lines.count() + 1;
    Err(SettingsError(format!("line {line}: this is not UTF-8; save the file as UTF-8.")))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIPPED: &str = include_str!("../../config/yore.toml");
    const CHANGED: &str =
        "[server]\nlisten = 23\nmotd = \"\"\"\nZoë\nwins\"\"\"\n[daily]\nlairs = 9\n";

    #[test]
    fn the_shipped_file_holds_the_defaults() {
        assert_eq!(parse(SHIPPED).unwrap(), Settings::default());
        assert_eq!(parse("").unwrap(), Settings::default());
    }

    #[test]
    fn the_shipped_file_lists_every_key_with_a_comment() {
        let lines: Vec<_> = SHIPPED.lines().collect();
        for table in ["server", "limits", "storage", "daily"] {
            // The complaint about an unknown key lists the known ones.
            let complaint = parse(&format!("[{table}]\nx = 1")).unwrap_err().to_string();
            let keys: Vec<_> = complaint.split("expected").nth(1).unwrap().split('`').collect();
            assert!(keys.len() > 2, "{complaint}");
            for key in keys.iter().skip(1).step_by(2) {
                let at = lines.iter().position(|line| line.starts_with(&format!("{key} = ")));
                assert!(lines[at.expect(key) - 1].starts_with('#'), "{key} has no comment");
            }
        }
    }

    #[test]
    fn how_the_file_was_saved_changes_nothing() {
        let expected = parse(CHANGED).unwrap();
        assert_eq!((expected.server.listen.port, &*expected.server.motd), (23, "Zoë\nwins"));
        let marked = format!("\u{feff}{}", CHANGED.replace('\n', "\r\n"));
        let variants = [
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            CHANGED.replace(" = ", "=").into_bytes(),
            CHANGED.replace(" = ", "\t =   ").replace('[', "\n  [ ").trim_end().into(),
        ];
        for bytes in variants {
            assert_eq!(parse(&decode(&bytes).unwrap()).unwrap(), expected);
        }
    }

    #[test]
    fn a_fault_is_told_with_its_line_and_key() {
        for (text, start, detail) in [
            ("[limits]\n\nmax_conections = 5", "line 3, at `max_conections`", "`max_connections`"),
            ("[limits]\r\nidle_timeout_secs = 0", "line 2, at `idle_timeout_secs`", "from 1 to"),
            ("[storage]\nkeep_replays = \"x\"", "line 2, at `keep_replays`", "a whole number"),
            ("[server]\nlisten = 70000", "line 2, at `listen`", "from 0 to 65535"),
            ("[server]\ntelnet = \"no\"", "line 2, at `telnet`", "`never`"),
            ("[server]\nmotd = hello", "line 2, at `motd`", "quoted"),
            ("[server]\ndata = \"C:\\Users\\ann\"", "line 2, at `data`", "single quotes"),
            ("[server]\nhost_page = '0.0.0.0:4003'", "line 2, at `host_page`", "a bare port"),
            ("# x\n[sever]", "line 2, at `[sever]`", "`server`"),
            ("[daily]\nlairs = 0\nquests = 0", "line 1, at `[daily]`", "at least one"),
        ] {
            let complaint = parse(text).unwrap_err().to_string();
            assert!(complaint.starts_with(start) && complaint.contains(detail), "{complaint}");
        }
        assert!(decode(b"#\n# caf\xe9").unwrap_err().to_string().starts_with("line 2:"));
    }
}
