"""What many requests want of a rally is made once for each of its versions. No rally waits for another."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from rally.changes import is_writing
from rally.models import Rally

T = TypeVar("T")

_IDLE = 60  # seconds without a request, after which a rally's memory is given back


class _Made(NamedTuple, Generic[T]):
    version: int
    changed_at: datetime  # a restore can bring a version round again
    value: T


@dataclass
class _Shelf(Generic[T]):
    made: _Made[T] | None = None
    used: float = field(default_factory=time.monotonic)
    making: threading.Lock = field(default_factory=threading.Lock)


class PerVersion(Generic[T]):
    def __init__(self) -> None:
        self._shelves: dict[tuple[int, str], _Shelf[T]] = {}

    def get(self, rally: Rally, make: Callable[[Rally], T]) -> T:
        """Inside a write nothing is kept, since it may be rolled back."""
        if is_writing():
            return make(rally)
        which = (rally.pk, rally.ticket_key)  # after a restore, another rally may have this id
        shelf = self._shelves.setdefault(which, _Shelf())
        shelf.used = time.monotonic()
        if (made := shelf.made) and _is_current(made, rally):
            return made.value
        with shelf.making:
            made = shelf.made
            if made and made.version > rally.version:
                # Either this request waited and is behind, or a restore has taken the rally back.
                rally = Rally.objects.filter(pk=rally.pk).first() or rally
            if not (made and _is_current(made, rally)):
                made = shelf.made = _Made(rally.version, rally.changed_at, make(rally))
                self._clear_idle_shelves()
            return made.value

    def _clear_idle_shelves(self) -> None:
        for which, shelf in self._shelves.copy().items():
            if time.monotonic() - shelf.used > _IDLE:
                self._shelves.pop(which, None)


def _is_current(made: _Made[T], rally: Rally) -> bool:
    return (made.version, made.changed_at) == (rally.version, rally.changed_at)
