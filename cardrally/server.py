"""Runs the web server until it is stopped, and starts it again whenever the owner's choices change.

granian gets a process of its own, because it can't be given another address, and because on Windows before
Python 3.14 its wait hears no Ctrl+C. This one keeps the default handler. Neither starts Django, which would
double the server's memory.
"""

import multiprocessing
import signal
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from cardrally.computer.choices import Choices, stored_choices
from cardrally.computer.ports import EVERY_ADDRESS, LOOPBACK, check_port, is_free
from cardrally.computer.running import Run
from cardrally.installation import in_plain_words, start_django, update_database
from cardrally.serving.worker import end_with_parent, run_server

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_TIME_TO_ANSWER = 1  # seconds, for the page that asked for a stop or a change to get its answer


class Ready(NamedTuple):
    host: str
    port: int
    choices: Choices
    greeting: str
    first_page: str = "/"


def get_ready(*, for_a_host: bool = True) -> Ready:
    start_django()
    from django.conf import settings
    from django.db import connection

    from cardrally.greeting import greeting

    host = EVERY_ADDRESS if settings.LAN else LOOPBACK
    check_port(host, settings.PORT)
    update_database()
    with in_plain_words():
        ready = Ready(host, settings.PORT, settings.CHOICES, greeting(for_a_host=for_a_host))
    connection.close()
    return ready


def serve(
    run: Run, prepare: Callable[[], Ready] = get_ready, started: Callable[[Ready], None] | None = None
) -> None:
    """`prepare` runs in a process of its own before each start, and `started` in this one after it."""
    while True:
        with ProcessPoolExecutor(1, initializer=end_with_parent) as aside:
            ready = aside.submit(prepare).result()
        print(ready.greeting)
        run.tell_port(ready.port)
        if not _serve_until_changed(run, ready, started):
            return
        print("\nStarting again, with the new choices.\n")
        _wait_for_port(ready.port)


def _serve_until_changed(run: Run, ready: Ready, started: Callable[[Ready], None] | None) -> bool:
    """False if it was stopped instead."""
    granian = multiprocessing.Process(target=_run_granian, args=(ready.host, ready.port))
    granian.start()
    try:
        with suppress(KeyboardInterrupt):
            for number in _STOP_SIGNALS:
                signal.signal(number, signal.default_int_handler)
            if started:
                started(ready)
            while not run.asked_to_stop and stored_choices() == ready.choices:
                granian.join(0.25)
                if granian.exitcode is not None:
                    raise SystemExit(1 if granian.exitcode else 0)
            time.sleep(_TIME_TO_ANSWER)
            return not run.asked_to_stop
        return False
    finally:
        granian.terminate()
        granian.join()


def _run_granian(host: str, port: int) -> None:
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    end_with_parent()
    run_server(host, port)


def _wait_for_port(port: int) -> None:
    """On Windows granian is ended outright, and its worker follows a moment later."""
    deadline = time.monotonic() + 10
    while not is_free(port) and time.monotonic() < deadline:
        time.sleep(0.05)
