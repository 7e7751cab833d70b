"""Whether the installation's own SQLite database is damaged."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection


def database_is_damaged() -> bool:
    """Reads every page. A database that is only busy or out of reach isn't damaged."""
    if connection.vendor != "sqlite" or not Path(connection.settings_dict["NAME"]).is_file():
        return False
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as file:
            return file.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]
    except sqlite3.Error as error:
        return tells_of_damage(error)


def tells_of_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB")
