//! The report at the end of a run, as JSON or as text with bar charts.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;

use super::Run;
use super::client_error::ClientError;
use super::tally::{Tenth, milliseconds};

const LONGEST_BAR: f64 = 40.0;

/// The figures of a finished run. Its fields are the keys of `--format json`, and `Display` gives
/// the text.
#[derive(Serialize)]
pub struct Report {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    interrupted: bool,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ramp: Vec<RampStep>,
    #[serde(skip)]
    spread: Vec<Band>,
}

/// One bar in the chart of latencies.
struct Band {
    /// Its replies took less than this, and too long for the band before.
    limit_ms: f64,
    replies: u64,
}

#[derive(Serialize)]
struct RampStep {
    clients: u32,
    p99_ms: f64,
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
        let latencies = tally.latencies();
        let ms = |quantile| milliseconds(&latencies, quantile);
        let ramp = if run.options.ramp.is_some() { ramp_steps(&tally.tenths) } else { Vec::new() };
        Self {
            interrupted: run.is_interrupted(),
            clients: run.options.clients,
            connected,
            name_prefix: run.name_prefix.clone(),
            connect_secs: connecting.as_secs_f64(),
            duration_secs: playing.as_secs_f64(),
            commands: tally.replies,
            commands_per_sec: tally.replies as f64 / playing.as_secs_f64().max(1e-6),
            reply_bytes: tally.bytes,
            games: tally.games,
            wins: tally.wins,
            latency_ms: Latency { p50: ms(0.5), p90: ms(0.9), p99: ms(0.99), max: ms(1.0) },
            errors: tally.errors.values().sum(),
            errors_by_kind: tally.errors.clone(),
            ramp,
            spread: spread(&latencies),
        }
    }

    pub fn p99(&self) -> f64 {
        self.latency_ms.p99
    }
}

fn ramp_steps(tenths: &[Tenth]) -> Vec<RampStep> {
    let mut steps = Vec::new();
    for Tenth { clients, latencies } in tenths {
        if !latencies.is_empty() {
            steps.push(RampStep { clients: *clients, p99_ms: milliseconds(latencies, 0.99) });
        }
    }
    steps
}

/// Counts the replies in bands, each with twice the limit of the one before. Empty bands at the
/// start are left out.
fn spread(latencies: &Histogram<u64>) -> Vec<Band> {
    let bands = latencies.iter_log(125, 2.0).map(|step| Band {
        limit_ms: (step.value_iterated_to() + 1) as f64 / 1000.0,
        replies: step.count_since_last_iteration(),
    });
    bands.skip_while(|band| band.replies == 0).collect()
}

/// Any value above 0 gets some bar, so that a rare slow reply shows.
fn bar(value: f64, most: f64) -> String {
    "#".repeat((LONGEST_BAR * value / most).ceil() as usize)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.interrupted {
            writeln!(f, "INTERRUPTED before its end")?;
        }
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
        for (error, count) in &self.errors_by_kind {
            writeln!(f, "  {error:?}: {count}")?;
        }
        if let Some(most) = self.spread.iter().map(|band| band.replies).max() {
            writeln!(f, "\n   under (ms)   replies")?;
            for &Band { limit_ms, replies } in &self.spread {
                writeln!(f, "{limit_ms:>13} {replies:>9}  {}", bar(replies as f64, most as f64))?;
            }
        }
        if let Some(most) = self.ramp.iter().map(|step| step.p99_ms).reduce(f64::max) {
            writeln!(f, "\n      clients  p99 (ms)")?;
            for &RampStep { clients, p99_ms } in &self.ramp {
                writeln!(f, "{clients:>13} {p99_ms:>9.2}  {}", bar(p99_ms, most))?;
            }
        }
        Ok(())
    }
}
