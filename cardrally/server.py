"""Runs the web server."""

import errno
import multiprocessing
import os
import socket
import threading
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from cardrally.installation import in_plain_words, update_database
from scoring.errors import BadInput


def serve() -> None:
    from cardrally.greeting import greet

    host = "0.0.0.0" if settings.LAN else "127.0.0.1"
    _check_port(host, settings.PORT)
    update_database()
    with in_plain_words():
        greet()

    # The worker is forked, and must not inherit a connection.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    Granian(
        "cardrally.server:worker",
        factory=True,
        address=host,
        port=settings.PORT,
        interface=Interfaces.WSGI,
        blocking_threads=settings.THREADS,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    ).serve()


def worker() -> WSGIApplication:
    """Where workers aren't forked, Django starts here, so the apps can't be imported before."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    app = get_wsgi_application()
    from cardrally.backup.snapshots import keep_snapshots
    from cardrally.proxy import behind_proxy

    if connection.vendor == "sqlite":
        threading.Thread(target=keep_snapshots, daemon=True).start()
    return behind_proxy(app)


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
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
