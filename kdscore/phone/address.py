"""Choosing this computer's address on the home network, and listening on it.

No connection to another address is opened to find it.
"""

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


class _AdapterKind(IntEnum):
    """The kinds of network adapter, with the likeliest to reach a phone first."""

    ORDINARY = auto()
    SWITCH_OR_HOTSPOT = auto()
    CONTAINER_OR_VPN = auto()


class _Candidate(NamedTuple):
    """One private address of this computer, with what decides how likely a phone reaches it."""

    kind: _AdapterKind
    network: int  # the index of its network in `_PRIVATE_NETWORKS`
    address: str


def _kind_of(adapter: str) -> _AdapterKind:
    """Guess the kind of a network adapter from its name."""
    if _SWITCH_OR_HOTSPOT.search(adapter):
        return _AdapterKind.SWITCH_OR_HOTSPOT
    if _CONTAINER_OR_VPN.search(adapter):
        return _AdapterKind.CONTAINER_OR_VPN
    return _AdapterKind.ORDINARY


def _candidates() -> list[_Candidate]:
    """Return this computer's private IPv4 addresses, the likeliest to reach a phone first."""
    found = [
        _Candidate(_kind_of(adapter.nice_name), place, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for place, network in enumerate(_PRIVATE_NETWORKS)
        if isinstance(each.ip, str) and IPv4Address(each.ip) in network
    ]
    return sorted(found, key=lambda each: (each.kind, each.network))


def home_address() -> str:
    """Return this computer's address on a home network, or raise `InputError` if it has none.

    Each address is tested, because Windows also lists addresses that it has lost.
    """
    for candidate in _candidates():
        if candidate.kind is not _AdapterKind.CONTAINER_OR_VPN and is_ours(candidate.address):
            return candidate.address
    message = tr(
        "This computer is on no home network. Join the phone's Wi-Fi, or give this "
        "computer's address with --host."
    )
    raise InputError(f"{message} {other_addresses()}".strip())


def other_addresses(chosen: str = "") -> str:
    """Return a sentence that lists this computer's private addresses other than `chosen`.

    Return "" if there are none.
    """
    others = [each.address for each in _candidates() if each.address != chosen]
    if not others:
        return ""
    return tr("--host could also be: {addresses}.", addresses=", ".join(others))


def is_ours(address: str) -> bool:
    """Return whether this computer has the IP address at the moment."""
    with suppress(OSError), socket.socket() as trial:
        trial.bind((address, 0))
        return True
    return False


def checked_host(host: str) -> str:
    """Return the value of --host as an IPv4 address.

    Raise `InputError` unless it is one address.
    """
    try:
        address = IPv4Address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        address = IPv4Address(0)
    if address.is_unspecified:
        raise InputError(f"--host {quoted(host)} is not one address. Give one like 192.168.1.20.")
    return str(address)


def listen(host: str, port: int | None) -> socket.socket:
    """Return a socket that listens on the host's address, or raise `InputError`.

    If `port` is None, it takes kdscore's usual port, or any free port if that is taken.
    """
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
