//! The date and time, as the host's machine has them.

use std::time::SystemTime;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use tracing::warn;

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

    pub fn zone_name(&self) -> &str {
        self.zone.iana_name().unwrap_or("as TZ or the system has it")
    }

    pub fn today(&self) -> Date {
        self.zone.to_datetime(self.now()).date()
    }
}
