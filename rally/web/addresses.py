"""The address at which phones find this server."""

import re
from collections.abc import Iterator
from ipaddress import ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from rally.models import Installation

# What a computer on an IPv6-only network calls itself. Nothing else can reach it there.
_STAND_IN = ip_network("192.0.0.0/29")
# Not just "virtual": Windows names its own hotspot "Wi-Fi Direct Virtual Adapter".
_VIRTUAL = re.compile(
    r"virtualbox|vmware|hyper-v|vethernet|parallels|vpn|wireguard|wintun|tailscale|zerotier"
    r"|^(vboxnet|vmnet|vnic|virbr|docker|podman|lx[cd]br|br-|veth|u?tun|tap|wg|zt)",
    re.IGNORECASE,
)


class Network(NamedTuple):
    address: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        """A virtual machine's, a container's or a VPN's. VirtualBox's is known by its address too."""
        return bool(_VIRTUAL.search(self.adapter)) or self.address == "192.168.56.1"


def networks() -> list[Network]:
    """Where phones might find this machine: the chosen one first, then a hotspot's or a home network's."""

    def rank(one: Network) -> tuple[bool, ...]:
        at_home = one.address.startswith(("192.168.", "172.20.10."))
        return (
            one.address != settings.LAN_ADDRESS,
            one.is_virtual,
            not at_home,
            not one.address.startswith("10."),
        )

    return sorted((one for one in _on_ipv4() if ip_address(one.address) not in _STAND_IN), key=rank)


def lan_addresses() -> list[str]:
    return [one.address for one in networks()]


def network_trouble() -> str:
    """Why phones probably can't reach this machine at any of its addresses, and the cure."""
    real = [ip_address(one.address) for one in _on_ipv4() if not one.is_virtual]
    if not real:
        return "This computer is on no network. Join it to the hotspot or the Wi-Fi that the phones use."
    if all(address in _STAND_IN for address in real):
        return (
            "This hotspot gives the computer no address that phones can reach, since it uses only IPv6. "
            "Use another phone's hotspot or a travel router, and join the computer and the phones to that."
        )
    return ""


def _on_ipv4() -> Iterator[Network]:
    for adapter in ifaddr.get_adapters():
        for ip in (one.ip for one in adapter.ips):
            if isinstance(ip, str) and not (ip_address(ip).is_loopback or ip_address(ip).is_link_local):
                yield Network(ip, adapter.nice_name)


def server_address() -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    hosts = lan_addresses() if settings.LAN else []
    return f"http://{hosts[0] if hosts else '127.0.0.1'}:{settings.PORT}"


def phone_address(request: HttpRequest) -> str:
    """What QR codes begin with. The organizer's laptop may call itself localhost, but phones can't."""
    used = f"{request.scheme}://{request.get_host()}"
    chosen = settings.LAN_ADDRESS and settings.LAN_ADDRESS in lan_addresses()
    return (
        server_address() if settings.PUBLIC_URL or (settings.LAN and (chosen or is_loopback(used))) else used
    )


def is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def remember_address(address: str) -> str | None:
    """Stores it, and gives the earlier one if phones could have been using that."""
    earlier = Installation.get().address
    if earlier == address:
        return None
    Installation.objects.update(address=address)
    return earlier if earlier and not is_loopback(earlier) else None


def remembered_address() -> str:
    return settings.PUBLIC_URL or Installation.get().address or server_address()
