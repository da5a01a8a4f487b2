//! Counts every connection and login that is refused, and logs a few, so that a flood cannot fill
//! the log.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tracing::warn;

use crate::messages::{CloseReason, Refusal};
use crate::metrics::Metrics;
use crate::model::names::Name;
use crate::tools::RateLimiter;

/// Counts refusals in the metrics, and limits how often they are logged. The server has one, in
/// `Services`, which is told whenever a client is turned away.
pub struct RefusalLog {
    metrics: Arc<Metrics>,
    lines: Mutex<RateLimiter>,
    login_lines: Mutex<RateLimiter>,
}

impl RefusalLog {
    pub fn new(metrics: Arc<Metrics>) -> Self {
        Self {
            metrics,
            lines: Mutex::new(RateLimiter::new(3, Duration::from_secs(10))),
            // There is room for a whole class that mistypes its passwords at once.
            login_lines: Mutex::new(RateLimiter::new(60, Duration::from_secs(2))),
        }
    }

    pub fn note(&self, address: IpAddr, why: CloseReason) {
        if let Some(so_far) = self.count(why.word()) {
            warn!(%address, reason = why.word(), so_far, "refused a connection");
        }
    }

    /// Counts a refused login. Pass a name only if somebody has it, since any other may be a
    /// password. Without one, nothing is logged.
    pub fn note_login(&self, name: Option<&Name>, address: IpAddr, refusal: &Refusal) {
        let Some(reason) = refusal.login_reason() else { return };
        self.metrics.refused_logins.get_or_create(&[("reason", reason)]).inc();
        if let Some(name) = name
            && self.login_lines.lock().take(Instant::now())
        {
            warn!(%name, %address, reason, "refused a login");
        }
    }

    /// Logs a wrong password that was given to `register`, which is no login.
    pub fn note_wrong_old_password(&self, name: &Name, address: IpAddr) {
        if self.login_lines.lock().take(Instant::now()) {
            warn!(%name, %address, reason = "wrong_password", "refused a change of password");
        }
    }

    /// Counts a refusal. Returns the count for its reason, if the log has room for a line about it.
    pub fn count(&self, reason: &'static str) -> Option<u64> {
        let before = self.metrics.refusals.get_or_create(&[("reason", reason)]).inc();
        let may_log = self.lines.lock().take(Instant::now());
        may_log.then_some(before + 1)
    }
}
