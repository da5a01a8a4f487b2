//! Ways to share out time: taking turns, and limiting a rate.

mod fair_queue;
mod rate_limiter;

pub use fair_queue::FairQueue;
pub use rate_limiter::RateLimiter;
