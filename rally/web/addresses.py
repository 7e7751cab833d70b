"""The address at which phones find this server."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from rally.models import Installation


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, a hotspot's or a home network's before a VPN's or a container's."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [ip for ip in found if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)]
    return sorted(
        usable, key=lambda ip: (not ip.startswith(("192.168.", "172.20.10.")), not ip.startswith("10."))
    )


def server_address() -> str:
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    hosts = lan_addresses() if settings.LAN else []
    return f"http://{hosts[0] if hosts else '127.0.0.1'}:{settings.PORT}"


def phone_address(request: HttpRequest) -> str:
    """What QR codes begin with. The organizer's laptop may call itself localhost, but phones can't."""
    used = f"{request.scheme}://{request.get_host()}"
    return server_address() if settings.PUBLIC_URL or (settings.LAN and is_loopback(used)) else used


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
