"""What a double click does: serves, unless that is being done, and shows the right page in the browser."""

import http.client
import threading
import time
import webbrowser
from contextlib import closing
from functools import partial

from cardrally.computer.choices import set_by_host
from cardrally.computer.ports import LOOPBACK, keep_a_free_port
from cardrally.computer.running import new_run, runs
from cardrally.installation import UnusableDatabase, in_plain_words, start_django
from cardrally.server import Ready, get_ready, serve


def open_card_rally(*, reset_password: bool) -> None:
    print("Card Rally will open in your browser in a moment.")
    while True:
        with new_run(only=True) as run:
            if run:
                serve(run, partial(_get_ready, reset_password), _Browser().follow)
                return
        # The other may still be starting, or may fail or stop and leave the serving to this one.
        for other in runs():
            if not other.asked_to_stop and (port := other.port) and _answers(port):
                print("Card Rally is running already.")
                start_django()
                _show(port, _first_page(reset_password))
                return
        time.sleep(0.25)


class _Browser:
    """Opens once, and again only if the port changes, which leaves the open page with no server."""

    port: int | None = None

    def follow(self, ready: Ready) -> None:
        if ready.port != self.port:
            path = ready.first_page if self.port is None else "/computer/"
            threading.Thread(target=_show_when_up, args=(ready.port, path), daemon=True).start()
        self.port = ready.port


def _get_ready(reset_password: bool) -> Ready:
    if not set_by_host("port"):
        with in_plain_words():
            keep_a_free_port()
    start_django()
    from cardrally.backup.damage import database_is_damaged
    from cardrally.backup.snapshots import set_database_aside

    with in_plain_words():
        aside = set_database_aside() if database_is_damaged() else None
    ready = get_ready(for_a_host=False)
    notice = f"The database was damaged, and is kept in {aside}\nRestore a snapshot or a backup.\n\n"
    greeting = notice + ready.greeting if aside else ready.greeting
    return ready._replace(greeting=greeting, first_page=_first_page(reset_password))


def _first_page(reset_password: bool) -> str:
    from cardrally.computer.first_page import first_page

    try:
        with in_plain_words():
            return first_page(reset_password=reset_password)
    except UnusableDatabase:  # damaged under a running server, whose pages say what to do
        return "/"


def _show_when_up(port: int, path: str) -> None:
    while not _answers(port):
        time.sleep(0.1)
    _show(port, path)


def _show(port: int, path: str) -> None:
    """At loopback, which works whatever the network and the tunnel are doing."""
    link = f"http://{LOOPBACK}:{port}{path}"
    if not webbrowser.open(link):
        print(f"No browser opened. Open this link in yours:\n\n    {link}\n")


def _answers(port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=10)) as server:
            server.request("GET", "/healthz")
            server.getresponse()
    except (OSError, http.client.HTTPException):
        return False
    return True
