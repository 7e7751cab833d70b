"""How a crowd is kept in order: a short queue, a time for each page's next poll, and "come back shortly"."""

import json
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from weakref import WeakValueDictionary
from wsgiref.types import StartResponse, WSGIEnvironment

from django.template.loader import render_to_string

from cardrally.serving.limits import POLLS_A_SECOND

CLOSE = ("Connection", "close")  # so that no crowd can use up the connections that staff need
_COME_BACK_IN = (1, 3)  # seconds, at random, so that those turned away together don't return together
_LONGEST_WAIT = 60
_BUSY = "The server is very busy"


class Queue:
    def __init__(self) -> None:
        self._taken, self._counting = 0, threading.Lock()

    @contextmanager
    def place(self, *, among: int) -> Iterator[bool]:
        """Whether fewer than that many were waiting or being served."""
        with self._counting:
            admitted = self._taken < among
            self._taken += admitted
        try:
            yield admitted
        finally:
            with self._counting:
                self._taken -= admitted


class Turns:
    """Requests under one name are served one at a time."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._looking = threading.Lock()

    def of(self, name: str) -> threading.Lock:
        with self._looking:
            return self._locks.setdefault(name, threading.Lock())


class Appointments:
    """Each poll books the next free moment, so however many pages are open they ask at an even rate."""

    def __init__(self) -> None:
        self._booked_until, self._booking = 0.0, threading.Lock()

    def after_a_refusal(self) -> int:
        """It shows that the rate is too high for this machine just now, so it takes several turns."""
        return self.next(turns=3)

    def next(self, turns: int = 1) -> int:
        """In how many seconds."""
        with self._booking:
            now = time.monotonic()
            wait = min(max(self._booked_until - now, 0), _LONGEST_WAIT)
            self._booked_until = now + wait + turns / POLLS_A_SECOND
        return int(wait)


def turn_away(environ: WSGIEnvironment, start_response: StartResponse, appointment: int = 0) -> list[bytes]:
    """It costs next to nothing, since neither Django nor the database sees the request."""
    wait, sent = str(max(appointment, random.randint(*_COME_BACK_IN))), environ["REQUEST_METHOD"] == "POST"
    own = {"Retry-After": wait, "Cache-Control": "no-store", "Content-Type": "text/html; charset=utf-8"}
    if "HTTP_HX_REQUEST" in environ:
        own["Content-Type"], body = "application/json", json.dumps({"error": "busy", "message": f"{_BUSY}."})
    else:
        own, body = own if sent else own | {"Refresh": wait}, _busy_page(sent)
    start_response("503 Service Unavailable", [*own.items(), CLOSE])
    return [body.encode()]


@cache
def _busy_page(sent: bool) -> str:
    advice = "Go back, and send it again in a moment." if sent else "This page will try again in a moment."
    return render_to_string("trouble.html", {"title": _BUSY, "advice": advice, "unsaved": sent})
