//! How fast a name or an address may do things. Reconnecting resets nothing.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::model::names::Name;
use crate::tools::RateLimiter;

const CHAT_OF_A_NAME: RateLimiter = RateLimiter::new(8, Duration::from_secs(1));
/// This is enough for a class behind one router.
const CHAT_OF_AN_ADDRESS: RateLimiter = RateLimiter::new(40, Duration::from_millis(200));
/// These two allow a school behind one router, or a few full runs of `yore bench`.
const LOGINS: RateLimiter = RateLimiter::new(5000, Duration::from_millis(200));
const NEW_NAMES: RateLimiter = RateLimiter::new(5000, Duration::from_secs(10));
/// Each table holds at most this many entries. When it is full, a new one replaces any other.
const MAX_ENTRIES: usize = 65_536;

/// The rate limits that the hub applies to chat, logins and new names. After `clean_up`, it holds
/// only those who have used part of a limit. The limits on addresses do not apply to loopback.
#[derive(Default)]
pub struct Limits {
    chat_of_names: HashMap<Name, RateLimiter>,
    chat_of_addresses: HashMap<IpAddr, RateLimiter>,
    logins: HashMap<IpAddr, RateLimiter>,
    new_names: HashMap<IpAddr, RateLimiter>,
}

impl Limits {
    pub fn allow_chat(&mut self, name: &Name, address: IpAddr, now: Instant) -> bool {
        if !take(&mut self.chat_of_names, name.clone(), CHAT_OF_A_NAME, now) {
            return false;
        }
        address.is_loopback() || take(&mut self.chat_of_addresses, address, CHAT_OF_AN_ADDRESS, now)
    }

    pub fn allow_login(&mut self, address: IpAddr, now: Instant) -> bool {
        address.is_loopback() || take(&mut self.logins, address, LOGINS, now)
    }

    pub fn allow_new_name(&mut self, address: IpAddr, now: Instant) -> bool {
        address.is_loopback() || take(&mut self.new_names, address, NEW_NAMES, now)
    }

    pub fn clean_up(&mut self, now: Instant) {
        self.chat_of_names.retain(|_, limiter| !limiter.is_idle(now));
        for table in [&mut self.chat_of_addresses, &mut self.logins, &mut self.new_names] {
            table.retain(|_, limiter| !limiter.is_idle(now));
        }
    }
}

fn take<K: Hash + Eq>(
    table: &mut HashMap<K, RateLimiter>,
    key: K,
    fresh: RateLimiter,
    now: Instant,
) -> bool {
    if table.len() >= MAX_ENTRIES && !table.contains_key(&key) {
        // This removes one entry, whichever comes first.
        table.extract_if(|_, _| true).next();
    }
    table.entry(key).or_insert(fresh).take(now)
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    /// This address is only a key in a table. Nothing connects to it.
    const LAN: IpAddr = IpAddr::V4(Ipv4Addr::new(203, 0, 113, 1));

    #[test]
    fn new_names_do_not_buy_an_address_more_lines_and_silence_is_forgotten() {
        let (mut limits, now) = (Limits::default(), Instant::now());
        let speaks =
            |number: &u32| limits.allow_chat(&format!("p{number}").parse().unwrap(), LAN, now);
        assert_eq!((0..100).filter(speaks).count(), 40);
        limits.clean_up(now + Duration::from_secs(8));
        assert!(limits.chat_of_names.is_empty() && limits.chat_of_addresses.is_empty());
    }

    #[test]
    fn logins_and_new_names_are_limited_for_each_address_but_loopback() {
        let now = Instant::now();
        for (allow, in_a_minute) in
            [(Limits::allow_login as fn(&mut _, _, _) -> _, 300), (Limits::allow_new_name, 6)]
        {
            let mut limits = Limits::default();
            let mut allowed =
                |address, at| (0..6000).filter(|_| allow(&mut limits, address, at)).count();
            assert_eq!([allowed(LAN, now), allowed(Ipv4Addr::LOCALHOST.into(), now)], [5000, 6000]);
            assert_eq!(allowed(LAN, now + Duration::from_secs(60)), in_a_minute);
        }
    }
}
