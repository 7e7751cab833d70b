"""Runs the web server, and says where to find it."""

import multiprocessing
import os
import threading

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from rally.accounts import first_run_path
from rally.addresses import remember_address, server_address


def serve() -> None:
    address = server_address()
    if earlier := remember_address(address):
        print(f"The address has changed from {earlier}. Phones that used it need the new one.")
    print(f"Card Rally is at {address}/ and keeps its data in {settings.DATA_DIR}")
    if path := first_run_path():
        print(f"Open this link to make the first organizer. It works once:\n\n    {address}{path}\n")

    # The worker is forked, and must not inherit a connection.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    Granian(
        "cardrally.server:worker",
        factory=True,
        address="0.0.0.0" if settings.LAN else "127.0.0.1",
        port=settings.PORT,
        interface=Interfaces.WSGI,
        blocking_threads=settings.THREADS,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    ).serve()


def worker() -> WSGIHandler:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    return get_wsgi_application()


def _end_with_parent() -> None:
    """A worker that outlived a killed server would keep the port from the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
