//! Guesses the address by which a friend on the LAN can join, from the interface list alone.

use std::net::{Ipv4Addr, SocketAddr};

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

/// Returns the address to give to players. It is loopback if the server listens only there, or if
/// the machine has no other IPv4 address.
pub fn reachable_at(listening: SocketAddr) -> SocketAddr {
    if !listening.ip().is_unspecified() {
        return listening;
    }
    let best = if_addrs::get_if_addrs()
        .unwrap_or_default()
        .into_iter()
        .filter(|interface| interface.ip().is_ipv4() && !interface.is_loopback())
        .min_by_key(|it| (!it.is_oper_up(), it.is_link_local(), is_virtual(&it.name)));
    SocketAddr::new(best.map_or(Ipv4Addr::LOCALHOST.into(), |it| it.ip()), listening.port())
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
