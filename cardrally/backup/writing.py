"""Makes a backup of one moment, while the server goes on writing."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from django.db import connection, transaction

from cardrally.backup.rows import passing_tables, replace_rows
from cardrally.backup.seal import seal
from cardrally.schema import Schema, second_connection, sqlite_file

DRAFT = ".unfinished"


def write_backup(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=DRAFT)
    os.close(handle)
    draft = Path(name)
    try:
        (_copy_pages if connection.vendor == "sqlite" else _copy_rows)(draft)
        with closing(sqlite3.connect(draft)) as file:
            _forget_logins(file)
            seal(file)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_pages(draft: Path) -> None:
    """This needs no models, so it also serves before a migration."""
    live = sqlite3.connect(connection.settings_dict["NAME"], timeout=20)
    with closing(live), closing(sqlite3.connect(draft)) as file:
        live.backup(file)
        file.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it


def _copy_rows(draft: Path) -> None:
    with sqlite_file(draft) as file, second_connection() as live:
        Schema(file).bring_forward()
        with transaction.atomic(live.alias), live.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            replace_rows(live, file)


def _forget_logins(file: sqlite3.Connection) -> None:
    for table in passing_tables() & {name for (name,) in file.execute("SELECT name FROM sqlite_master")}:
        file.execute(f'DELETE FROM "{table}"')
    file.commit()
    file.execute("VACUUM")  # or deleted rows, erased phone numbers among them, would stay in free pages
