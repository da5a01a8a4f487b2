//! Works out the address that players are given.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use axum::http::Uri;
use parking_lot::Mutex;

use crate::services::Services;
use crate::view::Join;

/// The adapters of containers, virtual machines and VPNs have names that start with these, in lower
/// case. They have private addresses too, but the LAN cannot reach those.
const VIRTUAL_ADAPTERS: &[&str] = &[
    "br-",
    "bridge",
    "cni",
    "docker",
    "flannel",
    "lxc",
    "lxd",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
    "wg",
    "zerotier",
    "zt",
];

/// The join details are made again after this long, since the host's address can change.
const JOIN_LIFETIME: Duration = Duration::from_secs(10);

/// Says where players connect. Start-up, the wall, `/bots` and the host's page all show these.
pub struct Addresses {
    /// This is the machine's name or address for telnet and for bots.
    pub host: String,
    pub port: u16,
    /// This is the game's page, and ends in a slash.
    pub url: Option<String>,
    /// This is the whole `ssh` command.
    pub ssh: Option<String>,
}

impl Addresses {
    /// With a `public_url`, its host stands for every port. Without one, the address is a guess.
    pub fn of(services: &Services) -> Self {
        let ports = services.ports;
        let live = services.live();
        let public_url = &live.public_url;
        let public = public_url.parse::<Uri>().ok();
        let public_host = public.as_ref().and_then(Uri::host);
        let host = |listening| match public_host {
            Some(host) => host.trim_matches(['[', ']']).to_owned(),
            None => reachable_at(listening).ip().to_string(),
        };
        let url = |web| match public_url.trim_end_matches('/') {
            "" => format!("http://{}/", reachable_at(web)),
            url => format!("{url}/"),
        };
        Self {
            host: host(ports.telnet),
            port: ports.telnet.port(),
            url: ports.web.map(url),
            ssh: ports.ssh.map(|ssh| format!("ssh -p {} {}", ssh.port(), host(ssh))),
        }
    }
}

/// Caches the instructions for joining, for the wall and the host's page, because listing the
/// interfaces and drawing a QR code are slow.
#[derive(Default)]
pub struct JoinCache {
    cached: Mutex<Option<CachedJoin>>,
}

struct CachedJoin {
    made: Instant,
    public_url: String,
    join: Join,
}

impl JoinCache {
    pub fn get(&self, code: Option<String>, services: &Services) -> Join {
        let live = services.live();
        let mut cached = self.cached.lock();
        if let Some(CachedJoin { made, public_url, join }) = &*cached
            && made.elapsed() <= JOIN_LIFETIME
            && *public_url == live.public_url
            && join.code == code
        {
            return join.clone();
        }
        let Addresses { host, port, url, ssh } = Addresses::of(services);
        let join = Join::new(format!("telnet {host} {port}"), ssh, url.unwrap_or_default(), code);
        *cached = Some(CachedJoin {
            made: Instant::now(),
            public_url: live.public_url.clone(),
            join: join.clone(),
        });
        join
    }
}

/// Guesses from the interface list how a friend on the LAN reaches a port. The result is loopback
/// if the server listens only there, or if the machine has no other IPv4 address.
pub fn reachable_at(listening: SocketAddr) -> SocketAddr {
    if !listening.ip().is_unspecified() {
        return listening;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable =
        interfaces.iter().filter(|interface| interface.ip().is_ipv4() && !interface.is_loopback());
    let best = usable.min_by_key(|interface| {
        (!interface.is_oper_up(), interface.is_link_local(), is_virtual(&interface.name))
    });
    let address = best.map_or(Ipv4Addr::LOCALHOST.into(), |interface| interface.ip());
    SocketAddr::new(address, listening.port())
}

fn is_virtual(adapter: &str) -> bool {
    let name = adapter.to_ascii_lowercase();
    VIRTUAL_ADAPTERS.iter().any(|start| name.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn virtual_adapters_are_told_from_real_ones() {
        for name in ["vboxnet0", "wg0", "vEthernet (WSL)", "docker0", "utun3", "VMware Network"] {
            assert!(is_virtual(name), "{name}");
        }
        for name in ["eth0", "enp3s0", "wlan0", "en0", "br0", "Wi-Fi", "Ethernet 2"] {
            assert!(!is_virtual(name), "{name}");
        }
    }
}
