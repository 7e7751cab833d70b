"""Runs the web server: a small process that watches, and a worker that holds Django.

The watching process never starts Django, which would double the server's memory.
"""

import errno
import gc
import multiprocessing
import os
import socket
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from cardrally.installation import in_plain_words, start_django, update_database
from scoring.errors import BadInput

_WAITING_ROOM = 64  # threads that only wait, for a slow phone or for one of Django's threads


class _Ready(NamedTuple):
    host: str
    port: int
    greeting: str


def serve() -> None:
    with ProcessPoolExecutor(1, initializer=_end_with_parent) as aside:
        ready = aside.submit(_get_ready).result()
    print(ready.greeting)
    Granian(
        "cardrally.server:worker",
        factory=True,
        address=ready.host,
        port=ready.port,
        interface=Interfaces.WSGI,
        blocking_threads=_WAITING_ROOM,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    ).serve()


def worker() -> WSGIApplication:
    _end_with_parent()
    start_django()
    from django.conf import settings
    from django.core.handlers.wsgi import WSGIHandler
    from django.db import connection

    from cardrally.backup.snapshots import keep_snapshots
    from cardrally.proxy import behind_proxy
    from cardrally.request_buffer import buffer_requests

    if connection.vendor == "sqlite":
        threading.Thread(target=keep_snapshots, daemon=True).start()
    app = buffer_requests(behind_proxy(WSGIHandler()), threads=settings.THREADS)
    # Standings are many small objects and no cycles, so frequent collections would find nothing.
    gc.freeze()
    gc.set_threshold(20_000)
    # After each query a thread waits this long behind one that is drawing a page. The default is 5 ms.
    sys.setswitchinterval(0.001)
    return app


def _get_ready() -> _Ready:
    start_django()
    from django.conf import settings
    from django.db import connection

    from cardrally.greeting import greeting

    host = "0.0.0.0" if settings.LAN else "127.0.0.1"
    _check_port(host, settings.PORT)
    update_database()
    with in_plain_words():
        ready = _Ready(host, settings.PORT, greeting())
    connection.close()
    return ready


def _check_port(host: str, port: int) -> None:
    """granian would share the port with another Card Rally, and each would get half of the cards."""
    try:
        socket.create_server((host, port)).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use, perhaps by Card Rally itself. Stop that, or choose another --port."
            ) from error
        reason = os.strerror(error.errno or errno.EACCES)
        raise BadInput(f"Can't use port {port}: {reason}. Choose another --port.") from error


def _end_with_parent() -> None:
    """A worker that outlived a killed server would keep the port from the next one."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
