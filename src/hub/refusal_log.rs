//! Counts every connection that is turned away, and logs a few, so that a flood cannot fill the log.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tracing::warn;

use crate::metrics::Metrics;
use crate::model::{CloseReason, RateLimiter};

/// Counts refusals in the metrics, and limits how often they are logged. The server has one, in
/// `Services`, which is told whenever a client is turned away.
pub struct RefusalLog {
    metrics: Arc<Metrics>,
    lines: Mutex<RateLimiter>,
}

impl RefusalLog {
    pub fn new(metrics: Arc<Metrics>) -> Self {
        Self { metrics, lines: Mutex::new(RateLimiter::new(3, Duration::from_secs(10))) }
    }

    pub fn note(&self, address: IpAddr, why: CloseReason) {
        if let Some(so_far) = self.count(why.word()) {
            warn!(%address, reason = why.word(), so_far, "refused a connection");
        }
    }

    /// Returns the count for this reason, if the log has room for a line about it.
    pub fn count(&self, reason: &'static str) -> Option<u64> {
        let so_far = self.metrics.refusals.get_or_create(&[("reason", reason)]).inc() + 1;
        self.lines.lock().take(Instant::now()).then_some(so_far)
    }
}
