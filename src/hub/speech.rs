//! How fast a name, and an address, may talk. Reconnecting resets neither.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use crate::model::{Allowance, Name};

const FOR_A_NAME: Allowance = Allowance::new(8, Duration::from_secs(1));
/// Enough for a class behind one router. Loopback is exempt.
const FOR_AN_ADDRESS: Allowance = Allowance::new(40, Duration::from_millis(200));

/// Holds only those who spoke in the last few seconds, provided that it is tidied.
#[derive(Default)]
pub struct Speech {
    names: HashMap<Name, Allowance>,
    addresses: HashMap<IpAddr, Allowance>,
}

impl Speech {
    pub fn allows(&mut self, name: &Name, address: IpAddr, now: Instant) -> bool {
        self.names.entry(name.clone()).or_insert(FOR_A_NAME).take(now)
            && (address.is_loopback()
                || self.addresses.entry(address).or_insert(FOR_AN_ADDRESS).take(now))
    }

    pub fn tidy(&mut self, now: Instant) {
        self.names.retain(|_, allowance| !allowance.is_whole(now));
        self.addresses.retain(|_, allowance| !allowance.is_whole(now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_names_do_not_buy_an_address_more_lines_and_silence_is_forgotten() {
        let (mut speech, now) = (Speech::default(), Instant::now());
        let address = IpAddr::from([203, 0, 113, 1]);
        let speaks =
            |number: &u32| speech.allows(&format!("p{number}").parse().unwrap(), address, now);
        assert_eq!((0..100).filter(speaks).count(), 40);
        speech.tidy(now + Duration::from_secs(8));
        assert!(speech.names.is_empty() && speech.addresses.is_empty());
    }
}
