"""The box's address on the local network, read from its interfaces: nothing is sent to find it."""

from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs: no phone at the table can reach these.
VIRTUAL = (
    "lo",
    "docker",
    "veth",
    "br-",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "tap",
    "wg",
    "tailscale",
    "zt",
)


def local_address() -> str | None:
    """A home network's address before a public one, and Wi-Fi, where the phones are, before a cable."""
    found = [
        (not address.is_private, not adapter.name.startswith(("wl", "ap", "uap")), str(address))
        for adapter in ifaddr.get_adapters()
        if not adapter.name.startswith(VIRTUAL)
        for address in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not address.is_loopback and not address.is_link_local
    ]
    return min(found)[-1] if found else None
