//! Finds a web player's own address behind the proxies that the host trusts.

use std::net::IpAddr;

use axum::http::HeaderMap;

/// Each proxy adds to the end of `X-Forwarded-For`, and a client can write anything before that. So
/// the list is read from its end, for as long as the next entry was added by a trusted proxy.
pub fn client_address(peer: IpAddr, headers: &HeaderMap, trusted: &[IpAddr]) -> IpAddr {
    let lines =
        headers.get_all("x-forwarded-for").iter().map(|line| line.to_str().unwrap_or_default());
    let mut address = peer;
    for entry in lines.flat_map(|line| line.split(',')).rev() {
        match entry.trim().parse::<IpAddr>() {
            Ok(next) if trusted.contains(&address) => address = next.to_canonical(),
            _ => break,
        }
    }
    address
}
