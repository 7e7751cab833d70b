"""The machine's own Firefox, kept from talking to anything but loopback.

Playwright drives only a build of its own, and Mozilla's client for Marionette brings 17 other packages.
"""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress

from tests.browser.phone.handset import until
from tests.servers import environment, free_port

PATH = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
KEEP_TO_ITSELF = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


class Firefox:
    """As much of Marionette as the check sheet needs. Each message is its length, a colon, and JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting
        self.call("WebDriver:NewSession", timeouts={"implicit": 60_000})

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 0, command, parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def run(self, script, *arguments):
        return self.call("WebDriver:ExecuteScript", script=f"return {script}", args=arguments)

    def shows(self, selector, words):
        text = "document.querySelector(arguments[0])?.innerText ?? ''"
        until(lambda: words in self.run(text, selector), 60)

    def find(self, selector):
        (element,) = self.call("WebDriver:FindElement", using="css selector", value=selector).values()
        return element

    def tap(self, selector):
        self.find(selector)  # waits for its screen, which has a shield for a moment
        until(lambda: self.run("document.querySelector('.shield') === null"))
        self.call("WebDriver:ElementClick", id=self.find(selector))

    def record(self, car, *cards):
        self.tap(f'.rows a[href="#/car/{car}"]')
        for card in cards:
            self.tap(f'.keypad [data-key="{card}"]')
        self.tap(".foot .main")
        self.shows(".receipt", f"Car {car} saved")


@contextmanager
def firefox(url, relay, profile):
    port = free_port()
    # The relay as a proxy gives Firefox a name that is not a secure origin, and keeps all else on loopback.
    preferences = KEEP_TO_ITSELF | {"marionette.port": port, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = relay.server_port
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()]
    (profile / "user.js").write_text("".join(lines))
    env = environment(HOME=str(profile), MOZ_DISABLE_NONLOCAL_CONNECTIONS="1", MOZ_CRASHREPORTER_DISABLE="1")

    def connect():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), timeout=120)

    command = [PATH, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env=env) as process:
        try:
            with until(connect, 120) as connection, connection.makefile("rwb") as stream:
                browser = Firefox(stream)
                browser.call("WebDriver:Navigate", url=url)
                yield browser
                browser.call("Marionette:Quit")
            process.wait(120)
        finally:
            process.kill()
