//! How fast a name, and an address, may talk. Reconnecting resets neither.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::model::{Name, RateLimiter};

const FOR_A_NAME: RateLimiter = RateLimiter::new(8, Duration::from_secs(1));
/// Enough for a class behind one router. Loopback is exempt.
const FOR_AN_ADDRESS: RateLimiter = RateLimiter::new(40, Duration::from_millis(200));

/// Holds only those who spoke in the last few seconds, provided that it is cleaned up.
#[derive(Default)]
pub struct ChatLimits {
    names: HashMap<Name, RateLimiter>,
    addresses: HashMap<IpAddr, RateLimiter>,
}

impl ChatLimits {
    pub fn allows(&mut self, name: &Name, address: IpAddr, now: Instant) -> bool {
        self.names.entry(name.clone()).or_insert(FOR_A_NAME).take(now)
            && (address.is_loopback()
                || self.addresses.entry(address).or_insert(FOR_AN_ADDRESS).take(now))
    }

    pub fn clean_up(&mut self, now: Instant) {
        self.names.retain(|_, rate_limiter| !rate_limiter.is_idle(now));
        self.addresses.retain(|_, rate_limiter| !rate_limiter.is_idle(now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_names_do_not_buy_an_address_more_lines_and_silence_is_forgotten() {
        let (mut chat_limits, now) = (ChatLimits::default(), Instant::now());
        let address = IpAddr::from([203, 0, 113, 1]);
        let speaks =
            |number: &u32| chat_limits.allows(&format!("p{number}").parse().unwrap(), address, now);
        assert_eq!((0..100).filter(speaks).count(), 40);
        chat_limits.clean_up(now + Duration::from_secs(8));
        assert!(chat_limits.names.is_empty() && chat_limits.addresses.is_empty());
    }
}
