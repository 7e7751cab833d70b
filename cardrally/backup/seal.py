"""What marks an SQLite file as a backup, and shows that none of it has changed since.

Backups that clubs already hold were sealed this way, so the digest must stay as it is.
"""

import hashlib
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from cardrally.schema import read_only_uri

_MARK = b"CRLY"
_MARK_AT = 68  # the application id in SQLite's header


def seal(file: sqlite3.Connection) -> None:
    file.execute("DROP TABLE IF EXISTS cardrally_backup")
    file.execute("CREATE TABLE cardrally_backup (made_at TEXT, release TEXT, sha256 TEXT)")
    made_at = datetime.now(UTC).isoformat(timespec="seconds")
    file.execute(
        "INSERT INTO cardrally_backup VALUES (?, ?, ?)", [made_at, version("cardrally"), _digest(file)]
    )
    file.execute(f"PRAGMA application_id = {int.from_bytes(_MARK)}")
    file.commit()


def is_sealed(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(100)[_MARK_AT:].startswith(_MARK)


def sealed_at(path: Path) -> datetime | None:
    """When a sound backup was made. A data folder's own database doesn't say."""
    if not is_sealed(path):
        return None
    with closing(sqlite3.connect(read_only_uri(path.resolve()), uri=True)) as file:
        return datetime.fromisoformat(file.execute("SELECT made_at FROM cardrally_backup").fetchone()[0])


def is_unchanged(file: sqlite3.Connection) -> bool:
    """SQLite's own check finds a broken page, but not a 9 that has become an 8."""
    return file.execute("SELECT sha256 FROM cardrally_backup").fetchall() == [(_digest(file),)]


def _digest(file: sqlite3.Connection) -> str:
    digest = hashlib.sha256()
    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND name != 'cardrally_backup'"
    for name, definition in sorted(file.execute(tables)):
        if not name.startswith("sqlite_"):
            digest.update(definition.encode())
            for row in file.execute('SELECT * FROM "{}" ORDER BY rowid'.format(name.replace('"', '""'))):
                digest.update(ascii(row).encode())
    return digest.hexdigest()
