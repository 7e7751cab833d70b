"""Works the check sheet in WebKit, Safari's engine: `xvfb-run -a python -m tests.browser.phone.webkit`.

It needs Debian's webkit2gtk-driver and xvfb, and is not part of the test suite.
"""

import json
import re
import subprocess
import tempfile
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from tests.browser.phone.handset import until
from tests.browser.phone.relay import Relay
from tests.servers import Server, cardrally, environment, free_port, opener


class WebKit:
    """As much of the WebDriver protocol as the check needs."""

    def __init__(self, port, relay):
        self.url = f"http://127.0.0.1:{port}/session"
        # The relay as a proxy gives WebKit a name that is not a secure origin, without leaving loopback.
        proxy = {"proxyType": "manual", "httpProxy": f"127.0.0.1:{relay.server_port}"}
        wanted = {"capabilities": {"alwaysMatch": {"proxy": proxy}}}
        session = until(lambda: self.attempt("", wanted))
        self.url += f"/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]

    def call(self, path, body, method="POST"):
        request = urllib.request.Request(self.url + path, json.dumps(body).encode(), method=method)
        with opener.open(request, timeout=120) as response:
            return json.load(response)["value"]

    def attempt(self, path, body):
        try:
            return self.call(path, body) or True
        except urllib.error.URLError:
            return None

    def go(self, url):
        self.call("/url", {"url": url})

    def run(self, script):
        return self.call("/execute/sync", {"script": f"return {script}", "args": []})

    def click(self, selector):
        def clicked():
            found = self.attempt("/element", {"using": "css selector", "value": selector})
            return found and self.attempt(f"/element/{next(iter(found.values()))}/click", {})

        until(clicked)

    def wait_for(self, text):
        until(lambda: text in self.run("document.body.innerText"), 60)

    def record(self, car, card):
        self.run(f"location.hash = '#/car/{car}'")
        self.click(f'.keypad [data-key="{card}"]')
        self.click(".foot .main")
        self.wait_for(f"Car {car} saved")


def at_home(folder):
    return environment(**dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"], folder))


@contextmanager
def webkit(relay, home):
    port = free_port()
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(command, env=at_home(home), stderr=subprocess.DEVNULL) as driver:
        try:
            browser = WebKit(port, relay)
            try:
                yield browser
            finally:
                browser.call("", {}, "DELETE")
        finally:
            driver.terminate()


def check(browser, relay, origin, token):
    url = f"{getattr(relay, origin)}/pass/{token}/"
    browser.go(url)
    browser.wait_for("Still to come")
    assert browser.run("isSecureContext") == (origin == "secure")
    if origin == "secure":
        until(lambda: browser.run("Boolean(navigator.serviceWorker.controller)"))

    relay.signal = "none"
    drawn = {f"{car}A": card for car, card in [(1, "K"), (2, "9"), (3, "A"), (4, "10"), (99, "7")]}
    for code, card in drawn.items():
        browser.record(code[:-1], card)
    browser.wait_for("5 cards saved on this phone, waiting for signal")

    browser.go("about:blank")
    # WebDriver's sessions are private ones, with no disk cache to open a plain http page from.
    relay.signal = "none" if origin == "secure" else "good"
    browser.go(url)
    if origin == "secure":
        browser.wait_for("5 cards saved on this phone, waiting for signal")
    relay.signal = "good"
    browser.wait_for("All sent, 1 held")

    asking = urllib.request.Request(
        f"{relay.upstream.url}/api/v1/sheet", headers={"Authorization": f"Bearer {token}"}
    )
    with opener.open(asking) as response:
        stored = [(draw["player"], draw["card"]) for draw in json.load(response)["draws"]]
    assert stored == list(drawn.items()), stored


def check_the_cache(relay, home, token):
    """With a lasting profile, which WebDriver can't have: a restarted browser asks only for the API."""
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    command = [program, f"--proxy=http://127.0.0.1:{relay.server_port}", f"{relay.plain}/pass/{token}/"]
    for _ in range(2):
        relay.fetched.clear()
        with subprocess.Popen(command, env=at_home(home), stderr=subprocess.DEVNULL) as browser:
            try:
                # By its second request for the sheet, ten seconds on, the cache has been written.
                until(lambda: sum("/api/v1/sheet" in path for path, _ in relay.fetched) >= 2, 120)
            finally:
                browser.terminate()
    asked = [path for path, _ in relay.fetched if not re.search(r"/api/|afresh|\.svg", path)]
    assert not asked, asked


def main():
    with tempfile.TemporaryDirectory() as folder:
        demo = json.loads(cardrally("demo", "--drawn", 0, "--json", "--data", folder).stdout)
        with Server("--data", folder) as server, Relay(server) as relay:
            with webkit(relay, folder) as browser:
                for origin, held in zip(["secure", "plain"], demo["passes"], strict=False):
                    check(browser, relay, origin, held["token"])
                    print(f"WebKit {browser.version}, {origin} origin: every card arrived once.")
            check_the_cache(relay, folder, held["token"])
            print("After a restart, the plain http page opened from the cache alone.")


if __name__ == "__main__":
    main()
