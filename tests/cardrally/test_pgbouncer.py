"""Behind PgBouncer in transaction mode, a database session outlives the command that used it."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest

from tests.cardrally.visitor import Visitor
from tests.cluster import DATABASE_USER
from tests.installs import send_draws
from tests.servers import free_port

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def pooled(on_postgres):
    if not PGBOUNCER:
        pytest.skip("It needs PgBouncer: `apt install pgbouncer`.")
    real, port = urlsplit(on_postgres.url), free_port()
    database = f"host={real.hostname} port={real.port or 5432} dbname={real.path[1:]}"
    login = f"user={real.username}" + (f" password={real.password}" if real.password else "")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (settings := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\nrally = {database} {login}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        with subprocess.Popen([PGBOUNCER, "-q", settings], user=DATABASE_USER) as bouncer:
            try:
                while bouncer.poll() is None:
                    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                        break
                    time.sleep(0.05)
                yield on_postgres.on(f"postgres://anyone@127.0.0.1:{port}/rally")
            finally:
                bouncer.terminate()


def test_commands_leave_no_lock_behind_and_the_server_works(pooled, on_postgres, tmp_path):
    demo = pooled.demo(players=300, drawn=90)
    mine = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    assert on_postgres.sql(f"SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND {mine}") == [(0,)]
    with pooled.server() as server:
        draw = {"id": str(uuid4()), "player": demo["players"][-1]["code"], "hand": 1, "card": "K"}
        assert send_draws(server.url, demo["passes"][1]["token"], [draw])["results"][0]["status"] == "counted"
        organizer = Visitor(server.url).log_in(demo)
        assert organizer.get("/run/demo/records/download/draws/").body.count(b"Counts") > 1_000
    pooled.run("backup", tmp_path / "backup")
