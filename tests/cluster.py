"""A PostgreSQL server of our own on loopback, which is thrown away afterwards."""

import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.servers import free_port

_DEBIANS = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
INITDB = _DEBIANS[-1] if _DEBIANS else shutil.which("initdb")
DATABASE_USER = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root


def kill_with_children(pid):
    """In the middle of whatever they are writing."""
    os.kill(pid, signal.SIGSTOP)  # or it would start others
    for one in [*children_of(pid), pid]:
        with suppress(ProcessLookupError):
            os.kill(one, signal.SIGKILL)


def children_of(pid):
    return [int(child) for child in subprocess.check_output(["pgrep", "-P", str(pid)]).split()]


class Cluster:
    def __enter__(self):
        self.folder, self.port = tempfile.mkdtemp(prefix="cardrally-cluster-"), free_port()
        self.url = f"postgres://cardrally@127.0.0.1:{self.port}/postgres"
        if DATABASE_USER:
            shutil.chown(self.folder, DATABASE_USER)
        settings = ("-U", "cardrally", "-A", "trust", "-E", "UTF8", "--locale=C")
        assert self._run("initdb", "-D", self.folder, *settings).wait() == 0
        self.start()
        return self

    def start(self):
        where = ("-p", str(self.port), "-h", "127.0.0.1")
        for _ in range(600):
            # After a kill it refuses to start until the last of the old processes has gone.
            if not hasattr(self, "process") or self.process.poll() is not None:
                self.process = self._run("postgres", "-D", self.folder, "-k", self.folder, *where)
            if self._run("pg_isready", *where).wait() == 0:
                return
            time.sleep(0.1)
        raise AssertionError("PostgreSQL didn't start.")

    def kill(self):
        kill_with_children(self.process.pid)
        self.process.wait()

    def __exit__(self, *error):
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command, quiet = [Path(INITDB).with_name(program), *arguments], subprocess.DEVNULL
        return subprocess.Popen(command, cwd=self.folder, user=DATABASE_USER, stdout=quiet, stderr=quiet)
