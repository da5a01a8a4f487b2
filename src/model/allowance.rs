//! A rate limit that allows a burst.

use std::time::{Duration, Instant};

#[derive(Debug)]
pub struct Allowance {
    burst: u32,
    interval: Duration,
    /// When all that has been taken will have been earned back.
    repaid: Option<Instant>,
}

impl Allowance {
    /// Allows `burst` at once, and one more for each `interval` that passes.
    pub const fn new(burst: u32, interval: Duration) -> Self {
        Self { burst, interval, repaid: None }
    }

    pub fn is_whole(&self, now: Instant) -> bool {
        self.repaid.is_none_or(|repaid| repaid <= now)
    }

    pub fn take(&mut self, now: Instant) -> bool {
        let repaid = self.repaid.map_or(now, |repaid| repaid.max(now)) + self.interval;
        let allowed = repaid <= now + self.interval * self.burst;
        if allowed {
            self.repaid = Some(repaid);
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
        let mut allowance = Allowance::new(3, Duration::from_secs(2));
        let mut taken_at = |seconds| {
            (0..10).filter(|_| allowance.take(start + Duration::from_secs(seconds))).count()
        };
        assert_eq!([0, 1, 2, 6, 600].map(&mut taken_at), [3, 0, 1, 2, 3]);
    }
}
