//! The load tester's flags.

use std::net::{SocketAddr, ToSocketAddrs};
use std::time::Duration;

#[derive(Clone, clap::Args)]
pub struct Options {
    /// The server's telnet port, as HOST:PORT
    #[arg(value_name = "ADDR", default_value = "127.0.0.1:4000", value_parser = resolve)]
    pub(super) address: SocketAddr,
    /// How many clients play at once
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(super) clients: u32,
    /// How long they play, once all are connected
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = seconds)]
    pub(super) duration: Duration,
    /// Add the clients evenly over this time, and report the p99 at each tenth of them
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub(super) ramp: Option<Duration>,
    /// What they play
    #[arg(long, value_enum, default_value_t = Games::Both)]
    pub(super) game: Games,
    /// The time between one client's commands; with 0, each follows the last reply
    #[arg(long, value_name = "MS", default_value_t = 0)]
    pub(super) think: u32,
    /// How many of the clients also say a line a second; all of them then have notices on
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "screens")]
    pub(super) talkers: u32,
    /// Exit with 1 if the p99 of the whole run is above this
    #[arg(long, value_name = "MS", value_parser = milliseconds)]
    pub(super) max_p99: Option<f64>,
    /// Play ranked games, which are stored, under names that start with bot
    #[arg(long)]
    pub(super) ranked: bool,
    /// Read the text screens, as a person's client would, and not JSON
    #[arg(long, conflicts_with = "ranked")]
    pub(super) screens: bool,
    /// The join code, if the server has one
    #[arg(long, value_name = "WORD")]
    pub(super) code: Option<String>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub(super) format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Games {
    Lair,
    Quest,
    Both,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

fn resolve(text: &str) -> Result<SocketAddr, &'static str> {
    let found = match text.parse::<u16>() {
        Ok(port) => ("127.0.0.1", port).to_socket_addrs(),
        Err(_) => text.to_socket_addrs(),
    };
    let best = found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    best.ok_or("expected HOST:PORT, as in 127.0.0.1:4000")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds above 0")
}

fn milliseconds(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("expected a number of milliseconds, such as 20 or 0.5")
}
