//! Where a login comes from.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use sha2::{Digest, Sha256};

/// A browser or a terminal, as far as the server can tell one from another. A name without a
/// password remembers the device of its last login.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device {
    pub address: IpAddr,
    /// A browser has a random secret of its own. This is a hash of it.
    pub secret: Option<[u8; 16]>,
}

impl Device {
    pub fn new(address: IpAddr, secret: Option<[u8; 16]>) -> Self {
        // `localhost` leads to either of these, as the client pleases.
        if address == Ipv6Addr::LOCALHOST {
            return Self { address: Ipv4Addr::LOCALHOST.into(), secret };
        }
        Self { address, secret }
    }

    pub fn hash_secret(secret: &str) -> [u8; 16] {
        let hash = Sha256::digest(secret);
        std::array::from_fn(|index| hash[index])
    }

    /// Returns whether a login comes from this device. Without a secret, only the address can tell.
    pub fn recognises(&self, login: &Self) -> bool {
        if self.secret.is_some() {
            self.secret == login.secret
        } else {
            self.address == login.address
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_with_no_secret_goes_by_address_and_both_localhosts_are_one() {
        let here = Ipv4Addr::LOCALHOST.into();
        let terminal = Device::new(here, None);
        assert!(terminal.recognises(&Device::new(Ipv6Addr::LOCALHOST.into(), None)));
        assert!(terminal.recognises(&Device::new(here, Some([1; 16]))));
        assert!(!terminal.recognises(&Device::new([127, 0, 0, 2].into(), None)));
    }
}
