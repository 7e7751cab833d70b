"""Runs the web server: a small process that watches, and a worker that holds Django.

The watching process never starts Django, which would double the server's memory.
"""

import errno
import os
import socket
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from cardrally.installation import in_plain_words, start_django, update_database
from cardrally.serving.worker import end_with_parent, run_server
from scoring.errors import BadInput


class _Ready(NamedTuple):
    host: str
    port: int
    greeting: str


def serve() -> None:
    with ProcessPoolExecutor(1, initializer=end_with_parent) as aside:
        ready = aside.submit(_get_ready).result()
    print(ready.greeting)
    run_server(ready.host, ready.port)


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
