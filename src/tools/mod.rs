//! General tools that know nothing of Yore's games or players.

mod clock;
mod fair_queue;
mod line;
mod rate_limiter;

pub use clock::{Clock, Now};
pub use fair_queue::FairQueue;
pub use line::{Line, MAX_LINE_BYTES};
pub use rate_limiter::RateLimiter;
