"""The process that holds Django, and how granian is to run it."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from wsgiref.types import WSGIApplication

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from cardrally.installation import start_django
from cardrally.serving import limits


def run_server(host: str, port: int, on_startup: Callable[[], None]) -> None:
    server = Granian(
        "cardrally.serving.worker:worker",
        factory=True,
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=limits.WAITING_THREADS,
        backpressure=limits.allow_connections(),  # it counts connections, idle ones too
        backlog=4096,
        http=HTTPModes.http1,  # to detect the version, it would wait for ever on a silent connection
        # The time for the next request's head to arrive, which is also how long a connection may idle.
        http1_settings=HTTP1Settings(header_read_timeout=limits.IDLE_SECONDS * 1000),
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
    )
    server.on_startup(on_startup)
    server.serve()


def worker() -> WSGIApplication:
    end_with_parent()
    start_django()
    from django.core.handlers.wsgi import WSGIHandler
    from django.db import connection

    from cardrally.backup.snapshots import keep_snapshots
    from cardrally.proxy import behind_proxy
    from cardrally.serving.lanes import Lanes
    from rally.mail.sending import keep_sending

    if connection.vendor == "sqlite":
        threading.Thread(target=keep_snapshots, daemon=True).start()
    threading.Thread(target=keep_sending, daemon=True).start()
    threading.Thread(target=limits.watch_connections, daemon=True).start()
    app = Lanes(behind_proxy(WSGIHandler()))
    collect_garbage_rarely()
    # After each query a thread waits this long behind one that is drawing a page. The default is 5 ms.
    sys.setswitchinterval(0.001)
    return app


def collect_garbage_rarely() -> None:
    """Standings are many small objects and no cycles, so frequent collections would find nothing."""
    gc.freeze()
    gc.set_threshold(20_000)


def end_with_parent() -> None:
    """A worker that outlived a killed server would keep the port from the next one."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
