//! The server's settings. `config/yore.toml` describes each one.

mod file;
mod source;
mod values;

pub use file::SettingsError;
pub use source::Source;
pub use values::{Endpoint, ExtraPort};

use std::net::IpAddr;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::SystemTime;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::tools::Clock;
use values::{Positive, Within};

/// A server's settings. Parse them from the text of a settings file, or take the defaults.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub(crate) server: Serving,
    pub(crate) limits: Limits,
    pub(crate) storage: Storage,
    #[serde(deserialize_with = "daily_with_games")]
    pub(crate) daily: Daily,
    /// Where the settings were read from, for a reload. It is `None` if a program built them.
    #[serde(skip)]
    pub(crate) source: Option<Source>,
    /// `None` stands for the machine's own clock.
    #[serde(skip)]
    pub(crate) clock: Option<Clock>,
}

impl Settings {
    /// Gives the server another clock, as a test does. `date` is the machine's date and time, which
    /// somebody may change. `steady` never jumps, and contests follow it.
    pub fn with_clock(
        self,
        date: impl Fn() -> SystemTime + Send + Sync + 'static,
        steady: impl Fn() -> SystemTime + Send + Sync + 'static,
    ) -> Self {
        Self { clock: Some(Clock::new(date, steady)), ..self }
    }

    /// Returns the keys that differ in `newer` and are read only at start-up.
    pub(crate) fn changes_that_need_a_restart(&self, newer: &Self) -> Vec<&'static str> {
        let old = &self.server;
        let new = &newer.server;
        let keys = [
            ("listen", old.listen != new.listen),
            ("web", old.web != new.web),
            ("ssh", old.ssh != new.ssh),
            ("host_page", old.host_page != new.host_page),
            ("data", old.data != new.data),
            ("log_format", old.log_format != new.log_format),
            ("telnet", old.telnet != new.telnet),
            ("keep_replays", self.storage.keep_replays != newer.storage.keep_replays),
            ("backup_folder", self.storage.backup_folder != newer.storage.backup_folder),
            ("keep_backups", self.storage.keep_backups != newer.storage.keep_backups),
        ];
        keys.into_iter().filter(|&(_, has_changed)| has_changed).map(|(key, _)| key).collect()
    }
}

impl FromStr for Settings {
    type Err = SettingsError;

    fn from_str(toml: &str) -> Result<Self, SettingsError> {
        file::parse(toml)
    }
}

/// The `[server]` table of the settings.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Serving {
    #[serde(deserialize_with = "values::address")]
    pub listen: Endpoint,
    #[serde(deserialize_with = "values::address")]
    pub web: ExtraPort,
    #[serde(deserialize_with = "values::address")]
    pub ssh: ExtraPort,
    #[serde(deserialize_with = "values::local_port")]
    pub host_page: Option<u16>,
    pub data: PathBuf,
    pub motd: String,
    pub log_format: LogFormat,
    pub telnet: Telnet,
    pub log_chat: bool,
    #[serde(deserialize_with = "values::web_address")]
    pub public_url: String,
    pub trusted_proxies: Vec<IpAddr>,
}

impl Default for Serving {
    fn default() -> Self {
        Self {
            listen: Endpoint { host: None, port: 4000 },
            web: ExtraPort::Auto,
            ssh: ExtraPort::Auto,
            host_page: Some(0),
            data: "yore-data".into(),
            motd: String::new(),
            log_format: LogFormat::Text,
            telnet: Telnet::Auto,
            log_chat: false,
            public_url: String::new(),
            trusted_proxies: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LogFormat {
    Text,
    Json,
}

/// Whether the server may start telnet negotiation with a client that shows signs of telnet.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Telnet {
    Auto,
    Never,
}

/// The `[limits]` table of the settings.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub max_connections: Positive,
    pub max_per_address: Positive,
    pub login_timeout_secs: Positive,
    pub idle_timeout_secs: Positive,
    pub write_timeout_secs: Positive,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_connections: Within(20_000),
            max_per_address: Within(1024),
            login_timeout_secs: Within(120),
            idle_timeout_secs: Within(3600),
            write_timeout_secs: Within(30),
        }
    }
}

/// The `[storage]` table of the settings.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Storage {
    pub keep_replays: Within<0, { u32::MAX }>,
    /// An empty path switches the daily backups off.
    pub backup_folder: PathBuf,
    pub keep_backups: Positive,
}

impl Default for Storage {
    fn default() -> Self {
        Self {
            keep_replays: Within(100_000),
            backup_folder: PathBuf::new(),
            keep_backups: Within(14),
        }
    }
}

/// The `[daily]` table of the settings.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Daily {
    pub lairs: Within<0, 100>,
    pub quests: Within<0, 100>,
}

impl Default for Daily {
    fn default() -> Self {
        Self { lairs: Within(3), quests: Within(1) }
    }
}

fn daily_with_games<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Daily, D::Error> {
    match Daily::deserialize(deserializer)? {
        Daily { lairs: Within(0), quests: Within(0) } => {
            Err(D::Error::custom("`lairs` and `quests` must add up to at least one game"))
        }
        daily => Ok(daily),
    }
}
