"""`cardrally open` as a double click starts it, with a browser that only notes what it is asked to show."""

import json
import shlex
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.servers import COMMAND, ROOT, environment, free_port

ANOTHER_ADDRESS = "127.0.0.2"  # a server on 127.0.0.1 alone doesn't answer there
_NOTE = "import sys\nprint(sys.argv[2], file=open(sys.argv[1], 'a'))"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return found


def listens(host, port):
    with socket.socket() as caller:
        return caller.connect_ex((host, port)) == 0


def keep_port(install):
    """As if an earlier start had kept it, since tests that run together can't all have the usual one."""
    install.data.mkdir(mode=0o700, exist_ok=True)
    (install.data / "this-computer.json").write_text(json.dumps({"port": (port := free_port())}))
    return port


class Opened:
    """`with Opened(install) as opened:` runs until the block ends. `link` waits for the browser."""

    def __init__(self, install, *options, **env):
        self._folder = Path(tempfile.mkdtemp(dir=install.folder))
        (self._folder / "shown").touch()
        browser = f"{shlex.join([sys.executable, '-c', _NOTE, str(self._folder / 'shown')])} %s"
        env = environment(**install.env | {"BROWSER": browser} | env)
        with (self._folder / "output").open("w") as output:
            command = [*COMMAND, "open", *map(str, options)]
            self.process = subprocess.Popen(command, cwd=ROOT, env=env, stdout=output, stderr=output)

    @property
    def shown(self):
        return (self._folder / "shown").read_text().split()

    @property
    def link(self):
        wait_for(lambda: self.shown or self.process.poll() is not None)
        assert self.shown, self.output
        return self.shown[0]

    @property
    def port(self):
        return urlsplit(self.link).port

    @property
    def path(self):
        return urlsplit(self.link).path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return (self._folder / "output").read_text()

    def status(self):
        return self.process.wait(120)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.status()
