"""Runs the web server until it is stopped, and starts it again whenever the owner's choices change.

There is a small process that watches, and a worker that holds Django. The watching process never starts
Django, which would double the server's memory.
"""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from types import FrameType
from typing import NamedTuple, cast

from cardrally.computer.choices import Choices, stored_choices
from cardrally.computer.ports import EVERY_ADDRESS, LOOPBACK, check_port
from cardrally.computer.running import Run
from cardrally.installation import in_plain_words, start_django, update_database
from cardrally.serving.worker import end_with_parent, run_server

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

    from cardrally.computer.phone_seen import forget_phone
    from cardrally.greeting import greeting

    host = EVERY_ADDRESS if settings.LAN else LOOPBACK
    check_port(host, settings.PORT)
    update_database()
    with in_plain_words():
        forget_phone()
        ready = Ready(host, settings.PORT, settings.CHOICES, greeting(for_a_host=for_a_host))
    connection.close()
    return ready


def serve(
    run: Run, prepare: Callable[[], Ready] = get_ready, starting: Callable[[Ready], None] | None = None
) -> None:
    """Before each start, `prepare` runs in a process of its own, and then `starting` in this one."""
    while True:
        with ProcessPoolExecutor(1, initializer=end_with_parent) as aside:
            ready = aside.submit(prepare).result()
        print(ready.greeting)
        run.tell_port(ready.port)
        if starting:
            starting(ready)
        if not _Spell(run, ready).ends_in_a_change():
            return
        print("\nStarting again, with the new choices.\n")
        gc.collect()  # granian closes its socket once more as it is freed, and the next may get its number


class _Spell:
    """One spell of serving. granian can't move to another address, so a change ends it."""

    def __init__(self, run: Run, ready: Ready) -> None:
        self.run, self.ready = run, ready
        self.over = threading.Event()
        self.signalled = self.interrupted = False

    def ends_in_a_change(self) -> bool:
        handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
        try:
            run_server(self.ready.host, self.ready.port, self._take_over)
        finally:
            self.over.set()
            for number, handler in handlers.items():
                if signal.getsignal(number) != handler:
                    signal.signal(number, handler)
        return self.interrupted and not (self.signalled or self.run.asked_to_stop)

    def _take_over(self) -> None:
        # Called, not signalled: Windows delivers no signal to a thread that waits as granian's does.
        shut_down = cast("Callable[[int, FrameType | None], None]", signal.getsignal(signal.SIGTERM))

        def on_signal(number: int, frame: FrameType | None) -> None:
            self.signalled = True
            shut_down(number, frame)

        def watch() -> None:
            while not self.over.wait(0.25):
                if self.run.asked_to_stop or stored_choices() != self.ready.choices:
                    self.interrupted = True
                    self.over.wait(_TIME_TO_ANSWER)
                    shut_down(signal.SIGTERM, None)
                    return

        signal.signal(signal.SIGTERM, on_signal)
        # So there Ctrl+C would go unheard, before Python 3.14. The worker ends with its parent.
        signal.signal(signal.SIGINT, signal.SIG_DFL if sys.platform == "win32" else on_signal)
        threading.Thread(target=watch, daemon=True).start()
