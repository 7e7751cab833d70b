"""A lock between processes that works on every system, and that a killed process lets go of."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def file_lock(path: Path) -> Iterator[None]:
    path.open("a").close()  # unlike SQLite, this says why a folder can't be written to
    with closing(sqlite3.connect(path, timeout=3600, isolation_level=None)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")  # so that a full disk can't refuse it
        lock.execute("BEGIN EXCLUSIVE")
        yield
