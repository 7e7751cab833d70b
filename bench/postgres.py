"""A PostgreSQL database that is thrown away afterwards."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from urllib.parse import urlsplit

import psycopg

from tests.cluster import INITDB, Cluster


@contextmanager
def scratch_database() -> Iterator[tuple[str, str]]:
    """Its URL and the server's version. It is a new database beside DATABASE_URL's, which is left alone."""
    given, name = os.environ.get("DATABASE_URL", ""), f"bench_{secrets.token_hex(4)}"
    with nullcontext(given) if given.startswith("postgres") else _cluster() as url:
        name = f"{urlsplit(url).path.lstrip('/')}_{name}"
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f'CREATE DATABASE "{name}"')
            try:
                yield (
                    urlsplit(url)._replace(path=f"/{name}").geturl(),
                    str(admin.info.server_version // 10_000),
                )
            finally:
                admin.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


@contextmanager
def _cluster() -> Iterator[str]:
    if not INITDB:
        raise SystemExit("Install PostgreSQL, set DATABASE_URL, or leave it out with `--database sqlite`.")
    with Cluster() as cluster:
        yield cluster.url
