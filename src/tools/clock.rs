//! The server's source of time.

use std::sync::Arc;
use std::time::SystemTime;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use tracing::warn;

type Source = Arc<dyn Fn() -> SystemTime + Send + Sync>;

/// One moment, as both the steady clock and the machine's own clock give it.
#[derive(Clone, Copy, Debug)]
pub struct Now {
    /// The time as it would be if nobody had changed the machine's clock since the server started.
    pub steady: Timestamp,
    /// The time as the machine has it.
    pub date: Timestamp,
    /// The day that `date` falls on, in the host's time zone.
    pub day: Date,
}

/// Tells both the machine's time, which the host can change, and a steady time, which never jumps.
/// Everything that dates a result or runs a contest reads this clock.
#[derive(Clone)]
pub struct Clock {
    date: Source,
    steady: Source,
    zone: TimeZone,
}

impl Clock {
    pub fn system() -> Self {
        let started = SystemTime::now();
        let since = std::time::Instant::now();
        Self::new(SystemTime::now, move || started + since.elapsed())
    }

    pub fn new(
        date: impl Fn() -> SystemTime + Send + Sync + 'static,
        steady: impl Fn() -> SystemTime + Send + Sync + 'static,
    ) -> Self {
        let zone = TimeZone::try_system().unwrap_or_else(|cause| {
            warn!("Days follow UTC, since the time zone is unknown; check TZ. {cause}");
            TimeZone::UTC
        });
        Self { date: Arc::new(date), steady: Arc::new(steady), zone }
    }

    pub fn now(&self) -> Timestamp {
        (self.date)().try_into().unwrap_or_default()
    }

    pub fn read(&self) -> Now {
        let steady = (self.steady)().try_into().unwrap_or_default();
        let date = self.now();
        Now { steady, date, day: self.zone.to_datetime(date).date() }
    }

    pub fn zone_name(&self) -> &str {
        self.zone.iana_name().unwrap_or("as TZ or the system has it")
    }

    /// Returns a moment as the host's clock shows it.
    pub fn local(&self, time: Timestamp) -> DateTime {
        self.zone.to_datetime(time)
    }

    pub fn today(&self) -> Date {
        self.zone.to_datetime(self.now()).date()
    }
}

impl std::fmt::Debug for Clock {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.read().fmt(f)
    }
}

/// A clock is equal only to its own clones.
impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.date, &other.date)
    }
}
