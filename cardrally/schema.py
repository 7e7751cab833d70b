"""Which release's tables a database has, and connections to databases other than the installation's."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote
from uuid import uuid4

from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import load_backend


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self._executor = MigrationExecutor(database)
        self._loader = self._executor.loader

    @property
    def is_ours(self) -> bool:
        return any(app == "rally" for app, _ in self._loader.applied_migrations)

    @property
    def is_newer(self) -> bool:
        """Whether it has a migration that we lack. Those of django-axes don't count: its rows aren't kept."""
        known = self._loader.disk_migrations
        squashed = {name for migration in known.values() for name in migration.replaces}
        return any(app != "axes" for app, _ in self._loader.applied_migrations.keys() - known - squashed)

    @property
    def is_behind(self) -> bool:
        return bool(self._executor.migration_plan(self._loader.graph.leaf_nodes()))

    def bring_forward(self) -> None:
        """On SQLite in one transaction, since laptops get switched off. PostgreSQL has one a step."""
        database = self._executor.connection
        with ExitStack() as all_or_nothing:
            if database.vendor == "sqlite":
                all_or_nothing.enter_context(database.constraint_checks_disabled())
                all_or_nothing.enter_context(transaction.atomic(database.alias))
            self._executor.migrate(self._loader.graph.leaf_nodes())


def second_connection() -> AbstractContextManager[BaseDatabaseWrapper]:
    """To the installation's database, outside the pool and outside the caller's transaction."""
    options = {name: value for name, value in connection.settings_dict["OPTIONS"].items() if name != "pool"}
    # Its users read in a transaction, where PgBouncer allows cursors, and a backup's pictures need them.
    return _connected({"OPTIONS": options, "DISABLE_SERVER_SIDE_CURSORS": False})


def sqlite_file(path: Path) -> AbstractContextManager[BaseDatabaseWrapper]:
    """To a scratch file, which needn't survive a power cut."""
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    return _connected({"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options})


def read_only_file(path: Path) -> AbstractContextManager[BaseDatabaseWrapper]:
    name = read_only_uri(path.resolve())
    return _connected({"ENGINE": "django.db.backends.sqlite3", "NAME": name, "OPTIONS": {}})


def read_only_uri(path: PurePath) -> str:
    """`as_uri` would make the server of a Windows share the authority, which SQLite refuses."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file:///{name.removeprefix('/')}?mode=ro"


@contextmanager
def _connected(changes: dict[str, Any]) -> Iterator[BaseDatabaseWrapper]:
    details, alias = connection.settings_dict | changes, uuid4().hex
    database = connections[alias] = load_backend(details["ENGINE"]).DatabaseWrapper(details, alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
