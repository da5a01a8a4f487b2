//! What the clients of a run count.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use hdrhistogram::Histogram;
use tokio::time::Instant;

use super::client_error::ClientError;
use super::observation::Observation;

const MAX_MICROS: u64 = 3_600_000_000;

/// The running totals that all clients add to. The line for each second and the `Report` are made
/// from them. Latencies are in microseconds.
pub struct Tally {
    wanted_clients: u32,
    /// Counts the clients that have logged in.
    joined: u32,
    /// Counts those of them that have since failed.
    lost: u32,
    pub replies: u64,
    pub games: u64,
    pub wins: u64,
    pub bytes: u64,
    pub errors: BTreeMap<ClientError, u64>,
    pub tenths: Vec<Tenth>,
    this_second: Histogram<u64>,
    /// For each client that is waiting for a reply, holds when its command was due.
    pub waiting: Vec<Option<Instant>>,
}

/// The latencies that were counted while one tenth of the wanted clients was joining, and until the
/// next began to. A ramp's report has a line for each.
#[derive(Clone)]
pub struct Tenth {
    /// This many clients had joined when its last latency was counted.
    pub clients: u32,
    pub latencies: Histogram<u64>,
}

impl Tally {
    pub fn new(wanted_clients: u32) -> io::Result<Self> {
        let this_second = Histogram::new_with_max(MAX_MICROS, 3).map_err(io::Error::other)?;
        Ok(Self {
            wanted_clients,
            joined: 0,
            lost: 0,
            replies: 0,
            games: 0,
            wins: 0,
            bytes: 0,
            errors: BTreeMap::new(),
            tenths: vec![Tenth { clients: 0, latencies: this_second.clone() }; 10],
            this_second,
            waiting: vec![None; wanted_clients as usize],
        })
    }

    pub fn count_client(&mut self) {
        self.joined += 1;
    }

    /// Counts how long a command took, or how long it had waited when the tester gave up on it.
    pub fn count_latency(&mut self, latency: Duration) {
        let index = (10 * self.joined).saturating_sub(1) / self.wanted_clients;
        let tenth = &mut self.tenths[index as usize];
        tenth.clients = self.joined;
        tenth.latencies.saturating_record(latency.as_micros() as u64);
    }

    /// Counts the commands that are still waiting as the run ends.
    pub fn count_unanswered(&mut self) {
        let waiting: Vec<Instant> = self.waiting.iter_mut().filter_map(Option::take).collect();
        for due in waiting {
            self.count_latency(due.elapsed());
        }
    }

    pub fn count_reply(&mut self, latency: Duration, bytes: usize, observation: &Observation) {
        self.count_latency(latency);
        self.this_second.saturating_record(latency.as_micros() as u64);
        self.replies += 1;
        self.bytes += bytes as u64;
        if let Observation::Lobby { won: Some(won) } = observation {
            self.games += 1;
            self.wins += u64::from(*won);
        }
    }

    pub fn count_error(&mut self, error: ClientError) {
        *self.errors.entry(error).or_default() += 1;
    }

    /// Counts an error that has ended the play of a client who was in.
    pub fn count_loss(&mut self, error: ClientError) {
        self.lost += 1;
        self.count_error(error);
    }

    /// Describes the second that has just passed, and starts the next.
    pub fn end_second(&mut self) -> String {
        let clients = self.joined - self.lost;
        let commands = self.this_second.len();
        // A stall must show in its own second, although no reply has ended it yet.
        for due in self.waiting.iter().flatten() {
            self.this_second.saturating_record(due.elapsed().as_micros() as u64);
        }
        let p99 = match self.this_second.len() {
            0 => "none".into(),
            _ => format!("{:.2} ms", milliseconds(&self.this_second, 0.99)),
        };
        self.this_second.reset();
        let errors: u64 = self.errors.values().sum();
        format!("clients {clients:<6} commands {commands:<7} p99 {p99:<11} errors {errors}")
    }

    /// Returns the latencies of the whole run.
    pub fn latencies(&self) -> Histogram<u64> {
        let mut all = Histogram::new_from(&self.this_second);
        for tenth in &self.tenths {
            all += &tenth.latencies;
        }
        all
    }

    /// Returns advice about the most common error, if there were any errors.
    pub fn advice(&self) -> Option<&'static str> {
        let (most_common, _) = self.errors.iter().max_by_key(|(_, count)| *count)?;
        Some(most_common.advice())
    }
}

pub fn milliseconds(latencies: &Histogram<u64>, quantile: f64) -> f64 {
    latencies.value_at_quantile(quantile) as f64 / 1000.0
}
