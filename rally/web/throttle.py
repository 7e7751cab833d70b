"""Limits on guessing and flooding. A whole car park may share one address, so keys are narrower than that."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from django.http import HttpRequest
from django.utils import timezone

from rally.changes import writing
from rally.models import Attempt

WINDOW = timedelta(minutes=10)


def client_address(request: HttpRequest) -> str:
    """Behind a configured proxy, the server has already put the visitor's address in `REMOTE_ADDR`."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "0.0.0.0"  # a proxy may say "unknown"
    if isinstance(address, IPv6Address):
        # One subscriber has a whole /64, and could guess from a new address each time.
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False).network_address)
    return str(address)


@dataclass(frozen=True)
class Throttle:
    """At most `limit` counted attempts under this key in any ten minutes."""

    key: str
    limit: int

    def reached(self) -> bool:
        return Attempt.objects.filter(key=self._digest, at__gt=timezone.now() - WINDOW).count() >= self.limit

    def count(self) -> None:
        with writing():
            Attempt.objects.filter(at__lt=timezone.now() - WINDOW).delete()
            Attempt.objects.create(key=self._digest)

    @property
    def _digest(self) -> str:
        return hashlib.sha256(self.key.encode()).hexdigest()
