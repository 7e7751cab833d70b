"""Card Rally as on a server: Caddy with HTTPS in front of app processes that share a database."""

import os
import shutil
import ssl
import subprocess
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.servers import ROOT, Server, free_port

# Added to the project's own Caddyfile, so that Caddy speaks to nothing but loopback.
_KEEP_TO_ITSELF = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
    default_bind 127.0.0.1
"""


class Site(str):
    """The public address. `servers` are the app processes, and `opener` trusts Caddy's certificate."""

    def trusting(self):
        return urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.certificate))


@contextmanager
def behind_caddy(database_url, *, processes=2, **env):
    """Yields `https://localhost:PORT`. A browser needs `ignore_https_errors=True`.

    The processes start at the same moment on one data folder, as containers do. `env` is theirs.
    """
    if not shutil.which("caddy"):
        pytest.skip("This test needs Caddy: `apt install caddy`.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cardrally-hosting-")))
        site = Site(f"https://localhost:{free_port()}")
        site.data, site.caddy_log = folder / "data", folder / "caddy.log"
        site.servers = [
            Server("--public-url", site, "--data", site.data, DATABASE_URL=database_url, **env)
            for _ in range(processes)
        ]
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, site.servers))
        stack.enter_context(_caddy(site, folder))
        yield site


@contextmanager
def _caddy(site, folder):
    shipped = (ROOT / "Caddyfile").read_text()
    assert shipped.count("\n{\n") == 1
    (folder / "Caddyfile").write_text(shipped.replace("\n{\n", f"\n{_KEEP_TO_ITSELF}"))
    env = {
        "PATH": os.environ["PATH"],
        **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder)),
        "DOMAIN": site.removeprefix("https://"),
        "APPS": " ".join(f"127.0.0.1:{server.port}" for server in site.servers),
    }
    with site.caddy_log.open("w") as log:
        process = subprocess.Popen(["caddy", "run"], cwd=folder, env=env, stdout=log, stderr=log)
    try:
        site.certificate = folder / "caddy/pki/authorities/local/root.crt"
        _wait_for(site, process)
        yield
    finally:
        process.kill()
        process.wait()


def _wait_for(site, process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        try:
            site.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), site.trusting())
            site.opener.open(f"{site}/healthz", timeout=10).close()
        except OSError:
            time.sleep(0.1)
        else:
            return
    raise AssertionError(f"Caddy didn't start:\n{site.caddy_log.read_text()}")
