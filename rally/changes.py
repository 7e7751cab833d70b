"""Every write happens inside `changing`, which owns the lock, the transaction, the log and the version."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar

from django.db import connection, transaction
from django.utils import timezone

from rally.actors import Actor
from rally.models import Car, LogEntry, Player, Rally, plain_sql
from rally.models.log import EVERY_CAR
from rally.words import speaking
from scoring.codes import car_number, parse_code
from scoring.errors import BadInput

# SQLite's own wait for a busy database sleeps in growing steps, so its writers queue here instead.
_sqlite_queue = threading.RLock()
_writing = ContextVar("writing", default=False)


class Refused(BadInput):
    """The rules don't allow this change. Nothing was stored."""


class Log:
    """Collects a change's log entries."""

    def __init__(self, rally: Rally) -> None:
        self.rally = rally
        self.entries: list[LogEntry] = []
        self.changed = False  # set it for a change that pages show but that isn't worth an entry
        self.with_the_log: list[plain_sql.Statement] = []  # small writes that can wait for its round trip

    def __call__(
        self,
        by: Actor,
        action: str,
        about: Player | Car | str = "",
        detail: str = "",
        *,
        reason: str = "",
        kind: str = "",
        backstage: bool = False,
    ) -> None:
        """An entry is news for its car's tickets. One about no car is news for all, unless `backstage`."""
        own_hand = isinstance(about, Player) and about.pk == by.plays_as
        if isinstance(about, Car):
            own_hand = by.plays_as is not None and about.players.filter(pk=by.plays_as).exists()
        label = about.code if isinstance(about, Player) else about.number if isinstance(about, Car) else about
        self.changed = True
        self.entries.append(
            LogEntry(
                rally_id=self.rally.pk,
                by=by.name,
                kind=kind,
                action=action,
                about=str(label),
                detail=detail,
                reason=str(reason),  # now, while the rally's words are spoken
                own_hand=own_hand,
                news_for=_car_of(str(label)) if label or backstage else EVERY_CAR,
            )
        )

    def also_concerns(self, codes: Iterable[str]) -> None:
        """If these players' cars aren't all named in the entries, which is rare, every ticket is told."""
        if set(map(_car_of, codes)) - {None, *(entry.news_for for entry in self.entries)}:
            self.entries[-1].news_for = EVERY_CAR


def _car_of(label: str) -> int | None:
    return car_number(code) if (code := parse_code(label)) else None


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. On SQLite it first waits for this process's other writers."""
    with _sqlite_queue if connection.vendor == "sqlite" else nullcontext(), transaction.atomic():
        outside = _writing.set(True)
        try:
            yield
        finally:
            _writing.reset(outside)


def is_writing() -> bool:
    """Whether what this thread reads may yet be rolled back."""
    return _writing.get()


@contextmanager
def changing(rally: Rally) -> Iterator[Log]:
    """Locks the rally and reads it afresh. If anything was logged, the rally's version goes up."""
    with writing():
        _lock(rally)
        log = Log(rally)
        with speaking(rally.words):
            yield log
        if log.changed:
            rally.changed_at = timezone.now()
            closing = [*log.with_the_log, *plain_sql.inserting(log.entries)]
            rally.version = plain_sql.raise_version(rally.pk, rally.changed_at, after=closing)


def _lock(rally: Rally) -> None:
    try:
        if rally.get_deferred_fields():  # as from the API, which leaves it unread until it has the lock
            plain_sql.lock_and_read(rally)
        else:
            rally.refresh_from_db(from_queryset=Rally.objects.select_for_update(no_key=True))
    except Rally.DoesNotExist:
        raise Refused("This rally has been deleted.") from None
