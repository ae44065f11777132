"""Where to listen. No socket is opened to another address to find that out."""

import re
import socket
from contextlib import suppress
from enum import IntEnum, auto
from ipaddress import IPv4Address, ip_network
from typing import NamedTuple

import ifaddr

from kdscore.language import tr
from kdscore.model.errors import InputError
from kdscore.model.text import quoted

PORT = 8765  # fixed, so that a firewall asks only once

_PRIVATE_NETWORKS = [  # the most usual in a home first
    ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10")
]
_SWITCH_OR_HOTSPOT = re.compile(r"(?i)hyper-v|vethernet|wi-?fi direct|hosted|hotspot|^bridge")
_CONTAINER_OR_VPN = re.compile(
    r"(?i)^(br-|cni|lx[cd]|podman|virbr|veth|vmnet|vboxnet|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|docker|tailscale|vpn|virtual|vmware|wireguard|wintun|nordlynx|zerotier"
)


class _Kind(IntEnum):
    """Of an adapter, the likeliest to reach a phone first."""

    ORDINARY = auto()
    SWITCH_OR_HOTSPOT = auto()
    CONTAINER_OR_VPN = auto()


class _Candidate(NamedTuple):
    kind: _Kind
    network: int  # its place in the list of private networks
    address: str


def _kind_of(adapter: str) -> _Kind:
    if _SWITCH_OR_HOTSPOT.search(adapter):
        return _Kind.SWITCH_OR_HOTSPOT
    return _Kind.CONTAINER_OR_VPN if _CONTAINER_OR_VPN.search(adapter) else _Kind.ORDINARY


def _candidates() -> list[_Candidate]:
    found = [
        _Candidate(_kind_of(adapter.nice_name), place, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for place, network in enumerate(_PRIVATE_NETWORKS)
        if isinstance(each.ip, str) and IPv4Address(each.ip) in network
    ]
    return sorted(found, key=lambda each: (each.kind, each.network))


def home_address() -> str:
    """This machine's address on a home network. Windows also lists those that it has lost."""
    for candidate in _candidates():
        if candidate.kind is not _Kind.CONTAINER_OR_VPN and is_ours(candidate.address):
            return candidate.address
    message = tr(
        "This computer is on no home network. Join the phone's Wi-Fi, or give this "
        "computer's address with --host."
    )
    raise InputError(f"{message} {other_addresses()}".strip())


def other_addresses(chosen: str = "") -> str:
    """A sentence that names this machine's other private addresses, if it has any."""
    others = [each.address for each in _candidates() if each.address != chosen]
    if not others:
        return ""
    return tr("--host could also be: {addresses}.", addresses=", ".join(others))


def is_ours(address: str) -> bool:
    """Whether this machine has the address just now."""
    with suppress(OSError), socket.socket() as trial:
        trial.bind((address, 0))
        return True
    return False


def checked_host(host: str) -> str:
    try:
        address = IPv4Address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        address = IPv4Address(0)
    if address.is_unspecified:
        raise InputError(f"--host {quoted(host)} is not one address. Give one like 192.168.1.20.")
    return str(address)


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on that one address. Without a port, it takes the usual one or else any."""
    address = checked_host(host)
    if port is None:
        with suppress(OSError):
            return socket.create_server((address, PORT))
    try:
        return socket.create_server((address, port or 0))
    except OSError as error:
        message = tr(
            "Cannot listen on {host}: {reason}. Check --host and --port.",
            host=host,
            reason=error.strerror,
        )
        raise InputError(f"{message} {other_addresses(address)}".strip()) from None
