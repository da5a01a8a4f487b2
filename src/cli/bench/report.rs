//! What a run counts, and how it is printed.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{fmt, io};

use hdrhistogram::Histogram;
use serde::Serialize;

use super::Run;
use super::client::ClientError;
use super::observation::Observation;

const MAX_MICROS: u64 = 3_600_000_000;

/// The running totals that all clients add to. The `Report` is made from them at the end.
pub struct Tally {
    pub commands: u64,
    games: u64,
    wins: u64,
    bytes: u64,
    errors: BTreeMap<ClientError, u64>,
    micros: Histogram<u64>,
}

impl Tally {
    pub fn new() -> io::Result<Self> {
        let micros = Histogram::new_with_max(MAX_MICROS, 3).map_err(io::Error::other)?;
        Ok(Self { commands: 0, games: 0, wins: 0, bytes: 0, errors: BTreeMap::new(), micros })
    }

    pub fn count_reply(&mut self, latency: Duration, bytes: usize, observation: &Observation) {
        self.commands += 1;
        self.bytes += bytes as u64;
        self.micros.saturating_record(latency.as_micros() as u64);
        if let Observation::Lobby(Some(won)) = observation {
            self.games += 1;
            self.wins += u64::from(*won);
        }
    }

    pub fn count_error(&mut self, error: ClientError) {
        *self.errors.entry(error).or_default() += 1;
    }

    /// Returns advice about the most common error, if there were any errors.
    pub fn advice(&self) -> Option<&'static str> {
        self.errors.iter().max_by_key(|(_, count)| *count).map(|(error, _)| error.advice())
    }
}

#[derive(Serialize)]
pub struct Report {
    clients: u32,
    connected: usize,
    name_prefix: String,
    connect_secs: f64,
    duration_secs: f64,
    commands: u64,
    commands_per_sec: f64,
    reply_bytes: u64,
    games: u64,
    wins: u64,
    latency_ms: Latency,
    errors: u64,
    errors_by_kind: BTreeMap<ClientError, u64>,
}

#[derive(Serialize)]
struct Latency {
    p50: f64,
    p90: f64,
    p99: f64,
    max: f64,
}

impl Report {
    pub fn new(run: &Run, connected: usize, connecting: Duration, playing: Duration) -> Self {
        let tally = run.tally.lock();
        let ms = |quantile| tally.micros.value_at_quantile(quantile) as f64 / 1000.0;
        Self {
            clients: run.options.clients,
            connected,
            name_prefix: run.name_prefix.clone(),
            connect_secs: connecting.as_secs_f64(),
            duration_secs: playing.as_secs_f64(),
            commands: tally.commands,
            commands_per_sec: tally.commands as f64 / playing.as_secs_f64().max(1e-6),
            reply_bytes: tally.bytes,
            games: tally.games,
            wins: tally.wins,
            latency_ms: Latency { p50: ms(0.5), p90: ms(0.9), p99: ms(0.99), max: ms(1.0) },
            errors: tally.errors.values().sum(),
            errors_by_kind: tally.errors.clone(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { clients, connected, connect_secs, name_prefix, .. } = self;
        writeln!(
            f,
            "clients   {connected} of {clients} connected in {connect_secs:.2} s, as {name_prefix}N"
        )?;
        let Self { commands, duration_secs, commands_per_sec, games, wins, .. } = self;
        writeln!(
            f,
            "commands  {commands} in {duration_secs:.1} s: {commands_per_sec:.0} a second"
        )?;
        writeln!(f, "games     {games} finished, {wins} won")?;
        let Latency { p50, p90, p99, max } = self.latency_ms;
        writeln!(
            f,
            "latency   p50 {p50:.2} ms, p90 {p90:.2} ms, p99 {p99:.2} ms, max {max:.2} ms"
        )?;
        writeln!(f, "errors    {}", self.errors)?;
        self.errors_by_kind
            .iter()
            .try_for_each(|(error, count)| writeln!(f, "  {error:?}: {count}"))
    }
}
