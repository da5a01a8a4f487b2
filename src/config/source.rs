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
        let default_file = Some(Path::new(DEFAULT_FILE)).filter(|file| file.exists());
        let file = self.file.as_deref().or(default_file);
        let mut settings = file.map(file::read).transpose()?.unwrap_or_default();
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
