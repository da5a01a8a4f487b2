//! What all connections share.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use tracing::warn;

use crate::auth::Auth;
use crate::hub::{ConnectionPermit, Hub};
use crate::metrics::Metrics;
use crate::model::{CloseReason, DailyPlan, FairQueue, RateLimiter};
use crate::store::Store;

/// One for the whole server. Each connection holds it in an `Arc`.
pub struct Services {
    pub store: Store,
    pub hub: Hub,
    pub auth: Auth,
    pub metrics: Arc<Metrics>,
    pub clock: Clock,
    pub timeouts: Timeouts,
    pub daily: DailyPlan,
    /// The message of the day, cleaned.
    pub motd: Arc<str>,
    /// Those who wait to have a long game played through.
    pub long_replays: FairQueue,
    pub refusal_log: RefusalLog,
}

impl Services {
    pub fn admit(&self, address: IpAddr) -> Result<ConnectionPermit, CloseReason> {
        let permit = self.hub.admit(address).inspect_err(|&why| self.note_refusal(address, why))?;
        self.metrics.accepted.inc();
        Ok(permit)
    }

    pub fn note_refusal(&self, address: IpAddr, why: CloseReason) {
        let so_far = self.metrics.refusals.get_or_create(&[("reason", why.word())]).inc() + 1;
        if self.refusal_log.0.lock().take(Instant::now()) {
            warn!(%address, reason = why.word(), so_far, "refused a connection");
        }
    }
}

/// How long a connection may take to log in, stay idle, and leave its output unread.
#[derive(Clone, Copy, Debug)]
pub struct Timeouts {
    pub login: Duration,
    pub idle: Duration,
    pub write: Duration,
}

/// Keeps a flood of refusals from flooding the log.
pub struct RefusalLog(Mutex<RateLimiter>);

impl Default for RefusalLog {
    fn default() -> Self {
        Self(Mutex::new(RateLimiter::new(3, Duration::from_secs(10))))
    }
}

/// The calendar, in the host's time zone.
pub struct Clock {
    source: Box<dyn Fn() -> SystemTime + Send + Sync>,
    zone: TimeZone,
}

impl Clock {
    pub fn new(source: impl Fn() -> SystemTime + Send + Sync + 'static) -> Self {
        let zone = TimeZone::try_system().unwrap_or_else(|cause| {
            warn!("Days follow UTC, since the time zone is unknown; check TZ. {cause}");
            TimeZone::UTC
        });
        Self { source: Box::new(source), zone }
    }

    pub fn now(&self) -> Timestamp {
        (self.source)().try_into().unwrap_or_default()
    }

    pub fn today(&self) -> Date {
        self.zone.to_datetime(self.now()).date()
    }
}
