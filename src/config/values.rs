//! The kinds of value that settings take. Each one's error message says what was expected.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;
use std::time::Duration;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

/// A whole number from `LEAST` to `MOST`. Reading any other value from the settings is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Within<const LEAST: u32, const MOST: u32>(pub u32);

pub type Positive = Within<1, { u32::MAX }>;

impl Positive {
    pub fn seconds(self) -> Duration {
        Duration::from_secs(self.0.into())
    }
}

impl<'de, const LEAST: u32, const MOST: u32> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(Self(LEAST))
    }
}

impl<const LEAST: u32, const MOST: u32> Visitor<'_> for Within<LEAST, MOST> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from {LEAST} to {MOST}")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self, E> {
        match u32::try_from(number) {
            Ok(number) if (LEAST..=MOST).contains(&number) => Ok(Self(number)),
            _ => Err(E::invalid_value(Unexpected::Signed(number), &self)),
        }
    }
}

/// An address to listen on, which is written as `HOST:PORT` or as a bare port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endpoint {
    pub host: Option<IpAddr>,
    pub port: u16,
}

impl Endpoint {
    pub fn address(self) -> SocketAddr {
        SocketAddr::new(self.host.unwrap_or(Ipv6Addr::UNSPECIFIED.into()), self.port)
    }
}

impl FromStr for Endpoint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse() {
            return Ok(Self { host: None, port });
        }
        // `localhost` is both 127.0.0.1 and ::1, and more clients try the first.
        let found = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
        let Some(address) = found else {
            return Err(
                "expected a port from 0 to 65535, or HOST:PORT as in 127.0.0.1:4000 or [::1]:4000"
                    .into(),
            );
        };
        Ok(Self { host: Some(address.ip()), port: address.port() })
    }
}

/// The setting for the web port or the SSH port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtraPort {
    /// The web port is the next after the telnet port that browsers will open. The SSH port is two
    /// above the telnet port.
    Auto,
    Off,
    At(Endpoint),
}

impl FromStr for ExtraPort {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::Auto),
            "off" => Ok(Self::Off),
            other => other.parse().map(Self::At).map_err(|why| format!("{why}, or off, or auto")),
        }
    }
}

/// Reads an address. A bare port may be written without quotes.
pub fn address<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr<Err = String>,
{
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a port, or an address in quotes")]
    enum Written {
        Port(i64),
        Text(String),
    }
    let text = match Written::deserialize(deserializer)? {
        Written::Port(port) => port.to_string(),
        Written::Text(text) => text,
    };
    text.parse().map_err(D::Error::custom)
}

/// Reads a port that is only ever on loopback. `None` means off, and 0 any free port.
pub fn local_port<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u16>, D::Error> {
    match address(deserializer) {
        Ok(ExtraPort::Off) => Ok(None),
        Ok(ExtraPort::Auto) => Ok(Some(0)),
        Ok(ExtraPort::At(Endpoint { host: None, port })) => Ok(Some(port)),
        _ => Err(D::Error::custom(
            "expected a bare port, or off, or auto; it is always on 127.0.0.1",
        )),
    }
}

/// Reads the address of a page, or an empty string.
pub fn web_address<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let url = String::deserialize(deserializer)?.trim().to_owned();
    let rest = url.strip_prefix("http://").or(url.strip_prefix("https://"));
    let is_plain = |rest: &str| !rest.is_empty() && !rest.contains([' ', '?', '#']);
    if url.is_empty() || rest.is_some_and(is_plain) {
        return Ok(url);
    }
    Err(D::Error::custom("expected an address such as https://example.org/, with no ? or #"))
}
