"""Opens a backup, or says why it can't be used. The file itself is never changed."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DatabaseError
from django.db.backends.base.base import BaseDatabaseWrapper

from cardrally.backup.seal import is_sealed, is_unchanged
from cardrally.schema import Schema, read_only_uri, sqlite_file
from scoring.errors import BadInput


@contextmanager
def opened_backup(path: Path, *, called: str = "") -> Iterator[BaseDatabaseWrapper]:
    """A checked copy, brought up to this release. A data folder's own database file will do as well."""
    name = called or path
    foreign = BadInput(f"{name} is not a Card Rally backup.")
    damaged = BadInput(f"{name} is damaged. Copy it again, or use another backup.")
    try:
        with path.open("rb") as file:
            if file.read(16) != b"SQLite format 3\0":
                raise foreign
    except OSError as error:
        raise BadInput(f"Can't read {name}: {error.strerror}.") from error

    with tempfile.TemporaryDirectory() as scratch, sqlite_file(Path(scratch, "copy")) as backup:
        try:
            if not _copy_is_sound(path, Path(scratch, "copy")):
                raise damaged
            schema = Schema(backup)
            if not schema.is_ours:
                raise foreign
            if schema.is_newer:
                raise BadInput(f"{name} is from a newer Card Rally. Upgrade this one, then restore it.")
            schema.bring_forward()
        except (sqlite3.DatabaseError, DatabaseError, UnicodeDecodeError) as error:
            if getattr(error.__cause__ or error, "sqlite_errorname", "") == "SQLITE_FULL":
                raise BadInput(f"There is no room in {Path(scratch).parent} to check the backup.") from error
            raise damaged from error
        yield backup


def _copy_is_sound(path: Path, copy: Path) -> bool:
    # Through SQLite, since the last cards on a laptop that died are in the log beside its database.
    original = sqlite3.connect(read_only_uri(path.resolve()), uri=True)
    with closing(original), closing(sqlite3.connect(copy)) as file:
        original.backup(file)
        whole = file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return whole and (not is_sealed(path) or is_unchanged(file))
