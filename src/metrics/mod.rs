//! The figures behind `/metrics`. No label is ever a player's name.

#[cfg(target_os = "linux")]
mod process;

use std::time::Duration;

use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use strum::VariantArray;

use crate::game::{Cause, Kind};
use crate::messages::{CloseReason, Refusal};
use crate::model::play::Mode;

/// These are the reasons for which a client can be turned away.
const REFUSALS: [&str; 6] =
    ["full", "address_full", "banned", "shutdown", "origin", "ssh_algorithms"];

type Counters<const LABELS: usize> = Family<[(&'static str, &'static str); LABELS], Counter>;

/// The server's Prometheus counters and gauges. Connections, sessions and the store update one
/// shared copy, and the web server sends `to_text` in answer to `/metrics`.
pub struct Metrics {
    registry: Registry,
    pub connections: Gauge,
    pub accepted: Counter,
    pub players: Gauge,
    pub tasks: Gauge,
    pub refusals: Counters<1>,
    pub refused_logins: Counters<1>,
    hangups: Counters<1>,
    commands: Counter,
    command_seconds: Histogram,
    games: Vec<GameCounter>,
    pub dropped_notices: Counter,
    pub store_queue: Gauge,
    pub store_commit_seconds: Histogram,
    pub store_failures: Counter,
    pub last_backup: Gauge,
}

/// The counter for one game, mode and outcome. Keeping it saves hashing its labels each time.
struct GameCounter {
    labels: [&'static str; 3],
    counter: Counter,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::default();
        #[cfg(target_os = "linux")]
        registry.register_collector(Box::new(process::Process));
        let yore = registry.sub_registry_with_prefix("yore");
        let commits = Histogram::new(exponential_buckets(0.000_25, 2.0, 14));
        yore.register("store_commit_seconds", "Time that a commit takes", commits.clone());
        let commands = Histogram::new(exponential_buckets(0.000_025, 2.0, 18));
        yore.register(
            "command_seconds",
            "Time from a line's arrival to its reply",
            commands.clone(),
        );
        let metrics = Self {
            connections: add(yore, "connections", "Telnet, SSH and WebSocket connections open now"),
            accepted: add(yore, "accepted_connections", "Connections let in"),
            players: add(yore, "players", "Players logged in now"),
            tasks: add(yore, "tasks", "Tasks alive in the runtime"),
            refusals: add(yore, "refusals", "Connections turned away, by reason"),
            refused_logins: add(yore, "refused_logins", "Logins refused, by reason"),
            hangups: add(yore, "hangups", "Connections that the server ended, by reason"),
            commands: add(yore, "commands", "Input lines answered"),
            command_seconds: commands,
            games: each_game(&add(yore, "games", "Games finished, by game, mode and outcome")),
            dropped_notices: add(
                yore,
                "dropped_notices",
                "Notices lost by listeners who fell behind",
            ),
            store_queue: add(yore, "store_queue", "Saves and results waiting to be written"),
            store_commit_seconds: commits,
            store_failures: add(yore, "store_failures", "Database reads and writes that failed"),
            last_backup: add(
                yore,
                "last_backup_timestamp_seconds",
                "Time of the last daily backup",
            ),
            registry,
        };
        metrics.start_labels_at_zero();
        metrics
    }

    /// Prometheus would miss the first increase of a counter that it had not seen at zero.
    fn start_labels_at_zero(&self) {
        for reason in REFUSALS {
            let _ = self.refusals.get_or_create(&[("reason", reason)]);
        }
        for reason in Refusal::LOGIN_REASONS {
            let _ = self.refused_logins.get_or_create(&[("reason", reason)]);
        }
        for reason in CloseReason::VARIANTS {
            let _ = self.hangups.get_or_create(&[("reason", reason.word())]);
        }
    }

    pub fn count_command(&self, took: Duration) {
        self.commands.inc();
        self.command_seconds.observe(took.as_secs_f64());
    }

    pub fn count_game(&self, kind: Kind, mode: Mode, cause: Cause) {
        let labels = [kind.word(), mode.word(), cause.outcome()];
        if let Some(game) = self.games.iter().find(|game| game.labels == labels) {
            game.counter.inc();
        }
    }

    pub fn count_hang_up(&self, reason: &'static str) {
        self.hangups.get_or_create(&[("reason", reason)]).inc();
    }

    pub fn to_text(&self) -> String {
        let mut out = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_text::encode(&mut out, &self.registry);
        out
    }
}

fn each_game(family: &Counters<3>) -> Vec<GameCounter> {
    let mut counters = Vec::new();
    for game in Kind::VARIANTS.iter().map(|kind| kind.word()) {
        for mode in Mode::WORDS {
            for outcome in ["won", "lost"] {
                let labels = [("game", game), ("mode", mode), ("outcome", outcome)];
                let counter = family.get_or_create_owned(&labels);
                counters.push(GameCounter { labels: [game, mode, outcome], counter });
            }
        }
    }
    counters
}

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}
