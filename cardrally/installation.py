"""Starts Django on a data folder and brings its database up to date."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from scoring.errors import BadInput

_MIGRATING = 0x43524C59  # any number that other programs on the database don't lock


class UnusableDatabase(BadInput):
    """It is damaged, or newer than this program."""


def open_installation(data: Path | None) -> None:
    start_django(data)
    update_database()


def start_django(data: Path | None = None) -> None:
    import django

    if data:
        os.environ["CARDRALLY_DATA"] = str(data.expanduser().resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "cardrally.settings"
    with in_plain_words():
        django.setup()


def update_database() -> None:
    from django.db import connection

    from cardrally.backup.snapshots import take_snapshot
    from cardrally.schema import Schema

    with in_plain_words(), _one_process_at_a_time():
        schema = Schema(connection)
        if schema.is_newer:
            raise UnusableDatabase("The database is from a newer Card Rally. Install the newer one again.")
        if schema.is_behind:
            if schema.is_ours and connection.vendor == "sqlite":
                take_snapshot("before-upgrade")
            schema.bring_forward()


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    from django.db import connection, transaction
    from filelock import FileLock

    from cardrally.schema import second_connection

    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        with FileLock(file.with_name(f"{file.name}.lock")):
            # Never opened again here: closing a file drops the locks that SQLite holds on it.
            if not file.exists():
                file.touch(mode=0o600)
            yield
    else:
        # The pool would only say that it timed out. A connection of our own says why.
        # The lock is the transaction's, since behind PgBouncer a session outlives its client.
        with second_connection() as database, transaction.atomic(database.alias), database.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATING])
            yield


@contextmanager
def in_plain_words() -> Iterator[None]:
    from django.db import Error

    try:
        yield
    except OSError as error:
        place = error.filename or "the data folder"
        raise BadInput(f"Can't write to {place}: {error.strerror}. Choose another --data.") from error
    except (Error, sqlite3.Error) as error:
        cause = getattr(error.__cause__ or error, "sqlite_errorname", "")
        if cause in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
            raise UnusableDatabase(
                "The database is damaged. Run `cardrally restore --replace FILE` with a backup, "
                "or with the newest file under snapshots in the data folder."
            ) from error
        hint = ". Is the disk full?" if cause.startswith("SQLITE_IOERR") else ""
        raise BadInput(f"Can't open the database: {first_line(error)}{hint}") from error


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split())
