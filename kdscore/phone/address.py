"""Where to listen. No socket is opened to another address to find that out."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, ip_network

import ifaddr

from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.text import quoted

PORT = 8765  # fixed, so that a firewall asks only once

_HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_CONTAINER_OR_VPN = re.compile(
    r"(?i)^(br-|bridge|cni|lx[cd]|podman|virbr|veth|vmnet|vboxnet|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|docker|tailscale|vpn|virtual|vmware|wireguard|wintun|nordlynx|zerotier"
)


def home_address() -> str:
    """This machine's address on a home network, the most usual kind first."""
    addresses = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not _CONTAINER_OR_VPN.search(adapter.nice_name)
    ]
    for network in _HOME_NETWORKS:
        for address in addresses:
            if address in network:
                return str(address)
    raise InputError(
        tr(
            "This computer is on no home network. Join the phone's Wi-Fi, or give this "
            "computer's address with --host."
        )
    )


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on that one address. Without a port, it takes the usual one or else any."""
    try:
        address = IPv4Address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        address = IPv4Address(0)
    if address.is_unspecified:
        raise InputError(f"--host {quoted(host)} is not one address. Give one like 192.168.1.20.")
    if port is None:
        with suppress(OSError):
            return socket.create_server((str(address), PORT))
    try:
        return socket.create_server((str(address), port or 0))
    except OSError as error:
        message = tr(
            "Cannot listen on {host}: {reason}. Check --host and --port.",
            host=host,
            reason=error.strerror,
        )
        raise InputError(message) from None
