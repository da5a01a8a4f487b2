//! A rate limit that allows a burst.

use std::time::{Duration, Instant};

/// Limits how often something may happen, such as a line in the log. The caller passes in the time,
/// and calls `take` before each attempt.
#[derive(Debug)]
pub struct RateLimiter {
    burst: u32,
    interval: Duration,
    /// The time when the whole burst will be available again.
    refilled_at: Option<Instant>,
}

impl RateLimiter {
    /// Allows `burst` at once, and one more for each `interval` that passes.
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, refilled_at: None }
    }

    /// Whether the whole burst is available, as in a new limiter.
    pub fn is_idle(&self, now: Instant) -> bool {
        self.refilled_at.is_none_or(|refilled_at| refilled_at <= now)
    }

    /// Returns whether one more is allowed now, and counts it if so.
    pub fn take(&mut self, now: Instant) -> bool {
        let refilled_at =
            self.refilled_at.map_or(now, |refilled_at| refilled_at.max(now)) + self.interval;
        let allowed = refilled_at <= now + self.interval * self.burst;
        if allowed {
            self.refilled_at = Some(refilled_at);
        }
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_earned_back_over_time_and_never_exceeded() {
        let start = Instant::now();
        let mut rate_limiter = RateLimiter::new(3, Duration::from_secs(2));
        let mut taken_at = |seconds| {
            (0..10).filter(|_| rate_limiter.take(start + Duration::from_secs(seconds))).count()
        };
        assert_eq!([0, 1, 2, 6, 600].map(&mut taken_at), [3, 0, 1, 2, 3]);
    }
}
