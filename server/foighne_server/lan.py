"""This machine's address on the local network."""

import socket
from ipaddress import IPv4Address

import psutil

from foighne_server.errors import HostError

# Interfaces of containers, virtual machines and tunnels, which a classroom cannot reach.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "vmware",
    "virtualbox",
    "tun",
    "utun",
    "tailscale",
    "wg",
    "bridge",
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the one that others can most likely reach first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), address.is_link_local, not address.is_private, address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (address := IPv4Address(entry.address)).is_loopback
    ]
    if not found:
        raise HostError("This machine is on no network. Join one, or serve without --lan.")
    return [str(ranked[-1]) for ranked in sorted(found)]
