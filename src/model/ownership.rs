//! Whose a name without a password is. This is the whole rule, and every login goes through it.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use jiff::civil::Date;
use sha2::{Digest, Sha256};

/// Where a login comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device {
    pub address: IpAddr,
    /// A browser has a random secret of its own. This is a hash of it.
    pub secret: Option<[u8; 16]>,
}

impl Device {
    pub fn new(address: IpAddr, secret: Option<[u8; 16]>) -> Self {
        // `localhost` leads to either of these, as the client pleases.
        let is_localhost = address == Ipv6Addr::LOCALHOST;
        Self { address: if is_localhost { Ipv4Addr::LOCALHOST.into() } else { address }, secret }
    }

    pub fn hash_secret(secret: &str) -> [u8; 16] {
        let hash = Sha256::digest(secret);
        std::array::from_fn(|index| hash[index])
    }

    /// Whether a login comes from this device. Without a secret, only the address can tell.
    pub fn recognises(&self, login: &Self) -> bool {
        if self.secret.is_some() {
            self.secret == login.secret
        } else {
            self.address == login.address
        }
    }
}

/// What a name remembers about who uses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ownership {
    /// The device of its last login. A name that has none takes that of its next.
    pub device: Option<Device>,
    /// The host's day on which it last played a game that is kept.
    pub last_played: Option<Date>,
    /// Its player has pressed the page's Log out, so the device may be somebody else's by now.
    pub is_logged_out: bool,
    /// The host has admitted it to a contest since its last login.
    pub is_admitted: bool,
}

/// Something that happens to a name, and changes its [`Ownership`].
#[derive(Clone, Copy, Debug)]
pub enum Visit {
    LoggedIn(Device),
    Played(Date),
    LoggedOut,
    Admitted,
}

/// How a name is being used at the moment of a login.
#[derive(Clone, Copy, Default)]
pub struct Use {
    pub is_stored: bool,
    pub is_online: bool,
    /// It has games left in an open or running contest that is not a drop-in.
    pub is_in_contest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    LogIn,
    /// The player is told that the name has played here, and must confirm that it is theirs.
    Ask,
    Refuse,
}

impl Ownership {
    pub fn note(&mut self, visit: Visit) {
        match visit {
            Visit::LoggedIn(device) => {
                (self.device, self.is_logged_out, self.is_admitted) = (Some(device), false, false);
            }
            Visit::Played(day) => self.last_played = Some(day),
            Visit::LoggedOut => self.is_logged_out = true,
            Visit::Admitted => self.is_admitted = true,
        }
    }

    /// Decides a login that has brought neither a password nor a live resume token.
    pub fn judge(&self, login: &Device, used: Use, today: Date) -> Verdict {
        let Some(device) = self.device else { return Verdict::LogIn };
        if device.recognises(login) {
            return if self.is_logged_out { Verdict::Ask } else { Verdict::LogIn };
        }
        let is_in_use = used.is_online || self.last_played == Some(today);
        if self.is_admitted {
            Verdict::Ask
        } else if used.is_in_contest
            || (is_in_use && !self.is_logged_out && device.address != login.address)
        {
            Verdict::Refuse
        } else if is_in_use || used.is_stored {
            Verdict::Ask
        } else {
            Verdict::LogIn
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Ask, LogIn, Refuse};
    use super::*;

    const TODAY: Date = jiff::civil::date(2030, 6, 1);

    fn device(host: u8, secret: &str) -> Device {
        Device::new(
            [127, 0, 0, host].into(),
            (!secret.is_empty()).then(|| Device::hash_secret(secret)),
        )
    }

    /// The name's browser, that browser at a new address, another at its address, and a stranger.
    fn verdicts(visits: &[Visit], used: Use) -> [Verdict; 4] {
        let mut name = Ownership::default();
        [Visit::LoggedIn(device(1, "a"))].iter().chain(visits).for_each(|&visit| name.note(visit));
        [device(1, "a"), device(2, "a"), device(1, "b"), device(2, "")]
            .map(|it| name.judge(&it, used, TODAY))
    }

    #[test]
    fn the_first_row_that_fits_decides() {
        let stored = Use { is_stored: true, ..Use::default() };
        let (online, entered) =
            (Use { is_online: true, ..stored }, Use { is_in_contest: true, ..stored });
        let (today, yesterday) = (Visit::Played(TODAY), Visit::Played(TODAY.yesterday().unwrap()));
        assert_eq!(verdicts(&[], entered), [LogIn, LogIn, Refuse, Refuse]);
        assert_eq!(verdicts(&[], online), [LogIn, LogIn, Ask, Refuse]);
        assert_eq!(verdicts(&[today], stored), [LogIn, LogIn, Ask, Refuse]);
        assert_eq!(verdicts(&[yesterday], stored), [LogIn, LogIn, Ask, Ask]);
        assert_eq!(verdicts(&[], Use::default()), [LogIn; 4]);
        assert_eq!(verdicts(&[today, Visit::LoggedOut], stored), [Ask; 4]);
        assert_eq!(verdicts(&[Visit::LoggedOut], entered), [Ask, Ask, Refuse, Refuse]);
        assert_eq!(verdicts(&[today, Visit::Admitted], entered), [LogIn, LogIn, Ask, Ask]);
    }

    #[test]
    fn a_name_with_no_secret_goes_by_address_and_both_localhosts_are_one() {
        assert!(device(1, "").recognises(&Device::new(Ipv6Addr::LOCALHOST.into(), None)));
        assert!(
            device(1, "").recognises(&device(1, "a")) && !device(1, "").recognises(&device(2, ""))
        );
    }
}
