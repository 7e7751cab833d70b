"""A PostgreSQL database that is thrown away afterwards."""

import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.servers import free_port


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
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not (initdb := debian[-1] if debian else shutil.which("initdb")):
        raise SystemExit("Install PostgreSQL, set DATABASE_URL, or leave it out with `--database sqlite`.")
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory(prefix="cardrally-bench-") as folder:

        def run(program: str, *arguments: str) -> None:
            command = [str(Path(initdb).with_name(program)), "-D", folder, *arguments]
            subprocess.run(command, check=True, cwd=folder, user=user, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        port = free_port()
        run("initdb", "-U", "bench", "-A", "trust", "-E", "UTF8", "--locale=C")
        run("pg_ctl", "-w", "-l", f"{folder}/log", "-o", f"-p {port} -h 127.0.0.1 -k {folder}", "start")
        try:
            yield f"postgres://bench@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
