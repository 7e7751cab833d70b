"""Throwaway installations on either database, driven from outside by the real command."""

import json
import os
import shutil
import sqlite3
import tempfile
import urllib.request
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

from tests.servers import Server, cardrally, opener

ON_POSTGRES = os.environ.get("DATABASE_URL", "").startswith("postgres")
POSTGRES_URL = os.environ["DATABASE_URL"] if ON_POSTGRES else os.environ.get("TEST_POSTGRES_URL")


class Install:
    def __init__(self, folder, url):
        self.folder, self.url = folder, url
        self.data = folder / "data"
        self.env = {"CARDRALLY_DATA": str(self.data), "DATABASE_URL": url}

    def on(self, url):
        """The same data folder, with another database."""
        return Install(self.folder, url)

    def attempt(self, *arguments):
        return cardrally(*arguments, **self.env)

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    def demo(self, players, drawn=0):
        return json.loads(self.run("demo", "--players", players, "--drawn", drawn, "--json"))

    def server(self, *options, **env):
        return Server(*options, **self.env | env)

    def sql(self, statement):
        file = self.data / "cardrally.sqlite3"
        with closing(
            psycopg.connect(self.url) if self.url else sqlite3.connect(file, timeout=20)
        ) as database:
            cursor = database.execute(statement)
            rows = cursor.fetchall() if cursor.description else None
            database.commit()
            return rows


@contextmanager
def new_install(*, postgres=ON_POSTGRES, like=None):
    """Empty, or a copy of the installation `like`. On PostgreSQL it gets a database of its own."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cardrally-install-")))
        url = ""
        if postgres:
            name = f"{urlsplit(POSTGRES_URL).path[1:]}_{uuid4().hex[:12]}"
            template = urlsplit(like.url).path[1:] if like else "template1"
            as_administrator(f'CREATE DATABASE "{name}" TEMPLATE "{template}"')
            stack.callback(as_administrator, f'DROP DATABASE "{name}" WITH (FORCE)')
            url = urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
        if like:
            shutil.copytree(like.data, folder / "data")
        yield Install(folder, url)


@contextmanager
def migrated_install(*, postgres):
    """Its tables are made and it holds nothing, so that tests can copy it and not migrate again."""
    with new_install(postgres=postgres) as install:
        assert "none yet" in install.attempt("export", "none").stderr
        yield install


def as_administrator(statement):
    with psycopg.connect(POSTGRES_URL, autocommit=True) as database:
        database.execute(statement)


def send_draws(url, token, draws, device="phone", opener=opener):
    body = json.dumps({"device": device, "draws": draws}).encode()
    request = urllib.request.Request(f"{url}/api/v1/draws", body, {"Authorization": f"Bearer {token}"})
    with opener.open(request, timeout=60) as response:
        return json.load(response)
