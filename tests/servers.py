"""The real server and the real command, as separate processes on loopback."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).parent.parent
COMMAND = (sys.executable, "-m", "cardrally")
# Loopback is never reached through a proxy.
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**more):
    """Without the tests' own database, unless `DATABASE_URL` is given."""
    ours = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE")
    return {name: value for name, value in os.environ.items() if name not in ours} | more


def cardrally(*arguments, **env):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=environment(**env), capture_output=True, encoding="utf-8")


def url_of_test_database():
    from django.db import connection

    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


class Server:
    """`with Server("--data", folder) as server:` runs `cardrally serve` until the block ends."""

    def __init__(self, *options, port=None, command=COMMAND, cwd=ROOT, **env):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, "serve", "--port", str(self.port), *map(str, options)]
        self._cwd, self._env = cwd, environment(**env)
        self._output = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115

    def start(self):
        self.process = subprocess.Popen(
            self._command, cwd=self._cwd, env=self._env, stdout=self._output, stderr=subprocess.STDOUT
        )
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                opener.open(f"{self.url}/healthz", timeout=10).close()
            except OSError:
                time.sleep(0.1)
            else:
                return self
        self.stop()
        raise AssertionError(f"The server didn't start:\n{self.output}")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    @property
    def output(self):
        self._output.seek(0)
        return self._output.read()

    __enter__ = start

    def __exit__(self, *error):
        self.stop()
