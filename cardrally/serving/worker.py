"""The process that holds Django, and how granian is to run it."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from cardrally.installation import start_django

_WAITING_ROOM = 64  # threads that only wait, for a slow phone or for one of Django's threads


def run_server(host: str, port: int, on_startup: Callable[[], None]) -> None:
    server = Granian(
        "cardrally.serving.worker:worker",
        factory=True,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=_WAITING_ROOM,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    )
    server.on_startup(on_startup)
    server.serve()


def worker() -> WSGIApplication:
    end_with_parent()
    start_django()
    from django.conf import settings
    from django.core.handlers.wsgi import WSGIHandler
    from django.db import connection

    from cardrally.backup.snapshots import keep_snapshots
    from cardrally.proxy import behind_proxy
    from cardrally.serving.request_buffer import buffer_requests

    if connection.vendor == "sqlite":
        threading.Thread(target=keep_snapshots, daemon=True).start()
    app = buffer_requests(behind_proxy(WSGIHandler()), threads=settings.THREADS)
    # Standings are many small objects and no cycles, so frequent collections would find nothing.
    gc.freeze()
    gc.set_threshold(20_000)
    # After each query a thread waits this long behind one that is drawing a page. The default is 5 ms.
    sys.setswitchinterval(0.001)
    return app


def end_with_parent() -> None:
    """A worker that outlived a killed server would keep the port from the next one."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
