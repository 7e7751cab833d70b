"""How much the server takes on at once, and what it logs when that is reached."""

import logging
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Threads(NamedTuple):
    """Django's, each with a database connection."""

    staff_reading: int = 3
    staff_writing: int = 6
    paperwork: int = 2
    public_reading: int = 3
    public_writing: int = 2


THREADS = Threads()
POLLS_WAITING = 80
PUBLIC_PLACES = 100  # in each of its two queues
PAPERWORK_PLACES = 16
# granian's threads only wait, for a slow phone or for one of Django's. The queues can't take them all.
WAITING_THREADS = 2 * PUBLIC_PLACES + PAPERWORK_PLACES + 64
POLLS_A_SECOND = 250  # of the public's pages, all together
IDLE_SECONDS = 15
MOST_CONNECTIONS = 10_000
_OTHER_FILES = 128  # for the database, uploads and files that are being sent


class Alarm:
    """Logged once a minute at most."""

    def __init__(self, text: str) -> None:
        self._text, self._quiet_until = text, 0.0

    def log(self) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + 60
            logging.getLogger(__name__).warning(self._text)


def allow_connections() -> int:
    """Raises the limit on open files, and gives how many connections it leaves room for."""
    if sys.platform == "win32":  # where sockets don't count as files
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + _OTHER_FILES  # under the 10,240 that macOS allows
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - _OTHER_FILES, files // 2)


def watch_connections() -> None:
    """granian stops accepting without a word, so the open files are counted. Windows has no such list."""
    most = allow_connections()
    full = Alarm(
        f"The server is at its limit of {most:,} connections, and new ones must wait. "
        f"Idle ones close after {IDLE_SECONDS} seconds."
    )
    with suppress(FileNotFoundError):
        while True:
            if len(list(Path("/dev/fd").iterdir())) >= most:
                full.log()
            time.sleep(2)
