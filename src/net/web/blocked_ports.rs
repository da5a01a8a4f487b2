//! The ports that browsers refuse to open, as "Port blocking" in the Fetch standard lists them.

const BLOCKED: &[u16] = &[
    1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102,
    103, 104, 109, 110, 111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465,
    512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556, 563, 587, 601, 636, 989, 990, 993,
    995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
    6669, 6679, 6697, 10080,
];

pub fn is_blocked(port: u16) -> bool {
    BLOCKED.contains(&port)
}

/// Returns the first port after telnet's that browsers will open, and that is not SSH's usual one.
pub fn usual_port(telnet: u16) -> u16 {
    for distance in 1..=u16::MAX - telnet {
        let port = telnet + distance;
        if distance != 2 && !is_blocked(port) {
            return port;
        }
    }
    telnet
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_port_is_the_next_that_works() {
        assert_eq!([4000, 6666, 4044, 23].map(usual_port), [4001, 6670, 4047, 24]);
    }
}
