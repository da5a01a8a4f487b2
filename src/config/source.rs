//! Where a running server's settings came from, so that they can be read again.

use std::path::{Path, PathBuf};

use super::{Endpoint, ExtraPort, Settings, SettingsError, file};

const DEFAULT_FILE: &str = "config/yore.toml";

/// The flags that say where the settings are and override some of them. The server keeps this, so
/// that `yore admin reload` reads the settings just as start-up did.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub file: Option<PathBuf>,
    pub listen: Option<Endpoint>,
    pub web: Option<ExtraPort>,
    pub ssh: Option<ExtraPort>,
    pub data: Option<PathBuf>,
}

impl Source {
    /// Reads the settings. Flags override the file, and the file overrides the defaults.
    pub fn read(&self) -> Result<Settings, SettingsError> {
        let default_file = Path::new(DEFAULT_FILE);
        let mut settings = match &self.file {
            Some(chosen) => file::read(chosen)?,
            None if default_file.exists() => file::read(default_file)?,
            None => Settings::default(),
        };
        let server = &mut settings.server;
        server.listen = self.listen.unwrap_or(server.listen);
        server.web = self.web.unwrap_or(server.web);
        server.ssh = self.ssh.unwrap_or(server.ssh);
        if let Some(data) = &self.data {
            server.data = data.clone();
        }
        file::check_data_folder(&server.data)?;
        Ok(Settings { source: Some(self.clone()), ..settings })
    }
}
