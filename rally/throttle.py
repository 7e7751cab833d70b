"""Limits on guessing and flooding. A whole car park may share one address, so keys are narrower than that."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from rally.changes import writing
from rally.models import Attempt

WINDOW = timedelta(minutes=10)


def client_address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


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
